/* A* over the corner graph, in which a corner has only the successors that keep the path taut. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_CORNER_SEARCH_H
#define PATHRACE_SEARCH_ANY_ANGLE_CORNER_SEARCH_H

#include "search/any_angle/angle_search.h"
#include "search/any_angle/corner_graph.h"

enum { LANDMARKS = 32, ACTIVE_LANDMARKS = 8 };

// Bounds that beat the straight line: the rest of the way costs at least `to_goal[i]` less the
// corner's i-th distance.
typedef struct {
    const float *distances; // LANDMARKS apart from corner to corner
    float to_goal[ACTIVE_LANDMARKS];
} LandmarkBounds;

typedef struct {
    const Turn *turns;
    size_t count;
} TurnList;

// Call this first, with what the goal sees.
void corner_search_aim(Search *search, TurnList from_goal);
// `bounds` may be NULL.
void corner_search_run(Search *search, const CornerGraph *corners, TurnList from_start,
                       const LandmarkBounds *bounds);

#endif
