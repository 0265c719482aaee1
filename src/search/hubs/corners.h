// The cells at the corners of walls, and which of them a cell reaches directly.
//
// Two cells reach each other directly if every route of their octile distance is free, and has no
// other corner on it. Some shortest path between any two cells is made of such legs.
#ifndef PATHRACE_SEARCH_HUBS_CORNERS_H
#define PATHRACE_SEARCH_HUBS_CORNERS_H

#include "board/graph.h"

// The ratio of these is a convergent of √2. It orders two sums rightly if they differ by fewer
// diagonals than the first, and a label's cost fits in half a word.
enum { HUB_STEP = 33461, HUB_DIAGONAL = 47321 };

#define NO_CORNER UINT32_MAX

typedef struct {
    int16_t x;
    int16_t y;
} Spot;

typedef struct {
    const Graph *graph;
    uint32_t count;
    Spot *spots;
    uint32_t *numbers; // for each cell, or NO_CORNER
    // For each cell and straight move: twice the steps that it can go, and 1 more if a corner ends
    // them.
    uint16_t (*clearances)[4];
} Corners;

typedef struct {
    uint32_t corner;
    uint32_t cost;
} Leg;

typedef struct {
    uint32_t count; // of legs
    int32_t reach;  // no cell that is reached directly is more steps away
    int64_t work;   // the cells that it took to find that
} Surroundings;

uint32_t corners_count(const Graph *graph);
size_t corners_bytes(const Graph *graph, uint32_t count);
// False when memory runs out. Free them even so.
bool corners_find(Corners *corners, const Graph *graph, uint32_t count);
void corners_free(Corners *corners);

// The most legs that one cell can have.
size_t most_legs(const Graph *graph);
Surroundings corners_around(const Corners *corners, Point from, Leg *legs);

#endif
