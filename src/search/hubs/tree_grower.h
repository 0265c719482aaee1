// Grows trees of shortest paths over the graph of corners. A tree has the corners to which no
// shortest path passes a corner of higher rank, so it is the same however many of those are in the
// labels yet.
#ifndef PATHRACE_SEARCH_HUBS_TREE_GROWER_H
#define PATHRACE_SEARCH_HUBS_TREE_GROWER_H

#include "search/hubs/labelling.h"

typedef struct {
    uint32_t corner;
    uint32_t cost;
    uint32_t parent; // its place; the root's is its own, 0
    uint32_t size;   // of its branch, which is the places from its own on
} Branch;

typedef struct {
    uint32_t root;
    uint32_t size;
    Buffer branches;     // each largest branch first
    const char *problem; // NULL if it was grown
} Tree;

// One thread's memory. Start with zeroes.
typedef struct {
    const Labelling *graph;
    struct CornerVisit *visits; // for each corner
    uint32_t *root_costs;       // for each rank
    uint32_t *order;            // in which corners were settled
    uint64_t *heap;
    uint32_t search;
} TreeGrower;

// From the tree's root. It only reads the graph.
void grower_grow(TreeGrower *grower, const Labelling *graph, Tree *tree);
void grower_free(TreeGrower *grower);

#endif
