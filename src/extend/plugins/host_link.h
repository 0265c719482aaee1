// Our end of the socket to a plug-in's host, or to one of its forks.
#ifndef PATHRACE_EXTEND_PLUGINS_HOST_LINK_H
#define PATHRACE_EXTEND_PLUGINS_HOST_LINK_H

#include "app/text.h"
#include "extend/plugins/host_messages.h"

// Start with zeroes; `socket` is 0 while there is none.
typedef struct {
    int socket;
    int output; // what the plug-in prints, which is passed on to our standard error
    const Activity *activity;
    Message reply;
    Text incoming; // the reply's bytes
} HostLink;

typedef struct {
    MessageKind kind;
    int64_t number;
    Piece pieces[3];
    int descriptor; // to pass on, or 0
    // The other side has hung if it spends this long in one call of the plug-in, or this and
    // `own_seconds` more between two calls.
    double seconds;
    double own_seconds;
    const Observer *observer;
} Call;

typedef enum { CALL_DONE, CALL_REFUSED, CALL_BROKEN, CALL_HUNG } CallResult;

// Sends the message and waits for its reply. After CALL_BROKEN or CALL_HUNG the link is of no use.
CallResult link_call(HostLink *link, const Call *call);
// Passes on whatever has been printed.
void link_drain(const HostLink *link);
void link_close(HostLink *link);

#endif
