// A board: its size, its walls and what its cells cost. It is shared by reference count, and never
// changes once it is shared; changes.h is for a copy that has one owner.
#ifndef PATHRACE_BOARD_BOARD_H
#define PATHRACE_BOARD_BOARD_H

#include "base/error.h"

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_MAP_SIDE = 16384,
    MAX_OPEN_SIDE = 1000000000, // also bounds starts and goals on the plane
    PLANE_EDGE = 2000000000,    // a path on the plane may stray this far
    MAX_DENSE_OPEN_CELLS = 1 << 24,
    BOARD_NAME_SIZE = 48
};

typedef struct {
    int32_t x;
    int32_t y;
} Point;

#define LEAST_CELL_COST 0.001
#define MOST_CELL_COST 1e6

// Over the free cells. All zero on a plain board, whose free cells all cost 1.
typedef struct {
    double cheapest;
    double dearest;
    double total;
} CostRange;

// All that identifies a board, without its cells.
typedef struct {
    int32_t width; // 0 on the plane, as is the height
    int32_t height;
    bool mapped;   // has cells of its own, which may be walls
    uint64_t hash; // of those cells and their costs
    CostRange costs;
} Shape;

typedef struct BoardHistory BoardHistory;

typedef struct {
    Shape shape;
    uint8_t *walls;        // row by row, 1 for a wall; NULL on an open board
    double *costs;         // likewise, 0 for a wall; NULL on a plain board
    BoardHistory *history; // NULL unless it may change
    uint64_t revision;     // how many times a cell has changed
    atomic_size_t references;
} Board;

// Gives every cell of a block one cost.
typedef struct {
    Point low;
    Point high;  // included
    double cost; // 0 for a wall
} Change;

// A view of changes that someone else owns, to be made in order.
typedef struct {
    const Change *items;
    size_t count;
} Changes;

static inline bool point_equal(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool shape_equal(const Shape *a, const Shape *b) {
    return a->width == b->width && a->height == b->height && a->mapped == b->mapped &&
           a->hash == b->hash;
}

static inline bool shape_is_plane(const Shape *shape) {
    return shape->width == 0;
}

static inline bool shape_has_costs(const Shape *shape) {
    return shape->costs.dearest > 0;
}

static inline double shape_cheapest(const Shape *shape) {
    return shape_has_costs(shape) ? shape->costs.cheapest : 1;
}

static inline int64_t shape_area(const Shape *shape) {
    return shape_is_plane(shape) ? INT64_MAX : (int64_t)shape->width * shape->height;
}

// Whether there is room to keep something for every cell, and time to search them all.
static inline bool shape_is_dense(const Shape *shape) {
    return shape->mapped || shape_area(shape) <= MAX_DENSE_OPEN_CELLS;
}

static inline bool shape_contains(const Shape *shape, int64_t x, int64_t y) {
    if (shape_is_plane(shape)) {
        return x >= -PLANE_EDGE && x <= PLANE_EDGE && y >= -PLANE_EDGE && y <= PLANE_EDGE;
    }
    return x >= 0 && x < shape->width && y >= 0 && y < shape->height;
}

// Whether a case may start or end here.
static inline bool shape_admits(const Shape *shape, int64_t x, int64_t y) {
    const bool near =
        x >= -MAX_OPEN_SIDE && x <= MAX_OPEN_SIDE && y >= -MAX_OPEN_SIDE && y <= MAX_OPEN_SIDE;
    return near && shape_contains(shape, x, y);
}

// False for a wall and for anything off the board.
static inline bool board_is_free(const Board *board, int64_t x, int64_t y) {
    return shape_contains(&board->shape, x, y) &&
           !(board->walls && board->walls[y * board->shape.width + x]);
}

static inline bool board_ends_are_free(const Board *board, Point start, Point goal) {
    return board_is_free(board, start.x, start.y) && board_is_free(board, goal.x, goal.y);
}

// Of a free cell.
static inline double board_cost(const Board *board, int64_t x, int64_t y) {
    return board->costs ? board->costs[y * board->shape.width + x] : 1;
}

// Of the cell with that number, counted row by row: 0 for a wall.
static inline double board_cell(const Board *board, int64_t cell) {
    return board->costs ? board->costs[cell] : !(board->walls && board->walls[cell]);
}

// An open board that may change has cells, but no hash while none of them differs.
static inline bool shape_is_open(const Shape *shape) {
    return !shape->mapped || shape->hash == 0;
}

// Refuses a cost that no free cell may have.
bool check_cell_cost(double cost, Error *error);

// "WxH", "inf" or "WxH:HASH".
void shape_name(const Shape *shape, char name[BOARD_NAME_SIZE]);

// Takes over `walls`, which is from malloc or NULL for an open board, even when it fails.
// NULL when memory runs out.
Board *board_create(int32_t width, int32_t height, uint8_t *walls);
// The same for a map with costs, which it takes over too; they may be NULL. What they say of walls
// is ignored, and if every free cell costs 1 the board is a plain one.
Board *board_create_with_costs(int32_t width, int32_t height, uint8_t *walls, double *costs);
Board *board_retain(Board *board);
void board_release(Board *board);

#endif
