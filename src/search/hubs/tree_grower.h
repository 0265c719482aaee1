// Grows trees of shortest paths over the graph of corners, leaving out what the labels so far
// cover.
#ifndef PATHRACE_SEARCH_HUBS_TREE_GROWER_H
#define PATHRACE_SEARCH_HUBS_TREE_GROWER_H

#include "base/buffer.h"
#include "search/hubs/labels.h"

typedef struct {
    Buffer hubs;
    size_t count;
} GrowingLabel;

typedef struct {
    uint32_t corner;
    uint32_t cost;
    uint32_t parent; // its place; the root's is its own, 0
    uint32_t size;   // of its branch, which is the places from its own on
} Branch;

typedef struct {
    const HubLabels *labels;
    uint32_t *first_legs; // for each corner, and one more
    Buffer legs;
    GrowingLabel *growing; // for each corner
    uint32_t most_cost;    // that a hub can hold, with room for one more leg
    uint32_t most_diagonals;
    const char *problem;

    // The latest tree, each largest branch first.
    Branch *tree;
    uint32_t tree_size;

    struct CornerVisit *visits; // for each corner
    uint32_t *root_costs;       // for each rank
    uint32_t *order;            // in which corners were settled
    Buffer heap;
    uint32_t search;
} TreeGrower;

// Both are false with `problem` set. Free it even so.
bool grower_init(TreeGrower *grower, const HubLabels *labels);
bool grower_grow(TreeGrower *grower, uint32_t root);
void grower_free(TreeGrower *grower);

#endif
