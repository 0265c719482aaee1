// Walks, which trip a search that repairs its last result. The goal stays. The start moves along
// the path just given, or stays too, and a few cells change before each query.
#ifndef PATHRACE_PROBE_HUNT_WALKS_H
#define PATHRACE_PROBE_HUNT_WALKS_H

#include "probe/hunt/query_sequence.h"

// Start with zeroes and a seed.
typedef struct {
    Random random;
    int32_t steps_left;
    bool start_moves;
} HuntWalk;

// The first query of a new walk. `grown`, from 0 to 1, says how large its board may be.
Task walk_begin(HuntWalk *walk, const HuntLimits *limits, double grown);
// Turns the task into the walk's next. `answered` is its path, or empty. False if the walk is over.
bool walk_step(HuntWalk *walk, const HuntLimits *limits, Path answered, Task *task);

#endif
