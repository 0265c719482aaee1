// The cases of a hunt on the plane: every small offset, near goals far from the origin, seeded
// pairs that grow, and at full size a few far goals.
#ifndef PATHRACE_PROBE_HUNT_PLANE_CASES_H
#define PATHRACE_PROBE_HUNT_PLANE_CASES_H

#include "probe/hunt/query_sequence.h"

// Start with zeroes.
typedef struct {
    size_t small; // how many of each sort have been given
    size_t distant;
    size_t far;
} PlaneCases;

// Sets the task's ends, and says whether a sound solver might be slow on them.
bool plane_cases_next(PlaneCases *cases, const HuntLimits *limits, Random *random, double grown,
                      Task *task);

#endif
