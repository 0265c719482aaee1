// The state of the `landmarks` heuristic, for the kernel that has its usual case inline.
#ifndef PATHRACE_HEURISTIC_LANDMARKS_H
#define PATHRACE_HEURISTIC_LANDMARKS_H

#include "heuristic/geometric.h"

enum { CONSULTED_LAYERS = 4 }; // per search: more would cost more time than they save

// A layer holds d(cell, L) for all cells. Where the way back may differ, every second layer holds
// -d(L, cell) instead, so that the bound is always layer[cell] - layer[goal].
typedef struct {
    SignedCost at_goal;
    SignedCost at_start; // the bound there, by which layers are chosen
    void *layer;
} Bound;

typedef struct {
    EstimateFunction *own;
    Cost own_scale;
    bool symmetric;
    bool wide;
    size_t count;
    Bound bounds[2 * MOST_LANDMARKS];
} Choice;

// Whether landmarks_over_octile is the estimator's heuristic, once it is aimed from a start.
bool landmarks_are_over_octile(const Estimator *estimator);

ALWAYS_INLINE Cost landmarks_over_octile(const Estimator *estimator, Point from) {
    const Bound *bounds = ((const Choice *)estimator->state)->bounds;
    const Cell cell = graph_cell(estimator->graph, from);
    int64_t best =
        (int64_t)octile_distance(from, estimator->goal, estimator->step, estimator->diagonal);
#pragma GCC unroll 4
    for (size_t i = 0; i < CONSULTED_LAYERS; i++) {
        const int64_t gap =
            llabs(((const int64_t *)bounds[i].layer)[cell] - (int64_t)bounds[i].at_goal);
        best = GREATEST(best, gap);
    }
    return (uint64_t)best;
}

ALWAYS_INLINE void landmarks_prefetch(const Estimator *estimator, Cell cell) {
    const Bound *bounds = ((const Choice *)estimator->state)->bounds;
#pragma GCC unroll 4
    for (size_t i = 0; i < CONSULTED_LAYERS; i++) {
        __builtin_prefetch((const int64_t *)bounds[i].layer + cell);
    }
}

#endif
