// The moves from a cell or into it, with their costs, straight from the rule's data. It is slow
// beside the move table, but serves any rule on any board.
#ifndef PATHRACE_BOARD_SUCCESSORS_H
#define PATHRACE_BOARD_SUCCESSORS_H

#include "board/graph.h"

typedef enum { FORWARD, BACKWARD } Direction;

typedef struct {
    Cost cost;
    Point at;
} Successor;

// In the rule's order; returns how many. BACKWARD lists the cells that can move to this one.
size_t list_successors(const Graph *graph, Point cell, Direction direction,
                       Successor successors[MAX_MOVES]);
// The move must be legal.
Cost move_cost(const Graph *graph, Point from, const Move *move);

#endif
