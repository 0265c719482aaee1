// Exact distances between one cell and every other, on a dense graph whose moves are built.
#ifndef PATHRACE_BOARD_SWEEP_H
#define PATHRACE_BOARD_SWEEP_H

#include "board/successors.h"

// One per cell: in 64 bits where they fit, and otherwise in 128.
typedef struct {
    void *values;
    bool wide;
} Distances;

static inline bool distances_are_wide(const Graph *graph) {
    return !(graph->traits & TRAIT_SMALL_WEIGHTS);
}

// Dearer than any path, yet safe to subtract.
static inline SignedCost distance_unreached(Distances distances) {
    return (SignedCost)1 << (distances.wide ? 126 : 60);
}

static inline SignedCost distance_at(Distances distances, size_t cell) {
    return distances.wide ? ((const SignedCost *)distances.values)[cell]
                          : ((const int64_t *)distances.values)[cell];
}

static inline void distance_set(Distances distances, size_t cell, SignedCost value) {
    if (distances.wide) {
        // cppcheck-suppress unreadVariable
        ((SignedCost *)distances.values)[cell] = value;
    } else {
        // cppcheck-suppress unreadVariable
        ((int64_t *)distances.values)[cell] = (int64_t)value;
    }
}

// FORWARD measures from the cell, and BACKWARD to it. False when memory runs out.
bool sweep(const Graph *graph, Cell cell, Direction direction, Distances distances);

#endif
