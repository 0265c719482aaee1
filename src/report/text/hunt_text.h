// What `hunt` prints.
#ifndef PATHRACE_REPORT_TEXT_HUNT_TEXT_H
#define PATHRACE_REPORT_TEXT_HUNT_TEXT_H

#include "app/text.h"
#include "probe/hunt/hunt.h"

typedef struct {
    const HuntPlan *plan;
    const char *folder;           // gets any board that is too large for a command
    const char *repeated_options; // each after a space
} HuntView;

// One solver's results.
bool put_hunt(Text *text, const HuntView *view, const SolverEntry *entry,
              const KindResult results[KIND_COUNT], Error *error);
// The command that runs the folder's failures.csv.
void put_hunt_replay(Text *text, const HuntView *view, const SolverList *solvers);

#endif
