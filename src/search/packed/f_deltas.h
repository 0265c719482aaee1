// How far f rises with each grid move, looked up rather than computed.
//
// It serves a heuristic that is linear within each eighth of the plane around the goal. A move's
// delta then depends only on the eighth, and on whether the cell lies on or beside its border, and
// takes only a few values.
#ifndef PATHRACE_SEARCH_PACKED_F_DELTAS_H
#define PATHRACE_SEARCH_PACKED_F_DELTAS_H

#include "heuristic/heuristic.h"

#include <stdlib.h>

enum { DELTA_REGIONS = 3 * 3 * 5, DELTA_TABLES = 4, MOST_DELTAS = 6 };

typedef struct {
    const Heuristic *heuristic;
    const RuleFamily *family;
    bool fits;                                   // there are no more than MOST_DELTAS
    uint32_t values[MOST_DELTAS];                // ascending from 0
    uint8_t by_region[DELTA_REGIONS][MAX_MOVES]; // indexes of those
} DeltaTable;

// The tables of the latest few heuristics and rules. Start with zeroes.
typedef struct {
    DeltaTable tables[DELTA_TABLES];
    size_t made;
} FDeltas;

// The heuristic is consistent under the estimator's rule, which is unpriced.
const DeltaTable *f_deltas_of(FDeltas *deltas, const Estimator *estimator);

ALWAYS_INLINE int32_t delta_region(Point from, Point goal) {
    const int32_t dx = from.x - goal.x;
    const int32_t dy = from.y - goal.y;
    const int32_t lean = LEAST(abs(dx) - abs(dy), 2);
    return ((dx > 0) + (dx >= 0)) * 15 + ((dy > 0) + (dy >= 0)) * 5 + GREATEST(lean, -2) + 2;
}

#endif
