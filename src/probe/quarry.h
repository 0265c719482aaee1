// The cases of a hunt: all pairs on small open boards, then traps, then seeded boards that grow,
// and at full size a few that make a search long.
#ifndef PATHRACE_PROBE_QUARRY_H
#define PATHRACE_PROBE_QUARRY_H

#include "base/random.h"
#include "probe/trial.h"

typedef struct {
    const Confines *confines;
    Random random;
    Point *open_sizes; // the boards whose pairs are all tried
    size_t open_count;
    size_t opened;
    bool exhaustive; // those are all the cases that the confines allow
    Task task;       // its graph is retained
    size_t trap;     // the next to try
    size_t feat;     // likewise
    bool all_pairs;
    int64_t asked; // on the current board
    int64_t quota;
} Quarry;

// At most `pair_budget` cases go to all pairs.
Quarry quarry_open(const Confines *confines, uint64_t seed, int64_t pair_budget);
// `grown`, from 0 to 1, says how large a new board may be. NULL when no case is left.
const Task *quarry_next(Quarry *quarry, double grown);
void quarry_close(Quarry *quarry);

#endif
