// Cases that only an accurate √2 gets right: two routes of nearly equal cost, one with many more
// diagonals. Random cases are hardly ever like that.
#ifndef PATHRACE_PROBE_HUNT_TRAPS_H
#define PATHRACE_PROBE_HUNT_TRAPS_H

#include "probe/hunt/query_sequence.h"

extern const size_t trap_count;

// False if that trap does not suit the limits. Otherwise the caller releases the task's graph.
bool trap_generate(size_t index, const HuntLimits *limits, Task *task);

#endif
