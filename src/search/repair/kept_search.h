// The nodes and the queue of a search that outlives its case. Any entry of the queue can be moved
// or taken out, as a node knows its place there.
#ifndef PATHRACE_SEARCH_REPAIR_KEPT_SEARCH_H
#define PATHRACE_SEARCH_REPAIR_KEPT_SEARCH_H

#include "search/search.h"

#define NOT_QUEUED UINT32_MAX
#define IN_FRONT (UINT32_C(1) << 31)

typedef struct {
    Cost g;    // to the goal, as it was when the node was last expanded
    Cost best; // by way of the best successor; the papers call it rhs
    uint32_t cell;
    uint32_t place; // in the heap, or with IN_FRONT in the stack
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
    uint32_t *numbers; // each cell's node; node 0 stands for those that have none
    size_t number_bytes;
    Buffer nodes;
    uint32_t node_count;
    // The queue is a heap, and a stack of entries that each came before all others when they were
    // put in. Most successors tie with their parent, and so never enter the heap.
    Buffer heap;
    uint32_t heap_count;
    Buffer front; // an entry that was taken out stays, with node 0
    uint32_t front_count;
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
// Forgets all nodes, gives their memory back to the budget, and makes room for one. False past the
// budget.
bool kept_search_begin(KeptSearch *kept, Budget *budget);
void kept_search_free(KeptSearch *kept);

// Makes room for that many more nodes, in the queue too. Pointers to nodes do not survive it.
static inline bool kept_search_reserve(KeptSearch *kept, size_t more, Budget *budget) {
    return buffer_reserve(&kept->nodes, (kept->node_count + more + 1) * sizeof(KeptNode), budget) &&
           buffer_reserve(&kept->heap,
                          (kept->heap_count + kept->front_count + more) * sizeof(KeptEntry),
                          budget) &&
           buffer_reserve(&kept->front, (kept->front_count + more) * sizeof(KeptEntry), budget);
}

static inline KeptNode *kept_node(const KeptSearch *kept, uint32_t index) {
    return (KeptNode *)kept->nodes.data + index;
}

// For a cell without one, a node whose costs are unknown, and which is only to be read.
static inline const KeptNode *kept_node_at(const KeptSearch *kept, Cell cell) {
    return kept_node(kept, kept->numbers[cell]);
}

// It is made if need be, in room that was reserved.
static inline KeptNode *kept_node_for(KeptSearch *kept, Cell cell, Point point) {
    if (kept->numbers[cell] == 0) {
        kept->numbers[cell] = ++kept->node_count;
        *kept_node(kept, kept->node_count) =
            (KeptNode){UNKNOWN_COST, UNKNOWN_COST, (uint32_t)cell, NOT_QUEUED, point};
    }
    return kept_node(kept, kept->numbers[cell]);
}

// Puts the node in the queue, or moves it there.
void kept_queue_set(KeptSearch *kept, KeptNode *node, Cost key, uint64_t tie);
void kept_queue_remove(KeptSearch *kept, KeptNode *node);
// NULL if it is empty.
const KeptEntry *kept_queue_first(const KeptSearch *kept);
void kept_queue_renew_keys(KeptSearch *kept,
                           Cost (*key_of)(const void *context, const KeptNode *node),
                           const void *context);

#endif
