// How a kernel reads a graph and its nodes.
#ifndef PATHRACE_SEARCH_PACKED_GRAPH_VIEW_H
#define PATHRACE_SEARCH_PACKED_GRAPH_VIEW_H

#include "search/packed/nodes.h"

// A search's private copy of what it reads at every expansion. Stores to node words could alias
// the graph's fields, and the compiler would load those again each time.
typedef struct {
    const Graph *graph;
    Nodes *nodes;
    uint64_t *words;
    const uint8_t *legal;
    int64_t stride;
    Cell steps[MAX_MOVES];
} GraphView;

// Which moves a loop is compiled for. The grids' steps are known but for the stride.
typedef enum { MOVES_ANY, MOVES_GRID4, MOVES_GRID8, MOVES_AXIAL } MoveSet;

ALWAYS_INLINE GraphView view_of(const Graph *graph, Nodes *nodes) {
    GraphView view = {graph, nodes, nodes->words, graph->forward, graph->stride, {0}};
    for (int32_t move = 0; move < MAX_MOVES; move++) {
        view.steps[move] = graph->steps[move];
    }
    return view;
}

ALWAYS_INLINE uint64_t *view_node(const GraphView *view, Cell cell, const bool dense) {
    return node_at(view->nodes, view->words, cell, dense);
}

ALWAYS_INLINE uint32_t view_moves(const GraphView *view, Cell cell, const bool dense) {
    return dense ? view->legal[cell] : moves_on_open_board(view->graph, cell);
}

ALWAYS_INLINE Cell view_step(const GraphView *view, int32_t move, const MoveSet set) {
    const int64_t row = view->stride;
    const Cell grid_steps[] = {1, -1, row, -row, row + 1, 1 - row, row - 1, -row - 1};
    return set == MOVES_ANY ? view->steps[move]
                            : grid_steps[move + (set == MOVES_AXIAL && move >= 4)];
}

// Asks for the words that expanding a cell of a dense graph will read.
ALWAYS_INLINE void view_prefetch(const GraphView *view, Cell cell, const MoveSet set) {
    __builtin_prefetch(view->words + cell);
    if (set != MOVES_ANY) {
        __builtin_prefetch(view->words + cell + view->stride);
        __builtin_prefetch(view->words + cell - view->stride);
    }
}

// The legal moves that land on a word below `first_four` or, for moves 4 to 7, below `last_four`.
// On a dense graph all neighbours are compared without a branch and masked afterwards.
ALWAYS_INLINE uint32_t view_below(const GraphView *view, Cell cell, uint32_t legal,
                                  uint64_t first_four, uint64_t last_four, const bool dense,
                                  const MoveSet set) {
    uint32_t below = 0;
    if (!dense) {
        while (legal) {
            const int32_t move = moves_take(&legal);
            const uint64_t word = *nodes_find(view->nodes, cell + view->steps[move]);
            below |= (uint32_t)(word < (move < 4 ? first_four : last_four)) << move;
        }
        return below;
    }
    const uint64_t *word = view->words + cell;
#pragma GCC unroll 8
    for (int32_t move = set == MOVES_GRID4 ? 3 : set == MOVES_AXIAL ? 5 : 7; move >= 0; move--) {
        const Cell step = view_step(view, move, set);
        below = below + below + (word[step] < (move < 4 ? first_four : last_four));
    }
    return below & legal;
}

#endif
