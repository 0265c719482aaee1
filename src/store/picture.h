// A part of a board, small enough to keep and to draw, with paths on it. It is held as JSON.
#ifndef PATHRACE_STORE_PICTURE_H
#define PATHRACE_STORE_PICTURE_H

#include "app/json.h"
#include "app/notation.h"
#include "board/changes.h"
#include "board/graph.h"

// The part that is shown. One of its squares stands for `scale` × `scale` cells.
typedef struct {
    int64_t left;
    int64_t top;
    int64_t scale;
    int32_t columns;
    int32_t rows;
} Frame;

enum { CLOSE_UP_SIDE = 48, COST_SHADES = 6, MIXED_SHADES = 4 };

Bounds bounds_of_ends(Point start, Point goal);
void bounds_include(Bounds *bounds, Path path);
// Whether a frame of CLOSE_UP_SIDE squares a side shows them cell by cell.
bool bounds_fit_close_up(Bounds bounds);

// Each frame has at most `most_side` squares a side. This one is the bounds and a margin.
Frame frame_close_to(const Shape *shape, Bounds bounds, int32_t most_side);
Frame frame_of_board(const Shape *shape, int32_t most_side);
// The whole board if it fits cell by cell, and otherwise close to the bounds.
Frame frame_around(const Shape *shape, Bounds bounds, int32_t most_side);
// The same, but close to the bounds wherever they would be a small part of the board.
Frame frame_filled_by(const Shape *shape, Bounds bounds, int32_t most_side);
bool frame_holds_board(const Frame *frame, const Shape *shape);
// The index of the cell's square, or -1 outside the frame.
int64_t frame_square(const Frame *frame, Point cell);

// One character per square, row by row: # where all its cells are walls, or else a dot. The caller
// may put the digits 0 to 9 on squares to shade them, and frees it.
char *frame_squares(const Frame *frame, const Board *board);

// The shades of cost, from the cheapest to the dearest, on a scale of ratios. The dot is exactly 1.
#define COST_MARKS "fedcba.ABCDEF"

// The costs that each shade has stood for. Start with zeroes.
typedef struct {
    CostRange ranges[sizeof COST_MARKS - 1];
} CostShades;

// Gives the cell's mark, which for a wall is the dot.
char cost_shades_take(CostShades *shades, const Board *board, int64_t x, int64_t y);
// Under the key "cost_ranges".
void picture_set_cost_ranges(cJSON *picture, const CostShades *shades);
// False if no square has that mark.
bool picture_cost_range(const cJSON *picture, char mark, CostRange *range);

// On a board with costs it gets "costs", with a shade for each square. Where a square stands for
// many cells of a map it gets "mixed": a digit for the share of walls in those that have both.
cJSON *picture_create(const Frame *frame, const char *squares, const Graph *graph, Point start,
                      Point goal);
// Under the key "path" or "optimal_path". A null stands for a stretch outside the frame.
void picture_add_path(cJSON *picture, const Frame *frame, const char *key, Path path);
// Under the key "changed": an x for each square that has a changed cell.
void picture_add_changes(cJSON *picture, const Frame *frame, Changes changes);
// How its captions name cells. Its own coordinates always count from 0.
void picture_set_notation(cJSON *picture, Notation notation);
Notation picture_notation(const cJSON *picture);
// Whether each of a leaper's landings can be told from the next.
static inline bool picture_shows_leaps(const cJSON *picture) {
    return json_flag(picture, "leaps") && json_number(picture, "scale") <= 1;
}
// Marks the part that another picture shows.
void picture_add_window(cJSON *picture, const Frame *window);

#endif
