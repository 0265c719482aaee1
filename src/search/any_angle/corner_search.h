/* A* over the corner graph, in which a corner has only the successors that keep the path taut. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_CORNER_SEARCH_H
#define PATHRACE_SEARCH_ANY_ANGLE_CORNER_SEARCH_H

#include "search/any_angle/angle_search.h"
#include "search/any_angle/corner_graph.h"

enum { ACTIVE_LANDMARKS = 3 };

// Bounds that beat the straight line: the rest of the way costs at least `to_goal -
// distances[corner]`.
typedef struct {
    const double *distances[ACTIVE_LANDMARKS];
    double to_goal[ACTIVE_LANDMARKS];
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
