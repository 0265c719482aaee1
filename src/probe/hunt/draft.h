// A hunt's limits, and a board within them while it is being made or changed.
#ifndef PATHRACE_PROBE_HUNT_DRAFT_H
#define PATHRACE_PROBE_HUNT_DRAFT_H

#include "board/graph.h"
#include "input/generate.h"

// The boards and cases that the user's code is meant for. Sizes are widths and heights.
typedef struct {
    Rule rule;
    Point least;
    Point most;
    Point longest; // of the few long, narrow boards; on the plane, how far a coordinate may go
    Point widest;  // of the few on which a search is long
    CostList costs;
    bool plane;
    bool walls;
    bool reachable_only;
    bool blocked_ends;
    bool walks; // it may change a board between queries to one goal
    bool square;
    bool corners; // from the top left to the bottom right
} HuntLimits;

void limits_make_square(HuntLimits *limits);

typedef struct {
    Point size;
    uint8_t *walls;
    double *costs; // NULL unless the hunt has costs
} Draft;

// Without walls, and at the usual cost.
Draft draft_create(const HuntLimits *limits, Point size);
Draft draft_of(const HuntLimits *limits, const Board *board);
// It uses up the draft. A board with neither walls nor costs becomes an open one.
Graph *draft_finish(Draft draft, const HuntLimits *limits);

static inline int64_t area_of(Point size) {
    return (int64_t)size.x * size.y;
}

static inline int64_t draft_cell(const Draft *draft, Point point) {
    return (int64_t)point.y * draft->size.x + point.x;
}

#endif
