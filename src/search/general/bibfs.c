// Breadth-first search from both ends, a whole level at a time on the side with fewer open cells.
// Before a level starts the two sides share no cell, so the first contact is a shortest path.
#include "search/general/general.h"

// Its open cells are those from `first` up to `end`.
typedef struct {
    Buffer *queue;
    size_t first;
    size_t end;
    bool from_goal;
} Side;

static bool enqueue(Search *search, Side *side, NodeNumber number, NodeNumber parent, Cost g) {
    if (!buffer_reserve(side->queue, (side->end + 1) * sizeof number, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    ((NodeNumber *)side->queue->data)[side->end++] = number;
    Node *node = node_numbered(search, number);
    *node = (Node){.g = g, .cell = node->cell, .parent = parent, .from_goal = side->from_goal};
    observe_opening(search, node, 0);
    return true;
}

static void join(Search *search, NodeNumber from_start, NodeNumber from_goal) {
    if (trace_parents(search, from_start)) {
        search_reverse_path(search);
        if (trace_parents(search, from_goal)) {
            search_answer_with_path(search);
        }
    }
}

// False once the search has ended.
static bool advance(Search *search, Side *side) {
    for (const size_t level_end = side->end; side->first < level_end; side->first++) {
        const NodeNumber number = ((const NodeNumber *)side->queue->data)[side->first];
        Successor next[MAX_MOVES];
        size_t count = 0;
        if (!expand_node(search, number, 0, next, &count)) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            const NodeNumber child = node_of(search, next[i].at);
            if (child == NO_NODE) {
                return false;
            }
            if (node_numbered(search, child)->g == UNKNOWN_COST) {
                const Cost g = node_numbered(search, number)->g + next[i].cost;
                if (!enqueue(search, side, child, number, g)) {
                    return false;
                }
            } else if (node_numbered(search, child)->from_goal != side->from_goal) {
                join(search, side->from_goal ? child : number, side->from_goal ? number : child);
                return false;
            }
        }
    }
    return side->first < side->end;
}

static bool begin(Search *search, Side *side, Point end) {
    const NodeNumber number = node_of(search, end);
    return number != NO_NODE && enqueue(search, side, number, NO_NODE, 0);
}

static void solve(Search *search) {
    Side forward = {.queue = &search->general->queues[0]};
    Side backward = {.queue = &search->general->queues[1], .from_goal = true};
    if (!begin(search, &forward, search->start)) {
        return;
    }
    if (point_equal(search->start, search->goal)) {
        answer_with_node(search, 0);
        return;
    }
    for (bool running = begin(search, &backward, search->goal); running;) {
        const bool back = backward.end - backward.first < forward.end - forward.first;
        running = advance(search, back ? &backward : &forward);
    }
}

const Kernel general_bibfs = {.name = "general", .solve = solve, .prepare = general_prepare};
