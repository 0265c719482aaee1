// One 64-bit word per cell: an array on a dense graph, a hash table of the touched cells otherwise.
//
// A word is `top - g * 16`, plus the move that led to the cell and a flag. So the larger word is
// the cheaper route, and zero, the state of fresh memory, is a cell never seen. `top` rises from
// search to search by more than any g, which makes older words worthless without clearing them.
#ifndef PATHRACE_SEARCH_PACKED_NODES_H
#define PATHRACE_SEARCH_PACKED_NODES_H

#include "base/buffer.h"
#include "board/move_table.h"

enum { NODE_MOVE = 7, NODE_FLAG = 8, NODE_SHIFT = 4 };

typedef struct {
    Cell cell;
    uint64_t word; // 0 in an empty slot
} NodeSlot;

typedef struct {
    uint64_t top;   // the word of g = 0
    uint64_t floor; // words up to this one belong to earlier searches
    uint64_t *words;
    uint64_t *pages; // `words` with a margin, so that illegal neighbours can be read too
    size_t page_bytes;
    uint64_t highest; // no word in `pages` is above this
    NodeSlot *slots;
    size_t slot_count; // a power of two
    size_t slots_taken;
} Nodes;

// Allocates ahead of the timed search. False past the budget or when memory runs out.
bool nodes_prepare(Nodes *nodes, const Graph *graph, Budget *budget);
// Forgets the last search.
bool nodes_reset(Nodes *nodes, const Graph *graph, Budget *budget);
bool nodes_grow(Nodes *nodes, Budget *budget);
void nodes_free(Nodes *nodes);
uint64_t *nodes_find(Nodes *nodes, Cell cell);

// The loops take `dense` as a constant, so that each keeps only one side of these branches.

ALWAYS_INLINE uint64_t *node_at(Nodes *nodes, uint64_t *words, Cell cell, const bool dense) {
    return dense ? &words[cell] : nodes_find(nodes, cell);
}

// Call before each expansion; pointers to words do not survive it.
ALWAYS_INLINE bool nodes_make_room(Nodes *nodes, Budget *budget, const bool dense) {
    return dense || nodes->slots_taken < nodes->slot_count / 4 * 3 || nodes_grow(nodes, budget);
}

static inline uint64_t node_rank(uint64_t word) {
    return word & ~(uint64_t)(NODE_MOVE | NODE_FLAG);
}

static inline uint64_t node_cost(uint64_t top, uint64_t word) {
    return (top - node_rank(word)) >> NODE_SHIFT;
}

#endif
