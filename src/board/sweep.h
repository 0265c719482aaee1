// Exact distances between one cell and every other, on a dense graph whose moves are built.
#ifndef PATHRACE_BOARD_SWEEP_H
#define PATHRACE_BOARD_SWEEP_H

#include "board/graph.h"

// Dearer than any path on a dense graph, yet safe to add and subtract.
#define SWEEP_UNREACHED ((Cost)1 << 60)

typedef enum { SWEEP_FROM, SWEEP_TO } SweepDirection;

// Fills `cell_count` distances. False when memory runs out.
bool sweep(const Graph *graph, Cell cell, SweepDirection direction, Cost *distances);

#endif
