// What `hunt` prints.
#ifndef PATHRACE_REPORT_TEXT_HUNT_TEXT_H
#define PATHRACE_REPORT_TEXT_HUNT_TEXT_H

#include "app/text.h"
#include "probe/hunt/hunt.h"

typedef struct {
    const HuntPlan *plan;
    const char *folder;           // gets any board that is too large for a command
    const char *repeated_options; // each after a space
    const char *hunt_options;     // likewise, those that also a `check` needs to be the same
} HuntView;

// One solver's results.
bool put_hunt(Text *text, const HuntView *view, const SolverEntry *entry, const HuntResult *result,
              Error *error);
// The `solve` that fails in the same way; nothing if one case is not enough for that.
bool put_finding_command(Text *text, const HuntView *view, const SolverEntry *entry,
                         const Finding *finding, Error *error);
// The command that runs the folder's failures.csv.
void put_hunt_replay(Text *text, const HuntView *view, const SolverList *solvers);

#endif
