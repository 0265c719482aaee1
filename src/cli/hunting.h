/* What `hunt`, `check` and `mark` share. */
#ifndef PATHRACE_CLI_HUNTING_H
#define PATHRACE_CLI_HUNTING_H

#include "cli/options.h"
#include "report/text/hunt_text.h"

// Which cases to make.
#define HUNT_LIMIT_OPTIONS \
    OPTION_ORIGIN, OPTION_BOARD, OPTION_CASES, OPTION_SEED, OPTION_MIN_SIZE, OPTION_MAX_SIZE, \
        OPTION_WALLS, OPTION_COSTS, OPTION_REACHABLE, OPTION_SQUARE, OPTION_CORNERS

// Boards grow to `usual_side` unless an option says otherwise. `cases` is 0 unless it is given.
HuntPlan option_hunt_plan(Options *options, int32_t usual_side);
// The same with a hunt's own usual size and number of cases.
HuntPlan option_full_hunt_plan(Options *options);
// Puts what leads up to the verdict.
typedef void HuntOpening(Text *text, const void *context, const HuntView *view);
// Hunts with each solver, prints what it finds and saves that in --out. It frees the list.
Status hunt_and_report(Options *options, SolverList *solvers, const HuntPlan *plan,
                       const char *usual_out, HuntOpening *opening, const void *context);

#endif
