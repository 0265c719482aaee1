// The nodes and the queue of a search that outlives its case. Any entry of the queue can be moved
// or taken out, as a node knows its place there.
#ifndef PATHRACE_SEARCH_REPAIR_KEPT_SEARCH_H
#define PATHRACE_SEARCH_REPAIR_KEPT_SEARCH_H

#include "search/search.h"

#define NOT_QUEUED UINT32_MAX

typedef struct {
    Cost g;    // to the goal, as it was when the node was last expanded
    Cost best; // by way of the best successor; the papers call it rhs
    uint32_t cell;
    uint32_t place; // in the queue
    Point point;
} KeptNode;

// Ordered by each of the first two in turn.
typedef struct {
    Cost key;
    uint64_t tie;
    uint32_t node;
} KeptEntry;

// Start with zeroes.
struct KeptSearch {
    uint32_t *numbers; // for each cell, 1 more than its node's index, or 0
    size_t number_bytes;
    Buffer nodes;
    uint32_t node_count;
    Buffer queue;
    uint32_t queued;
    uint64_t insertions;

    // What the nodes and keys hold for.
    bool is_whole;
    Graph *graph; // retained
    uint64_t revision;
    Cost unit;
    Cost scale; // of the heuristic
    Point start;
    Point goal;
    Cost key_offset;
};

// Charges the budget for what is kept, and makes room for the graph's cells. False past the budget.
bool kept_search_prepare(KeptSearch *kept, const Graph *graph, Budget *budget);
// Forgets all nodes, and gives their memory back to the budget.
void kept_search_clear(KeptSearch *kept, Budget *budget);
void kept_search_free(KeptSearch *kept);

// Makes room for that many more nodes, in the queue too. Pointers to nodes do not survive it.
static inline bool kept_search_reserve(KeptSearch *kept, size_t more, Budget *budget) {
    return buffer_reserve(&kept->nodes, (kept->node_count + more) * sizeof(KeptNode), budget) &&
           buffer_reserve(&kept->queue, (kept->queued + more) * sizeof(KeptEntry), budget);
}

static inline KeptNode *kept_node(const KeptSearch *kept, uint32_t index) {
    return (KeptNode *)kept->nodes.data + index;
}

// NULL if the cell has none.
static inline KeptNode *kept_node_at(const KeptSearch *kept, Cell cell) {
    return kept->numbers[cell] ? kept_node(kept, kept->numbers[cell] - 1) : NULL;
}

static inline KeptNode *kept_node_add(KeptSearch *kept, Cell cell, Point point) {
    KeptNode *node = kept_node(kept, kept->node_count);
    *node = (KeptNode){UNKNOWN_COST, UNKNOWN_COST, (uint32_t)cell, NOT_QUEUED, point};
    kept->numbers[cell] = ++kept->node_count;
    return node;
}

static inline KeptEntry *kept_entries(const KeptSearch *kept) {
    return kept->queue.data;
}

// Puts the node in the queue, or moves it there.
void kept_queue_set(KeptSearch *kept, KeptNode *node, Cost key, uint64_t tie);
void kept_queue_remove(KeptSearch *kept, KeptNode *node);
// After the entries' keys were changed in place.
void kept_queue_reorder(KeptSearch *kept);

#endif
