// Writes out every cell of a path whose legs are a diagonal run and then a straight one.
#ifndef PATHRACE_SEARCH_PACKED_PATH_PEN_H
#define PATHRACE_SEARCH_PACKED_PATH_PEN_H

#include "board/graph.h"

#include <stdlib.h>
#include <string.h>

// A run is written this many points at a time, so the path needs room for as many more.
enum { POINTS_AT_ONCE = 8 };

typedef int32_t TwoPoints __attribute__((vector_size(16)));

static inline int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

// Writes from the path's last point, `at`, on.
typedef struct {
    Point *last;
    Point at;
    int64_t diagonals;
} Pen;

ALWAYS_INLINE void write_run(Pen *pen, Point step, int32_t count) {
    const TwoPoints stride = {2 * step.x, 2 * step.y, 2 * step.x, 2 * step.y};
    TwoPoints pair = {pen->at.x + step.x, pen->at.y + step.y, pen->at.x + 2 * step.x,
                      pen->at.y + 2 * step.y};
    Point *next = pen->last + 1;
    pen->last += count;
    pen->at = (Point){pen->at.x + count * step.x, pen->at.y + count * step.y};
    do {
        for (size_t i = 0; i < POINTS_AT_ONCE; i += 2, next += 2, pair += stride) {
            memcpy(next, &pair, sizeof pair);
        }
    } while (next <= pen->last);
}

ALWAYS_INLINE void write_leg(Pen *pen, Point to) {
    const Point offset = {to.x - pen->at.x, to.y - pen->at.y};
    const int32_t diagonals = LEAST(abs(offset.x), abs(offset.y));
    write_run(pen, (Point){sign_of(offset.x), sign_of(offset.y)}, diagonals);
    write_run(pen, (Point){sign_of(to.x - pen->at.x), sign_of(to.y - pen->at.y)},
              abs(abs(offset.x) - abs(offset.y)));
    pen->diagonals += diagonals;
}

#endif
