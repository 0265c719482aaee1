// The host of one heuristic or solver of a plug-in, as pathrace sees it. All workers share it, and
// it is started again whenever it has died. Each function is thread-safe.
#ifndef PATHRACE_EXTEND_PLUGINS_PLUGIN_HOST_H
#define PATHRACE_EXTEND_PLUGINS_PLUGIN_HOST_H

#include "app/child.h"
#include "extend/extensions.h"
#include "extend/plugins/host_link.h"

#include <stdio.h>

typedef struct {
    const char *path;
    int64_t index; // among all that its file lists
    bool is_solver;
    const ExtensionOptions *options;

    pthread_mutex_t lock; // held over the rest
    Child child;
    HostLink link;
    FILE *activity_file;
    Activity *activity;
    bool slot_is_taken[ACTIVITY_SLOTS];
    uint64_t generation; // counts its starts and deaths; a death takes its forks and boards with it
    int64_t boards;      // numbers them
    bool failed_to_load;
    Error load_failure;
} PluginHost;

// What the plug-in did instead of returning, as in "crashed (SIGSEGV)".
typedef struct {
    char what[600];
    bool hung;
} HostFailure;

// A board in the host. Start with zeroes.
typedef struct {
    int64_t number;
    uint64_t generation;
    bool failed;
    HostFailure trouble;
    Prepared prepared;
} HostBoard;

// One worker's fork of the host. Start with zeroes.
typedef struct {
    HostLink link;
    pid_t process;
    int64_t slot;
    uint64_t generation;
    int64_t known_boards; // it has the host's up to this number
    int64_t board;        // the one to search on; 0 for none
} HostFork;

// Starts the host. CALL_DONE leaves its list in `link.incoming`, and CALL_REFUSED a sentence.
CallResult host_start(PluginHost *host, HostFailure *trouble);
void host_stop(PluginHost *host);

// Prepares the board in the host, unless that is done or has failed.
void host_prepare(PluginHost *host, const Graph *graph, HostBoard *board);
void host_drop(PluginHost *host, const HostBoard *board);

// Leaves a fork that has the board, which may be NULL.
bool host_fork(PluginHost *host, HostFork *fork, const Graph *graph, HostBoard *board,
               HostFailure *trouble);
// Ends the fork after that result of its last call. False if it only died because the host did.
bool host_end_fork(PluginHost *host, HostFork *fork, CallResult result, HostFailure *trouble);

// With the time that the options allow on that board.
Call host_call(const PluginHost *host, MessageKind kind, int64_t number, const Graph *graph);
// `message` must outlast the call.
Call host_board_call(const PluginHost *host, int64_t number, const Graph *graph,
                     BoardMessage *message);
// From the link's reply to such a call.
Prepared prepared_of(const HostLink *link);
// Says that the failure, or the link's refusal, was prepare()'s.
void blame_prepare(CallResult result, HostLink *link, HostFailure *trouble);

#endif
