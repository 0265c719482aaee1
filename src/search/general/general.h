// The textbook searches. They run any rule on any board, serve wherever no packed kernel fits, and
// are what the tests hold those kernels to.
#ifndef PATHRACE_SEARCH_GENERAL_GENERAL_H
#define PATHRACE_SEARCH_GENERAL_GENERAL_H

#include "base/cost_heap.h"
#include "board/successors.h"
#include "search/search.h"

extern const Kernel general_best_first, general_bfs, general_bibfs, general_biastar,
    general_idastar, general_dfs;

// Nodes are numbered in the order in which their cells were first seen.
typedef uint32_t NodeNumber;
#define NO_NODE UINT32_MAX

typedef struct {
    Cost g; // UNKNOWN_COST until a route is found
    Point cell;
    uint64_t insertion; // the number of its latest entry in the open list
    NodeNumber parent;
    bool expanded;
    bool from_goal; // in a search from both ends
    bool is_second; // of its cell, where each end has a node of its own
} Node;

// Start with zeroes.
struct GeneralMemory {
    Buffer nodes;
    size_t node_count;
    Buffer slots; // a hash table from cells to nodes, with NO_NODE in the empty ones
    size_t slot_count;
    CostHeap open;
    CostHeap open_from_goal;
    Buffer queues[2];
};

// A kernel's `prepare`: forgets the last search.
bool general_prepare(Search *search);
// Gives back any buffer of more than `most_kept` bytes.
void general_trim(GeneralMemory *memory, size_t most_kept);

// The cell's node, which is made if need be. NO_NODE, with the search stopped, past the budget.
NodeNumber node_of(Search *search, Point cell);

// The same for the cell's first node or its second.
NodeNumber either_node_of(Search *search, Point cell, bool second);
// Puts the node on a stack of `*height` nodes. False, with the search stopped, past the budget.
bool push_node(Search *search, size_t *height, NodeNumber number);

static inline NodeNumber pop_node(const Search *search, size_t *height) {
    return ((const NodeNumber *)search->general->queues[0].data)[--*height];
}

// Valid until the next call of node_of.
static inline Node *node_numbered(const Search *search, NodeNumber number) {
    return (Node *)search->general->nodes.data + number;
}

// Tells any observer of the node's new route.
static inline void observe_opening(const Search *search, const Node *node, Cost h) {
    search_observe(search,
                   (SearchEvent){node->g, h, node->cell, CELL_OPENED, node->from_goal, {0, 0}});
}

// Counts the expansion and lists the successors. False, with the search stopped, at the limit.
bool expand_node(Search *search, NodeNumber number, Cost h, Successor next[MAX_MOVES],
                 size_t *count);
// Adds the node's cell and those of its ancestors to the path. False if that stops the search.
bool trace_parents(Search *search, NodeNumber last);
// Answers with the path from the start to this node.
void answer_with_node(Search *search, NodeNumber last);

#endif
