// What the general searches share: a node for each cell that they have seen.
#include "search/general/general.h"

#include "base/hash.h"

enum { FIRST_SLOT_COUNT = 64 };

bool general_prepare(Search *search) {
    GeneralMemory *memory = search->general;
    memory->node_count = memory->slot_count = memory->open.count = 0;
    memory->nodes.size = memory->slots.size = memory->open.entries.size = 0;
    memory->queues[0].size = memory->queues[1].size = 0;
    memory->open_from_goal.count = memory->open_from_goal.entries.size = 0;
    return true;
}

void general_trim(GeneralMemory *memory, size_t most_kept) {
    Buffer *const buffers[] = {&memory->nodes,        &memory->slots,
                               &memory->open.entries, &memory->open_from_goal.entries,
                               &memory->queues[0],    &memory->queues[1]};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        if (buffers[i]->allocated > most_kept) {
            buffer_free(buffers[i]);
        }
    }
}

// The slot that holds the cell's node, or the empty one where it belongs.
static NodeNumber *slot_of(const Search *search, Point cell, bool second) {
    NodeNumber *slots = search->general->slots.data;
    const size_t mask = search->general->slot_count - 1;
    size_t index = hash_mix(0, (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y) & mask;
    while (slots[index] != NO_NODE &&
           !(point_equal(node_numbered(search, slots[index])->cell, cell) &&
             node_numbered(search, slots[index])->is_second == second)) {
        index = (index + 1) & mask;
    }
    return &slots[index];
}

static bool double_slots(Search *search) {
    GeneralMemory *memory = search->general;
    const size_t count = GREATEST(2 * memory->slot_count, FIRST_SLOT_COUNT);
    if (count > NO_NODE ||
        !buffer_reserve(&memory->slots, count * sizeof(NodeNumber), &search->budget)) {
        return false;
    }
    memory->slot_count = count;
    memset(memory->slots.data, 0xff, count * sizeof(NodeNumber));
    for (NodeNumber number = 0; number < memory->node_count; number++) {
        const Node *node = node_numbered(search, number);
        *slot_of(search, node->cell, node->is_second) = number;
    }
    return true;
}

NodeNumber either_node_of(Search *search, Point cell, bool second) {
    GeneralMemory *memory = search->general;
    if ((2 * memory->node_count >= memory->slot_count && !double_slots(search)) ||
        !buffer_reserve(&memory->nodes, (memory->node_count + 1) * sizeof(Node), &search->budget)) {
        search_stop(search, -1);
        return NO_NODE;
    }
    NodeNumber *slot = slot_of(search, cell, second);
    if (*slot == NO_NODE) {
        *slot = (NodeNumber)memory->node_count++;
        *node_numbered(search, *slot) =
            (Node){.g = UNKNOWN_COST, .cell = cell, .parent = NO_NODE, .is_second = second};
    }
    return *slot;
}

NodeNumber node_of(Search *search, Point cell) {
    return either_node_of(search, cell, false);
}

bool push_node(Search *search, size_t *height, NodeNumber number) {
    Buffer *stack = &search->general->queues[0];
    if (!buffer_reserve(stack, (*height + 1) * sizeof number, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    ((NodeNumber *)stack->data)[(*height)++] = number;
    return true;
}

bool expand_node(Search *search, NodeNumber number, Cost h, Successor next[MAX_MOVES],
                 size_t *count) {
    Metrics *metrics = &search->answer.metrics;
    Node *node = node_numbered(search, number);
    if (metrics->expanded == search->max_expansions) {
        search_stop(search, metrics->expanded);
        return false;
    }
    search_observe(search,
                   (SearchEvent){node->g, h, node->cell, CELL_EXPANDED, node->from_goal, {0, 0}});
    *count = list_successors(search->graph, node->cell, node->from_goal ? BACKWARD : FORWARD, next);
    metrics->expanded++;
    metrics->generated += (int64_t)*count;
    metrics->reopened += node->expanded;
    node->expanded = true;
    return true;
}

bool trace_parents(Search *search, NodeNumber last) {
    for (NodeNumber at = last; at != NO_NODE; at = node_numbered(search, at)->parent) {
        if (!search_add_point(search, node_numbered(search, at)->cell)) {
            search_stop(search, -1);
            return false;
        }
    }
    return true;
}

void answer_with_node(Search *search, NodeNumber last) {
    if (trace_parents(search, last)) {
        search_reverse_path(search);
        search_answer_with_path(search);
    }
}
