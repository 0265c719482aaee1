// Breadth-first search. Nodes are numbered as they are first seen, so they are their own queue.
#include "search/general/general.h"

static void solve(Search *search) {
    if (node_of(search, search->start) == NO_NODE) {
        return;
    }
    node_numbered(search, 0)->g = 0;
    size_t level_start = 0;
    size_t level_end = 1;
    for (NodeNumber number = 0; number < search->general->node_count; number++) {
        if (number == level_end) {
            level_start = level_end;
            level_end = search->general->node_count;
        }
        const Node node = *node_numbered(search, number);
        if (point_equal(node.cell, search->goal)) {
            search->answer.metrics.necessary = (int64_t)level_start;
            answer_with_node(search, number);
            return;
        }
        Successor next[MAX_MOVES];
        size_t count = 0;
        if (!expand_node(search, number, 0, next, &count)) {
            return;
        }
        for (size_t i = 0; i < count; i++) {
            const NodeNumber child = node_of(search, next[i].at);
            if (child == NO_NODE) {
                return;
            }
            Node *reached = node_numbered(search, child);
            if (reached->g == UNKNOWN_COST) {
                reached->g = node.g + next[i].cost;
                reached->parent = number;
                observe_opening(search, reached, 0);
            }
        }
    }
}

const Kernel general_bfs = {.name = "general", .solve = solve, .prepare = general_prepare};
