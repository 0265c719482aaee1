// Lines to and from a child process, against a deadline. All three pipes are served at once, so
// none can fill up and stall the others.
#ifndef PATHRACE_EXTEND_PROGRAMS_DIALOGUE_H
#define PATHRACE_EXTEND_PROGRAMS_DIALOGUE_H

#include "app/child.h"
#include "app/deadline.h"
#include "app/text.h"

typedef enum { TALK_DONE, TALK_TIMED_OUT, TALK_CLOSED, TALK_FLOODED, TALK_UNASKED } TalkResult;

typedef struct {
    Child child;
    Text outgoing; // add to it, then call one of the functions
    size_t sent;
    Text incoming;
    size_t line_end; // where the line that was last returned ends
    Text errors;     // the end of its standard error
    bool errors_closed;
} Dialogue;

// Waits until the child has read all that is outgoing. It must print nothing meanwhile.
TalkResult dialogue_tell(Dialogue *dialogue, Deadline *deadline);
// Sends what is outgoing and waits for a line, which `incoming` then starts with, as a string.
TalkResult dialogue_ask(Dialogue *dialogue, Deadline *deadline, size_t most_bytes);
// Sends what is outgoing, closes the child's input, and reads until the child ends.
TalkResult dialogue_finish(Dialogue *dialogue, Deadline *deadline, size_t most_bytes);
// What the child has printed after that line, or "".
const char *dialogue_surplus(Dialogue *dialogue);
// Reads for a moment, and leaves in `incoming` only what came after the last line.
void dialogue_listen(Dialogue *dialogue, int64_t pause_ns);
// Closes the child's input, gives it some seconds to exit, kills it and returns its wait status.
// `incoming` and `errors` stay for messages.
int dialogue_end(Dialogue *dialogue, double seconds);
bool dialogue_begin(Dialogue *dialogue, const char *command, Error *error);
void dialogue_free(Dialogue *dialogue);

#endif
