/* Orders the corners by how many shortest paths they lie on, less those of the corners before. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_CORNER_RANKING_H
#define PATHRACE_SEARCH_ANY_ANGLE_CORNER_RANKING_H

#include "search/any_angle/corner_graph.h"

// The most important first. The caller frees them. NULL when memory runs out.
uint32_t *rank_corners(const CornerGraph *corners);

#endif
