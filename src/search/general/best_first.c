// A*, and with it Dijkstra's algorithm (h = 0) and greedy search (f = h).
#include "search/general/general.h"

static Cost f_of(const Search *search, Cost g, Cost h) {
    const Ordering *ordering = &search->ordering;
    const Cost weighted =
        ordering->weight == 1 ? h : cost_round(ordering->weight * cost_to_double(h));
    const Cost f = ordering->greedy ? weighted : g + weighted;
    return LEAST(f, search->graph->saturation);
}

// Takes the route to the cell if it is the best so far. False once the search has stopped.
static bool relax(Search *search, Point cell, Cost g, NodeNumber parent, uint64_t *inserted) {
    const Ordering *ordering = &search->ordering;
    const NodeNumber number = node_of(search, cell);
    if (number == NO_NODE) {
        return false;
    }
    Node *node = node_numbered(search, number);
    const bool settled =
        ordering->greedy ? node->g != UNKNOWN_COST : node->expanded && !ordering->reopen;
    if (g >= node->g || settled) {
        return true;
    }
    node->g = g;
    node->parent = parent;
    node->insertion = ++*inserted;
    const Cost h = search_estimate(search, cell);
    observe_opening(search, node, h);
    const HeapEntry entry = {.cost = f_of(search, g, h),
                             .second = ordering->ties == TIES_DEEP ? ~g : 0,
                             .third = ordering->ties == TIES_FIFO ? *inserted : ~*inserted,
                             .item = number};
    if (search->fault.status != STATUS_OK ||
        !cost_heap_insert(&search->general->open, entry, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    return true;
}

// A cheaper route to its cell has been inserted since.
static bool is_stale(const Search *search, const HeapEntry *entry) {
    const uint64_t insertion = search->ordering.ties == TIES_FIFO ? entry->third : ~entry->third;
    return node_numbered(search, (NodeNumber)entry->item)->insertion != insertion;
}

static void solve(Search *search) {
    Metrics *metrics = &search->answer.metrics;
    uint64_t inserted = 0;
    Cost last_f = 0;
    int64_t below_last_f = 0;
    estimator_aim(&search->estimator, &search->start, search->goal);
    search->h_start = search_estimate(search, search->start);
    bool running = relax(search, search->start, 0, NO_NODE, &inserted);
    for (HeapEntry best; running && cost_heap_take(&search->general->open, &best);) {
        if (is_stale(search, &best)) {
            continue;
        }
        const NodeNumber number = (NodeNumber)best.item;
        const Node node = *node_numbered(search, number);
        below_last_f = best.cost == last_f ? below_last_f : metrics->expanded;
        last_f = best.cost;
        if (point_equal(node.cell, search->goal)) {
            metrics->necessary = search_f_never_falls(search) ? below_last_f : ABSENT;
            answer_with_node(search, number);
            return;
        }
        Successor next[MAX_MOVES];
        size_t count = 0;
        const Cost h = search->observer ? search_estimate(search, node.cell) : 0;
        running = expand_node(search, number, h, next, &count);
        for (size_t i = 0; running && i < count; i++) {
            running = relax(search, next[i].at, node.g + next[i].cost, number, &inserted);
        }
    }
}

const Kernel general_best_first = {.name = "general", .solve = solve, .prepare = general_prepare};
