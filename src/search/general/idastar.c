// Iterative deepening A*: depth-first searches, each cut off where f passes a bound. The next bound
// is the least f that was cut off, so under an admissible heuristic none exceeds the least cost.
//
// Each cell's least g is remembered, and dearer routes to it are dropped. Without that, a grid's
// many equal routes would all be tried, and a search for a goal that is walled off would never end.
#include "search/general/general.h"

typedef struct {
    Search *search;
    size_t height; // of the stack
    Cost bound;
    Cost next_bound;
    // A node's `insertion` is this once the pass has reached it, and 1 more once it is expanded.
    uint64_t stamp;
} Pass;

// False once the search has stopped.
static bool reach(Pass *pass, Point cell, Cost g, NodeNumber parent) {
    Search *search = pass->search;
    const NodeNumber number = node_of(search, cell);
    Node *node = number == NO_NODE ? NULL : node_numbered(search, number);
    if (!node || g > node->g || (g == node->g && node->insertion >= pass->stamp)) {
        return node != NULL;
    }
    node->g = g;
    node->parent = parent;
    node->insertion = pass->stamp;
    const Cost f = g + search_estimate(search, cell);
    observe_opening(search, node, f - g);
    if (f > pass->bound) {
        pass->next_bound = LEAST(pass->next_bound, f);
    }
    return search->fault.status == STATUS_OK &&
           (f > pass->bound || push_node(search, &pass->height, number));
}

// False once the search has ended.
static bool search_to_bound(Pass *pass) {
    Search *search = pass->search;
    bool running = reach(pass, search->start, 0, NO_NODE);
    while (running && pass->height > 0) {
        const NodeNumber number = pop_node(search, &pass->height);
        const Node node = *node_numbered(search, number);
        if (point_equal(node.cell, search->goal)) {
            answer_with_node(search, number);
            return false;
        }
        if (node.insertion > pass->stamp) {
            continue;
        }
        node_numbered(search, number)->insertion++;
        Successor next[MAX_MOVES];
        size_t count = 0;
        const Cost h = search->observer ? search_estimate(search, node.cell) : 0;
        running = expand_node(search, number, h, next, &count);
        while (running && count-- > 0) {
            running = reach(pass, next[count].at, node.g + next[count].cost, number);
        }
    }
    return running && pass->next_bound != UNKNOWN_COST;
}

static void solve(Search *search) {
    estimator_aim(&search->estimator, &search->start, search->goal);
    search->h_start = search_estimate(search, search->start);
    Pass pass = {search, 0, search->h_start, UNKNOWN_COST, 2};
    while (search_to_bound(&pass)) {
        pass = (Pass){search, 0, pass.next_bound, UNKNOWN_COST, pass.stamp + 2};
    }
}

const Kernel general_idastar = {.name = "general", .solve = solve, .prepare = general_prepare};
