// Depth-first search, with a stack of its own. It expands each cell once, and takes the first path.
#include "search/general/general.h"

// The latest route to a cell that is still open replaces any other. False once the search has
// stopped.
static bool reach(Search *search, size_t *height, Point cell, Cost g, NodeNumber parent) {
    const NodeNumber number = node_of(search, cell);
    if (number == NO_NODE || node_numbered(search, number)->expanded) {
        return number != NO_NODE;
    }
    node_numbered(search, number)->g = g;
    node_numbered(search, number)->parent = parent;
    observe_opening(search, node_numbered(search, number), 0);
    return push_node(search, height, number);
}

static void solve(Search *search) {
    size_t height = 0;
    for (bool running = reach(search, &height, search->start, 0, NO_NODE); running && height > 0;) {
        const NodeNumber number = pop_node(search, &height);
        const Node node = *node_numbered(search, number);
        if (point_equal(node.cell, search->goal)) {
            answer_with_node(search, number);
            return;
        }
        Successor next[MAX_MOVES];
        size_t count = 0;
        running = node.expanded || expand_node(search, number, 0, next, &count);
        // The last goes in first, so that the first comes out first.
        while (running && count-- > 0) {
            running = reach(search, &height, next[count].at, node.g + next[count].cost, number);
        }
    }
}

const Kernel general_dfs = {.name = "general", .solve = solve, .prepare = general_prepare};
