// One 64-bit word per cell: an array on a dense graph, a hash table of the touched cells otherwise.
//
// A word is `top - g * 16`, plus the move that led to the cell and a flag. So the larger word is
// the cheaper route, and zero, the state of fresh memory, is a cell never seen. `top` rises from
// search to search by more than any g, which makes older words worthless without clearing them.
#ifndef PATHRACE_SEARCH_NODES_H
#define PATHRACE_SEARCH_NODES_H

#include "base/buffer.h"
#include "board/moves.h"

enum { NODE_MOVE = 7, NODE_FLAG = 8, NODE_SHIFT = 4 };

// Bounds g, so that it fits its word.
#define MAX_HASHED_EXPANSIONS (INT64_C(1) << 29)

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

static inline Cost node_cost(uint64_t top, uint64_t word) {
    return (top - node_rank(word)) >> NODE_SHIFT;
}

// A search's private copy of what it reads at every expansion. Stores to node words could alias
// the graph's fields, and the compiler would load those again each time.
typedef struct {
    const Graph *graph;
    Nodes *nodes;
    uint64_t *words;
    const uint8_t *legal;
    int64_t stride;
    Cell steps[MAX_MOVES];
} Terrain;

// Which moves a loop is compiled for. The grids' steps are known but for the stride.
typedef enum { MOVES_ANY, MOVES_GRID4, MOVES_GRID8 } MoveSet;

ALWAYS_INLINE Terrain terrain_of(const Graph *graph, Nodes *nodes) {
    Terrain terrain = {graph, nodes, nodes->words, graph->forward, graph->stride, {0}};
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        terrain.steps[move] = graph->steps[move];
    }
    return terrain;
}

ALWAYS_INLINE uint64_t *terrain_node(const Terrain *terrain, Cell cell, const bool dense) {
    return node_at(terrain->nodes, terrain->words, cell, dense);
}

ALWAYS_INLINE uint32_t terrain_moves(const Terrain *terrain, Cell cell, const bool dense) {
    return dense ? terrain->legal[cell] : moves_on_open_board(terrain->graph, cell);
}

// Asks for the words that expanding a cell of a dense graph will read.
ALWAYS_INLINE void terrain_prefetch(const Terrain *terrain, Cell cell, const MoveSet set) {
    __builtin_prefetch(terrain->words + cell);
    if (set != MOVES_ANY) {
        __builtin_prefetch(terrain->words + cell + terrain->stride);
        __builtin_prefetch(terrain->words + cell - terrain->stride);
    }
}

// The legal moves that land on a word below `first_four` or, for moves 4 to 7, below `last_four`.
// On a dense graph all neighbours are compared without a branch and masked afterwards.
ALWAYS_INLINE uint32_t terrain_below(const Terrain *terrain, Cell cell, uint32_t legal,
                                     uint64_t first_four, uint64_t last_four, const bool dense,
                                     const MoveSet set) {
    uint32_t below = 0;
    if (!dense) {
        while (legal) {
            const int32_t move = moves_take(&legal);
            const uint64_t word = *nodes_find(terrain->nodes, cell + terrain->steps[move]);
            below |= (uint32_t)(word < (move < 4 ? first_four : last_four)) << move;
        }
        return below;
    }
    const int64_t row = terrain->stride;
    const Cell grid_steps[] = {1, -1, row, -row, row + 1, 1 - row, row - 1, -row - 1};
    const uint64_t *word = terrain->words + cell;
#pragma GCC unroll 8
    for (int32_t move = set == MOVES_GRID4 ? 3 : 7; move >= 0; move--) {
        const Cell step = set == MOVES_ANY ? terrain->steps[move] : grid_steps[move];
        below = below + below + (word[step] < (move < 4 ? first_four : last_four));
    }
    return below & legal;
}

#endif
