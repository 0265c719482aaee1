/* What can be seen from where, as the solvers find it. A HalfPoint is in half cells from the
   board's top left, so that both centres and corners are whole. */
#ifndef PATHRACE_SEARCH_ANY_ANGLE_SIGHT_H
#define PATHRACE_SEARCH_ANY_ANGLE_SIGHT_H

#include <math.h>

#include "base/buffer.h"
#include "board/graph.h"
#include <stdlib.h>

typedef Point HalfPoint;

// A wall's outward corner. Where two walls meet and a path may squeeze between, each has one.
typedef struct {
    uint16_t x; // in half cells
    uint16_t y;
    int8_t wall_x; // which way its wall lies: 1 or -1
    int8_t wall_y;
} OuterCorner;

// The board, with a border of walls.
typedef struct {
    int32_t width;
    int32_t height;
    bool squeezes;
    bool ends_on_corners;
    Buffer runs; // int16_t: where a free cell's run ends; for a wall, minus where the next begins
    Buffer
        first_corner; // uint32_t for each vertex: how many corners come before it in reading order
    Buffer corners;
    uint32_t corner_count;
} Sight;

// Both are false past the budget.
bool sight_build(Sight *sight, const Graph *graph, Budget *budget);
bool sight_find_corners(Sight *sight, Budget *budget);
void sight_free(Sight *sight);

static inline const int16_t *sight_row(const Sight *sight, int32_t y) {
    return (const int16_t *)sight->runs.data + (ptrdiff_t)(y + 1) * (sight->width + 2) + 1;
}

// From one cell off the board on each side.
static inline bool sight_is_free(const Sight *sight, int32_t x, int32_t y) {
    return sight_row(sight, y)[x] > 0;
}

static inline HalfPoint sight_point_of(const Sight *sight, Point cell) {
    return (HalfPoint){2 * cell.x + !sight->ends_on_corners, 2 * cell.y + !sight->ends_on_corners};
}

static inline const OuterCorner *sight_corner(const Sight *sight, uint32_t number) {
    return (const OuterCorner *)sight->corners.data + number;
}

static inline HalfPoint corner_point(const OuterCorner *corner) {
    return (HalfPoint){corner->x, corner->y};
}

// In cells.
static inline double length_between(HalfPoint from, HalfPoint to) {
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    return 0.5 * sqrt(dx * dx + dy * dy);
}

// Between two cells' points, each of which is on its own cell's side of any walls that meet there.
bool sight_is_clear(const Sight *sight, HalfPoint from, HalfPoint to);

// A way round a corner: twice its number, plus 1 if it leaves along the wall's upright side or
// beyond, and not along its level side.
typedef uint32_t Turn;

static inline uint32_t corner_of_turn(Turn turn) {
    return turn / 2;
}

// How far a line leans to the wall on the side by which the turn leaves, from 0 to 1. A path is
// taut if it leaves leaning at least as far as it came. Equal directions give equal values.
static inline float lean_of(Turn turn, int32_t dx, int32_t dy) {
    return (float)abs(turn & 1 ? dy : dx) / (float)(abs(dx) + abs(dy));
}

// Start with zeroes.
typedef struct {
    Buffer cones;
    Buffer turns;
    size_t count;
} Scan;

// Each lists the turns that a straight way from there could take, and is false past the budget. A
// corner that shows only along a ray that grazes another may be left out, as the other sees it.
bool scan_from_end(Scan *scan, const Sight *sight, HalfPoint end, Budget *budget);
// Of the way out of the turn.
bool scan_from_turn(Scan *scan, const Sight *sight, Turn turn, Budget *budget);
void scan_free(Scan *scan);

#endif
