#include "search/packed/nodes.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SLOT_COUNT = 256 };

static bool allocate_pages(Nodes *nodes, size_t bytes) {
    pages_free(nodes->pages, nodes->page_bytes);
    nodes->pages = pages_allocate_touched(bytes);
    nodes->page_bytes = nodes->pages ? bytes : 0;
    nodes->highest = 0;
    return nodes->pages != NULL;
}

bool nodes_prepare(Nodes *nodes, const Graph *graph, Budget *budget) {
    if (!graph->dense) {
        return true;
    }
    const size_t bytes = (graph->cell_count + 2 * graph->margin) * sizeof(uint64_t);
    const bool fits =
        bytes <= nodes->page_bytes && nodes->page_bytes <= 2 * bytes + MOST_TOUCHED_BYTES;
    return budget_charge(budget, bytes) && (fits || allocate_pages(nodes, bytes));
}

static bool reset_dense(Nodes *nodes, const Graph *graph) {
    // No route that a search keeps visits a cell twice. Where g would not fit, only the kernels
    // that keep none can run.
    const uint64_t span = (graph->traits & TRAIT_SMALL_WEIGHTS ? (uint64_t)graph->dearest_path : 2)
                          << NODE_SHIFT;
    if (nodes->highest > UINT64_MAX - 2 * span && !allocate_pages(nodes, nodes->page_bytes)) {
        return false;
    }
    nodes->floor = nodes->highest | NODE_MOVE | NODE_FLAG;
    nodes->top = nodes->highest + span;
    nodes->highest = nodes->top;
    nodes->words = nodes->pages + graph->margin;
    return true;
}

static bool reset_hashed(Nodes *nodes, Budget *budget) {
    if (nodes->slot_count == FIRST_SLOT_COUNT) {
        memset(nodes->slots, 0, FIRST_SLOT_COUNT * sizeof(NodeSlot));
    } else {
        free(nodes->slots);
        nodes->slots = calloc(FIRST_SLOT_COUNT, sizeof(NodeSlot));
        nodes->slot_count = nodes->slots ? FIRST_SLOT_COUNT : 0;
    }
    nodes->slots_taken = 0;
    nodes->floor = NODE_MOVE | NODE_FLAG;
    nodes->top = UINT64_C(1) << 63;
    return nodes->slots && budget_charge(budget, FIRST_SLOT_COUNT * sizeof(NodeSlot));
}

bool nodes_reset(Nodes *nodes, const Graph *graph, Budget *budget) {
    return graph->dense ? reset_dense(nodes, graph) : reset_hashed(nodes, budget);
}

// A cell's first look-up takes its slot, with a word that still says "never seen".
uint64_t *nodes_find(Nodes *nodes, Cell cell) {
    const uint64_t spread = (uint64_t)cell * 0x9e3779b97f4a7c15U;
    const size_t mask = nodes->slot_count - 1;
    size_t index = (size_t)((spread ^ spread >> 32) * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (nodes->slots[index].word != 0 && nodes->slots[index].cell != cell) {
        index = (index + 1) & mask;
    }
    if (nodes->slots[index].word == 0) {
        nodes->slots[index] = (NodeSlot){cell, 1};
        nodes->slots_taken++;
    }
    return &nodes->slots[index].word;
}

bool nodes_grow(Nodes *nodes, Budget *budget) {
    const size_t old_count = nodes->slot_count;
    NodeSlot *old = nodes->slots;
    NodeSlot *slots = budget_charge(budget, 2 * old_count * sizeof *old)
                          ? calloc(2 * old_count, sizeof *old)
                          : NULL;
    if (!slots) {
        return false;
    }
    nodes->slots = slots;
    nodes->slot_count = 2 * old_count;
    nodes->slots_taken = 0;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].word != 0) {
            *nodes_find(nodes, old[i].cell) = old[i].word;
        }
    }
    free(old);
    budget->used -= old_count * sizeof(NodeSlot);
    return true;
}

void nodes_free(Nodes *nodes) {
    pages_free(nodes->pages, nodes->page_bytes);
    free(nodes->slots);
    *nodes = (Nodes){0};
}
