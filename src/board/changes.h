// A board whose cells change. Its hash is that of the board as written, plus a term for each cell
// that now differs. It keeps a list of the latest cells that changed, for whoever has to catch up.
#ifndef PATHRACE_BOARD_CHANGES_H
#define PATHRACE_BOARD_CHANGES_H

#include "board/board.h"

// The cells from `low` to `high`, both included.
typedef struct {
    Point low;
    Point high;
} Bounds;

// Cells by their numbers, row by row. A cell may come more than once.
typedef struct {
    const uint32_t *cells;
    size_t count;
} ChangedCells;

// Refuses the plane, and an open board that is larger than any map.
bool check_can_change(const Shape *shape, Error *error);
// A copy with the same hash, which may change. NULL when memory runs out, here and below.
Board *board_copy_to_change(const Board *board);
// A copy that never changes, with the hash of its cells as they stand.
Board *board_as_it_stands(const Board *board);

// The changes lie on the board, which nobody else is reading. False, with nothing changed, when
// memory runs out.
bool board_change(Board *board, Changes changes);
// The cells that have changed since that revision, until the next change. False if that is too long
// ago; it never is if only one call of board_change came since.
bool board_changed_since(const Board *board, uint64_t revision, ChangedCells *changed);

// For board_release: frees the costs and the history.
void board_free_costs(Board *board);

static inline Point board_point(const Board *board, int64_t cell) {
    return (Point){(int32_t)(cell % board->shape.width), (int32_t)(cell / board->shape.width)};
}

static inline Bounds bounds_with(Bounds bounds, Point point) {
    return (Bounds){{LEAST(bounds.low.x, point.x), LEAST(bounds.low.y, point.y)},
                    {GREATEST(bounds.high.x, point.x), GREATEST(bounds.high.y, point.y)}};
}

static inline int64_t bounds_area(Bounds bounds) {
    return ((int64_t)bounds.high.x - bounds.low.x + 1) *
           ((int64_t)bounds.high.y - bounds.low.y + 1);
}

// The part of the board that lies within `reach` of the bounds, once they are moved by `shift`. It
// may be empty, with `low` beyond `high`.
static inline Bounds bounds_near(const Shape *shape, Bounds bounds, Point shift, int32_t reach) {
    return (Bounds){
        {GREATEST(bounds.low.x + shift.x - reach, 0), GREATEST(bounds.low.y + shift.y - reach, 0)},
        {LEAST(bounds.high.x + shift.x + reach, shape->width - 1),
         LEAST(bounds.high.y + shift.y + reach, shape->height - 1)}};
}

#endif
