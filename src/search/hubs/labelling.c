#include "search/hubs/labelling.h"

#include <stdlib.h>
#include <string.h>

static bool connect_corners(Labelling *graph) {
    const Corners *corners = &graph->labels->corners;
    for (uint32_t corner = 0; corner < corners->count; corner++) {
        const uint32_t first = graph->first_legs[corner];
        if (!buffer_reserve_unbilled(&graph->legs,
                                     (first + most_legs(corners->graph)) * sizeof(Leg))) {
            return false;
        }
        const Point from = {corners->spots[corner].x, corners->spots[corner].y};
        graph->first_legs[corner + 1] =
            first + corners_around(corners, from, (Leg *)graph->legs.data + first).count;
    }
    return true;
}

bool labelling_init(Labelling *graph, const HubLabels *labels) {
    const size_t count = labels->hub_count + 1;
    const Shape *shape = &labels->corners.graph->board->shape;
    const int64_t room = (INT64_C(1) << LEAST(labels->fields.place_shift, 31)) - 1 -
                         (int64_t)GREATEST(shape->width, shape->height) * HUB_DIAGONAL;
    *graph = (Labelling){.labels = labels,
                         .first_legs = calloc(count, sizeof(uint32_t)),
                         .growing = calloc(count, sizeof(GrowingLabel)),
                         .ranks = malloc(count * sizeof(uint32_t)),
                         .most_cost = (uint32_t)GREATEST(room, 0),
                         // A query adds two paths of the trees, and a leg to each.
                         .most_diagonals =
                             (uint32_t)(HUB_STEP / 2 - LEAST(shape->width, shape->height))};
    if (!graph->first_legs || !graph->growing || !graph->ranks) {
        return false;
    }
    memset(graph->ranks, 0xff, count * sizeof(uint32_t));
    return connect_corners(graph);
}

void labelling_free(Labelling *graph) {
    for (uint32_t corner = 0; graph->growing && corner < graph->labels->hub_count; corner++) {
        free(graph->growing[corner].hubs);
    }
    free(graph->first_legs);
    free(graph->growing);
    free(graph->ranks);
    buffer_free(&graph->legs);
}

bool growing_label_add(GrowingLabel *label, HubFields fields, Hub hub) {
    if (label->count == label->capacity) {
        const uint32_t capacity = label->capacity + label->capacity / 2 + 16;
        Hub *hubs = realloc(label->hubs, capacity * sizeof(Hub));
        if (!hubs) {
            return false;
        }
        label->hubs = hubs;
        label->capacity = capacity;
    }
    Hub *place = label->hubs + label->count++;
    for (; place > label->hubs && hub_cost(fields, place[-1]) < hub_cost(fields, hub); place--) {
        *place = place[-1];
    }
    *place = hub;
    return true;
}
