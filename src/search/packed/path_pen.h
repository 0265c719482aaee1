// Writes out every cell of a path whose legs are a diagonal run and then a straight one.
#ifndef PATHRACE_SEARCH_PACKED_PATH_PEN_H
#define PATHRACE_SEARCH_PACKED_PATH_PEN_H

#include "board/graph.h"

#include <stdlib.h>
#include <string.h>

// A leg is written this many points at a time, so the path needs room for as many more.
enum { POINTS_AT_ONCE = 8 };

typedef int32_t TwoPoints __attribute__((vector_size(16)));
typedef int16_t EightHalves __attribute__((vector_size(16)));

// Writes from the path's last point, `at`, on.
typedef struct {
    Point *last;
    Point at;
    int64_t diagonals;
} Pen;

// Every processor can compare halves in one step, and that serves numbers which fit in one.
ALWAYS_INLINE TwoPoints least_of_each(TwoPoints a, TwoPoints b) {
    _Static_assert(MAX_MAP_SIDE * 2 - 1 <= INT16_MAX, "a coordinate must fit with a leg beyond it");
    EightHalves least = (EightHalves)a;
    const EightHalves other = (EightHalves)b;
    for (size_t i = 0; i < sizeof least / sizeof(int16_t); i++) {
        least[i] = (int16_t)LEAST(least[i], other[i]);
    }
    return (TwoPoints)least;
}

// Each coordinate moves towards its end and then stays there, so one loop serves both runs.
ALWAYS_INLINE void write_leg(Pen *pen, Point to) {
    const TwoPoints from = {pen->at.x, pen->at.y, pen->at.x, pen->at.y};
    const TwoPoints end = {to.x, to.y, to.x, to.y};
    // A coordinate that falls is kept as its complement, which rises.
    const TwoPoints falls = end < from;
    TwoPoints rising = (from ^ falls) + (TwoPoints){1, 1, 2, 2};
    const int32_t across = abs(to.x - pen->at.x);
    const int32_t down = abs(to.y - pen->at.y);
    const int32_t diagonals = LEAST(across, down);
    Point *next = pen->last + 1;
    *pen = (Pen){pen->last + (across + down - diagonals), to, pen->diagonals + diagonals};
    do {
        for (size_t i = 0; i < POINTS_AT_ONCE; i += 2, next += 2, rising += 2) {
            const TwoPoints pair = least_of_each(rising, end ^ falls) ^ falls;
            memcpy(next, &pair, sizeof pair);
        }
    } while (next <= pen->last);
}

#endif
