// How far f rises with each grid move, looked up rather than computed. That takes the formula out
// of the chain of work that each expansion waits for.
//
// It serves a heuristic that is linear within each eighth of the plane around the goal. A move's
// delta then depends only on the eighth, and on whether the cell lies on or beside its border.
#ifndef PATHRACE_SEARCH_PACKED_F_DELTAS_H
#define PATHRACE_SEARCH_PACKED_F_DELTAS_H

#include "heuristic/heuristic.h"

#include <stdlib.h>

enum { DELTA_REGIONS = 3 * 3 * 5, DELTA_TABLES = 4 };

typedef uint32_t RegionDeltas[MAX_MOVES];

// The tables of the latest few heuristics and rules. Start with zeroes.
typedef struct {
    struct {
        const Heuristic *heuristic;
        const RuleFamily *family;
        RegionDeltas by_region[DELTA_REGIONS];
    } tables[DELTA_TABLES];
    size_t made;
} FDeltas;

// One row per region. The heuristic is consistent under the estimator's rule, which is unpriced.
RegionDeltas *f_deltas_of(FDeltas *deltas, const Estimator *estimator);

ALWAYS_INLINE int32_t delta_region(Point from, Point goal) {
    const int32_t dx = from.x - goal.x;
    const int32_t dy = from.y - goal.y;
    const int32_t lean = LEAST(abs(dx) - abs(dy), 2);
    return ((dx > 0) + (dx >= 0)) * 15 + ((dy > 0) + (dy >= 0)) * 5 + GREATEST(lean, -2) + 2;
}

#endif
