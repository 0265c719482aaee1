// The first half of a query: the hub through which the way between two cells is cheapest.
#ifndef PATHRACE_SEARCH_HUBS_JUNCTION_H
#define PATHRACE_SEARCH_HUBS_JUNCTION_H

#include "search/hubs/labels.h"
#include "search/search.h"

#define NO_JUNCTION UINT32_MAX

// Each pair is of the start and the goal.
typedef struct {
    uint64_t cost; // NO_JUNCTION or more if the labels share no hub
    uint32_t rank;
    uint32_t places[2];  // in the hub's tree
    uint32_t corners[2]; // whose labels had them, where cells have none
    int32_t reach;       // the lesser of the two ends'; see Surroundings
    int64_t hubs_read;
} Junction;

// Before each search. False past its budget, or when memory runs out.
bool junction_prepare(Search *search);
// One for labels that belong to the cells, and one for those that stay with the corners.
Junction junction_of_cells(const Search *search);
Junction junction_of_corners(const Search *search);

#endif
