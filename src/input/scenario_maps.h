// Finds the maps that a scenario names.
#ifndef PATHRACE_INPUT_SCENARIO_MAPS_H
#define PATHRACE_INPUT_SCENARIO_MAPS_H

#include "input/case_set.h"

// Start with `{.set = ...}`.
typedef struct {
    CaseSet *set;
    Lookup asked;
    int32_t *answers; // for each name and size asked: a map, or NO_MAP
    size_t count;
} MapFinder;

// The map's index. Else NO_MAP, with a message the first time and none after that.
int32_t map_finder_find(MapFinder *finder, const char *written, Point size, Error *error);
void map_finder_free(MapFinder *finder);

#endif
