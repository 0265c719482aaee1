// Grows batches of trees on all the threads that wait for the labels, and makes hubs of their
// roots. Nothing that comes of it depends on the size of a batch.
#ifndef PATHRACE_SEARCH_HUBS_FOREST_H
#define PATHRACE_SEARCH_HUBS_FOREST_H

#include "search/hubs/tree_grower.h"

enum { MOST_TREES = 256 };

// Start with the first three, and zeroes.
typedef struct {
    HubBuilder *builder;
    // Called once for each batch of hubs, beside the growing of their trees. It may rank more
    // corners.
    void (*meanwhile)(void *context);
    void *context;
    Labelling graph;
    TreeGrower growers[MOST_CREW_MEMBERS];
    Tree trees[MOST_TREES];
    uint32_t tree_count;
    size_t parts;         // into which the corners are dealt, as hubs are added to their labels
    atomic_bool is_short; // of memory
    const char *problem;  // NULL unless a tree failed
} Forest;

// How many trees are worth growing at once. Those of the first hubs overlap the most.
uint32_t forest_batch_size(const Forest *forest);
// The first `tree_count` trees, from their roots.
void forest_grow(Forest *forest);
// Brings the builder's ranked corners into the labels, up to that rank: at most MOST_TREES more.
bool forest_label(Forest *forest, uint32_t ranks);
// Hands the labels over to the builder.
bool forest_pack(Forest *forest);
void forest_free(Forest *forest);

#endif
