// The cases of a hunt: all pairs on small open boards, then traps, then seeded boards that grow,
// and at full size a few that make a search long.
#ifndef PATHRACE_PROBE_HUNT_CASES_H
#define PATHRACE_PROBE_HUNT_CASES_H

#include "base/random.h"
#include "probe/query_sequence.h"

typedef struct {
    const HuntLimits *limits;
    Random random;
    Point *open_sizes; // the boards whose pairs are all tried
    size_t open_count;
    size_t opened;
    bool exhaustive; // those are all the cases that the limits allow
    Task task;       // its graph is retained
    size_t trap;     // the next to try
    size_t feat;     // likewise
    bool all_pairs;
    int64_t asked; // on the current board
    int64_t quota;
} HuntCases;

// At most `pair_budget` cases go to all pairs.
HuntCases hunt_cases_open(const HuntLimits *limits, uint64_t seed, int64_t pair_budget);
// `grown`, from 0 to 1, says how large a new board may be. NULL when no case is left.
const Task *hunt_cases_next(HuntCases *cases, double grown);
void hunt_cases_close(HuntCases *cases);

#endif
