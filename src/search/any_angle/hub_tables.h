/* What `hubs` prepares under any-angle: the turns that each cell sees, and labels. Where labels
   would be too many, it has landmarks for A* in their place. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_HUB_TABLES_H
#define PATHRACE_SEARCH_ANY_ANGLE_HUB_TABLES_H

#include "search/any_angle/corner_search.h"
#include "search/any_angle/turn_labels.h"

typedef struct {
    CornerGraph corners;
    Buffer first_seen; // uint32_t for each cell, and then the count; empty if the lists would be
                       // too long
    Buffer seen;       // Turn
    TurnLabels labels;
    Buffer landmarks; // a float for each, for every corner
} HubTables;

extern const TableKind angle_hub_table;

static inline const float *landmark_distances(const HubTables *tables, uint32_t corner) {
    return (const float *)tables->landmarks.data + (size_t)corner * LANDMARKS;
}

#endif
