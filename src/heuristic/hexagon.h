// The distance between two hexagons.
#ifndef PATHRACE_HEURISTIC_HEXAGON_H
#define PATHRACE_HEURISTIC_HEXAGON_H

#include "heuristic/heuristic.h"

#include <stdlib.h>

// Offset coordinates are turned into axial ones, in which a step changes q, r and q + r by at most
// 1 each.
ALWAYS_INLINE uint64_t hexagon_steps(Tiling tiling, int32_t shifted, Point from, Point to) {
    int64_t q = (int64_t)to.x - from.x;
    int64_t r = (int64_t)to.y - from.y;
    const int64_t lead = 1 - shifted;
    if (tiling == TILING_HEX_ROWS) {
        q -= ((to.y + lead) >> 1) - ((from.y + lead) >> 1);
    } else if (tiling == TILING_HEX_COLUMNS) {
        r -= ((to.x + lead) >> 1) - ((from.x + lead) >> 1);
    }
    return (uint64_t)(llabs(q) + llabs(r) + llabs(q + r)) / 2;
}

#endif
