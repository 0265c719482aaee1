/* Puts cases to the user's code in a child process: to a shim that has loaded a function, or to a
   program that is started for each. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_CALLER_H
#define PATHRACE_EXTEND_FUNCTIONS_CALLER_H

#include "extend/functions/function.h"
#include "extend/functions/parts.h"
#include "extend/programs/dialogue.h"

typedef enum {
    CALL_RETURNED,
    CALL_FAILED,
    CALL_HUNG,
    CALL_DECLINED // it cannot be asked, which is no fault of its search
} CallResult;

// Start with zeroes. The function's call and convention may change from one case to the next.
typedef struct {
    Dialogue dialogue;
    Function told; // what the shim knows
    Shape shape;
    bool knows_board;
    cJSON *loading; // what the shim said as it took the call

    // Of the latest case.
    Parts parts;
    Text printed;
    int64_t time_ns;
    Error failure;
} Caller;

// What the file offers, for the caller to delete. NULL, with the failure set, if it cannot be read.
cJSON *caller_describe(Caller *caller, const Function *function);
// Loads what the call needs, unless that is done. False, with the failure set, if it cannot be.
bool caller_load(Caller *caller, const Function *function);
// `seconds` are of processor time.
CallResult caller_ask(Caller *caller, const Function *function, const Graph *graph, Point start,
                      Point goal, double seconds);
// The file's variables start afresh with the next case.
void caller_reload(Caller *caller);
// Few enough characters to show.
const char *caller_last_printed(Caller *caller);
void caller_free(Caller *caller);

#endif
