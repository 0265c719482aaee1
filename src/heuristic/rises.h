// How far f rises with each grid move, looked up rather than computed. That takes the formula out
// of the chain of work that each expansion waits for.
//
// It serves a heuristic that is linear within each eighth of the plane around the goal. A move's
// rise then depends only on the eighth, and on whether the cell lies on or beside its border.
#ifndef PATHRACE_HEURISTIC_RISES_H
#define PATHRACE_HEURISTIC_RISES_H

#include <stdlib.h>

#include "base/compiler.h"
#include "heuristic/heuristic.h"

enum { RISE_REGIONS = 3 * 3 * 5 };

// Start with zeroes.
typedef struct {
    const Heuristic *heuristic;
    Cost diagonal;
    uint32_t by_region[RISE_REGIONS][MAX_MOVES];
} Rises;

// The heuristic is consistent under the estimator's rule. Does nothing if neither has changed.
void rises_prepare(Rises *rises, const Estimator *estimator);

ALWAYS_INLINE int32_t rise_region(Point from, Point goal) {
    const int32_t dx = from.x - goal.x;
    const int32_t dy = from.y - goal.y;
    const int32_t lean = LEAST(abs(dx) - abs(dy), 2);
    return ((dx > 0) + (dx >= 0)) * 15 + ((dy > 0) + (dy >= 0)) * 5 + GREATEST(lean, -2) + 2;
}

#endif
