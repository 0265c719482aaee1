/* Dijkstra's search from one corner over the corner graph, for preparing `hubs`. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_CORNER_FLOOD_H
#define PATHRACE_SEARCH_ANY_ANGLE_CORNER_FLOOD_H

#include "search/any_angle/angle_search.h"
#include "search/any_angle/corner_graph.h"

// Set the first two, and zero the rest.
typedef struct {
    const CornerGraph *corners;
    bool is_taut; // it takes only the links that keep a path taut
    AngleMemory memory;
    Budget budget;
    bool has_failed; // for lack of memory
} CornerFlood;

// A corner as it is settled.
typedef struct {
    double distance;
    Turn turn; // by which a path from the first corner goes on
    uint32_t parent;
    uint32_t onward;
} Settled;

void flood_begin(CornerFlood *flood, uint32_t corner);
// The nearest that is not yet settled. False if there is none.
bool flood_next(CornerFlood *flood, Settled *settled);
// Without this call, the search does not go on from there.
void flood_expand(CornerFlood *flood, const Settled *settled);

#endif
