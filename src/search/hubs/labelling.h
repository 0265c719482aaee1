// The graph of corners while it is being labelled.
#ifndef PATHRACE_SEARCH_HUBS_LABELLING_H
#define PATHRACE_SEARCH_HUBS_LABELLING_H

#include "base/buffer.h"
#include "search/hubs/labels.h"

#define NO_RANK UINT32_MAX

typedef struct {
    Hub *hubs;
    uint32_t count;
    uint32_t capacity;
} GrowingLabel;

typedef struct {
    const HubLabels *labels;
    uint32_t *first_legs; // for each corner, and one more
    Buffer legs;
    GrowingLabel *growing; // for each corner
    uint32_t *ranks;       // likewise
    uint32_t labelled;     // the labels hold the hubs of all ranks below this
    uint32_t most_cost;    // that a hub can hold, with room for one more leg
    uint32_t most_diagonals;
} Labelling;

// False when memory runs out. Free it even so.
bool labelling_init(Labelling *graph, const HubLabels *labels);
void labelling_free(Labelling *graph);
// Keeps the label in order. False when memory runs out.
bool growing_label_add(GrowingLabel *label, HubFields fields, Hub hub);

static inline void prefetch_nearest_hubs(const GrowingLabel *label) {
    enum { HUBS_PER_LINE = 8, LINES = 4 };
    for (uint32_t line = 0; line < LINES && label->count > 0; line++) {
        __builtin_prefetch(label->hubs + label->count -
                           LEAST(label->count, 1 + line * HUBS_PER_LINE));
    }
}

#endif
