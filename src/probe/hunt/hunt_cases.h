// The cases of a hunt: two without a path, all pairs on small open boards, traps, seeded boards
// that grow, walks among those, and at full size a few that make a search long.
#ifndef PATHRACE_PROBE_HUNT_HUNT_CASES_H
#define PATHRACE_PROBE_HUNT_HUNT_CASES_H

#include "probe/hunt/plane_cases.h"
#include "probe/hunt/walks.h"

typedef struct {
    const HuntLimits *limits;
    Random random;
    Random changes;    // for the boards that are changed and asked again
    Point *open_sizes; // the boards whose pairs are all tried
    size_t open_count;
    size_t opened;
    bool exhaustive;    // those are all the cases that the limits allow
    size_t walled_off;  // of the cases without a path that come first, the next
    size_t trap;        // the next to try
    size_t long_search; // likewise
    PlaneCases plane;
    HuntWalk walk;
    int64_t walk_credit; // the other seeded cases earn it, and the walks' cases spend it
    Point last_size;     // of the latest board that was no walk's, if it is of a usual size
    int64_t asked;       // on the current board
    int64_t quota;

    // Of the latest case.
    Task task; // its graph is retained
    bool all_pairs;
    bool may_change;
    bool demanding; // a sound solver may run out of time on it
} HuntCases;

// At most `pair_budget` cases go to all pairs.
HuntCases hunt_cases_open(const HuntLimits *limits, uint64_t seed, int64_t pair_budget);
// `grown`, from 0 to 1, says how large a new board may be. `answered` is the path that the solver
// gave for the latest case, or empty. NULL when no case is left.
const Task *hunt_cases_next(HuntCases *cases, double grown, Path answered);
// Leaves out the pairs that are still to come, for a slow solver.
void hunt_cases_end_pairs(HuntCases *cases);
void hunt_cases_leave_board(HuntCases *cases);
void hunt_cases_close(HuntCases *cases);

#endif
