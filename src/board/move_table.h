// The legal moves from a cell, one bit each, in the rule's order.
#ifndef PATHRACE_BOARD_MOVE_TABLE_H
#define PATHRACE_BOARD_MOVE_TABLE_H

#include "board/graph.h"

// Fills a dense graph's `forward` and `backward`.
extern const TableKind move_table;

// For an open board too large for that table.
uint32_t moves_on_open_board(const Graph *graph, Cell cell);

extern const uint8_t move_counts[256];

// Removes the first move from a set and returns it.
static inline int32_t moves_take(uint32_t *moves) {
    const int32_t move = __builtin_ctz(*moves);
    *moves &= *moves - 1;
    return move;
}

#endif
