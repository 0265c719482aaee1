// Distances on an open board.
#ifndef PATHRACE_HEURISTIC_GEOMETRIC_H
#define PATHRACE_HEURISTIC_GEOMETRIC_H

#include "heuristic/heuristic.h"

#include <math.h>
#include <stdlib.h>

// The absolute offsets to the goal, sorted.
typedef struct {
    uint64_t longer;
    uint64_t shorter;
} Offsets;

static inline Offsets offsets_between(Point from, Point to) {
    const uint64_t dx = (uint64_t)llabs((int64_t)from.x - to.x);
    const uint64_t dy = (uint64_t)llabs((int64_t)from.y - to.y);
    const uint64_t shorter = LEAST(dx, dy);
    return (Offsets){dx + dy - shorter, shorter};
}

static inline uint64_t octile_distance(Point from, Point to, uint64_t step, uint64_t diagonal) {
    const Offsets offsets = offsets_between(from, to);
    return offsets.longer * step + offsets.shorter * (diagonal - step);
}

static inline Cost estimate_manhattan(const Estimator *estimator, Point from) {
    const Offsets offsets = offsets_between(from, estimator->goal);
    return (Cost)(offsets.longer + offsets.shorter) * estimator->step;
}

static inline double straight_line(Point from, Point to) {
    const double dx = (double)from.x - to.x;
    const double dy = (double)from.y - to.y;
    return sqrt(dx * dx + dy * dy);
}

static inline Cost estimate_euclidean(const Estimator *estimator, Point from) {
    return cost_round(straight_line(from, estimator->goal) * (double)(int64_t)estimator->step);
}

#endif
