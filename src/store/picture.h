// A part of a board, small enough to keep and to draw, with paths on it. It is held as JSON.
#ifndef PATHRACE_STORE_PICTURE_H
#define PATHRACE_STORE_PICTURE_H

#include "board/graph.h"
#include "support/json.h"

typedef struct {
    Point low;
    Point high;
} Bounds;

// The part that is shown. One of its squares stands for `scale` × `scale` cells.
typedef struct {
    int64_t left;
    int64_t top;
    int64_t scale;
    int32_t columns;
    int32_t rows;
} Frame;

Bounds bounds_of_ends(Point start, Point goal);
void bounds_include(Bounds *bounds, Path path);
// The whole board if it has at most `most_side` cells a side, and otherwise the bounds and a
// margin.
Frame frame_around(const Shape *shape, Bounds bounds, int32_t most_side);
// The index of the cell's square, or -1 outside the frame.
int64_t frame_square(const Frame *frame, Point cell);

// One character per square, row by row: # or a dot. The caller may put the digits 0 to 9 on
// squares to shade them, and frees it.
char *frame_squares(const Frame *frame, const Board *board);

enum { COST_SHADES = 6 };

// On a board with costs it gets "costs" too, a character per square: a dot for a cost of 1, a to f
// for ever cheaper and A to F for ever dearer.
cJSON *picture_create(const Frame *frame, const char *squares, const Graph *graph, Point start,
                      Point goal);
// Under the key "path" or "optimal_path". A long path is thinned.
void picture_add_path(cJSON *picture, const char *key, Path path);

#endif
