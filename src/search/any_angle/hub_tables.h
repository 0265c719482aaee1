/* What `hubs` prepares under any-angle: the turns that each cell sees, and labels. Where labels
   would be too many, it has landmarks for A* in their place. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_HUB_TABLES_H
#define PATHRACE_SEARCH_ANY_ANGLE_HUB_TABLES_H

#include "search/any_angle/turn_labels.h"

enum { LANDMARKS = 32 };

typedef struct {
    CornerGraph corners;
    Buffer first_seen; // uint32_t for each cell, and then the count; empty if the lists would be
                       // too long
    Buffer seen;       // Turn
    TurnLabels labels;
    Buffer landmarks; // for each, a double for every corner
} HubTables;

extern const TableKind angle_hub_table;

static inline const double *landmark_distances(const HubTables *tables, size_t landmark) {
    return (const double *)tables->landmarks.data + landmark * tables->corners.sight.corner_count;
}

#endif
