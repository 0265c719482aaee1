#include "board/changes.h"

#include <stdlib.h>

#include "base/hash.h"
#include "board/cost_extremes.h"

enum { MOST_OLD_CELLS = 1 << 15 };

struct BoardHistory {
    uint32_t *cells; // the latest that changed, oldest first
    size_t count;
    size_t capacity;
    // Once any cell has had a cost, these outlast the times at which the board is plain again.
    double *costs;
    CostExtremes extremes;
    double total;
};

bool check_can_change(const Shape *shape, Error *error) {
    if (shape_is_plane(shape)) {
        return FAIL_INPUT(error, "the plane takes no changes; give the board a size");
    }
    return GREATEST(shape->width, shape->height) <= MAX_MAP_SIDE ||
           FAIL_INPUT(error,
                      "a board that changes is limited to %d cells a side, and this one is %dx%d",
                      MAX_MAP_SIDE, shape->width, shape->height);
}

void board_free_costs(Board *board) {
    BoardHistory *history = board->history;
    free(history && history->costs ? history->costs : board->costs);
    if (history) {
        free(history->cells);
        cost_extremes_free(&history->extremes);
        free(history);
    }
}

// False when memory runs out.
static bool copy_cells(const Board *board, uint8_t **walls, double **costs) {
    const size_t area = (size_t)shape_area(&board->shape);
    *walls = calloc(area, 1);
    *costs = board->costs ? malloc(area * sizeof **costs) : NULL;
    if (!*walls || (board->costs && !*costs)) {
        free(*walls);
        free(*costs);
        return false;
    }
    if (board->walls) {
        memcpy(*walls, board->walls, area);
    }
    if (board->costs) {
        memcpy(*costs, board->costs, area * sizeof **costs);
    }
    return true;
}

static bool keep_costs(Board *board) {
    BoardHistory *history = board->history;
    const size_t area = (size_t)shape_area(&board->shape);
    double *costs = board->costs ? board->costs : malloc(area * sizeof *costs);
    double total = board->shape.costs.total;
    for (size_t cell = 0; costs && !board->costs && cell < area; cell++) {
        costs[cell] = !board->walls[cell];
        total += costs[cell];
    }
    if (!costs || !cost_extremes_init(&history->extremes, costs, area)) {
        free(board->costs ? NULL : costs);
        return false;
    }
    history->costs = costs;
    history->total = total;
    return true;
}

static bool make_changeable(Board *board, bool needs_costs) {
    board->walls = board->walls ? board->walls : calloc((size_t)shape_area(&board->shape), 1);
    board->shape.mapped = board->walls != NULL;
    board->history = board->history ? board->history : calloc(1, sizeof *board->history);
    return board->walls && board->history &&
           (board->history->costs || !(needs_costs || board->costs) || keep_costs(board));
}

Board *board_copy_to_change(const Board *board) {
    Board *copy = board_create(board->shape.width, board->shape.height, NULL);
    uint8_t *walls = NULL;
    double *costs = NULL;
    if (copy && copy_cells(board, &walls, &costs)) {
        copy->shape = board->shape;
        copy->walls = walls;
        copy->costs = costs;
        if (make_changeable(copy, false)) {
            return copy;
        }
    }
    board_release(copy);
    return NULL;
}

Board *board_as_it_stands(const Board *board) {
    const Shape *shape = &board->shape;
    uint8_t *walls = NULL;
    double *costs = NULL;
    if (shape_is_open(shape)) {
        return board_create(shape->width, shape->height, NULL);
    }
    return copy_cells(board, &walls, &costs)
               ? board_create_with_costs(shape->width, shape->height, walls, costs)
               : NULL;
}

static bool make_room(BoardHistory *history, size_t more) {
    if (history->count > 2 * (size_t)MOST_OLD_CELLS) {
        memmove(history->cells, history->cells + history->count - MOST_OLD_CELLS,
                MOST_OLD_CELLS * sizeof *history->cells);
        history->count = MOST_OLD_CELLS;
    }
    if (history->count + more > history->capacity) {
        const size_t capacity = 2 * history->count + more;
        uint32_t *cells = realloc(history->cells, capacity * sizeof *cells);
        if (!cells) {
            return false;
        }
        history->cells = cells;
        history->capacity = capacity;
    }
    return true;
}

// Board names in users' baselines are made with this.
static uint64_t hash_of_cell(int64_t cell, double cost) {
    uint64_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return hash_mix(hash_mix(0, (uint64_t)cell), bits);
}

static void change_cell(Board *board, int64_t cell, double cost) {
    BoardHistory *history = board->history;
    const double before = history->costs ? history->costs[cell] : !board->walls[cell];
    if (before == cost) {
        return;
    }
    board->walls[cell] = cost == 0;
    board->shape.hash += hash_of_cell(cell, cost) - hash_of_cell(cell, before);
    board->revision++;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): make_room was asked for this cell
    history->cells[history->count++] = (uint32_t)cell;
    if (history->costs) {
        history->costs[cell] = cost;
        history->total += cost - before;
    }
}

// A board whose free cells all cost 1 is a plain one, however it came to be so.
static void renew_cost_range(Board *board, ChangedCells changed) {
    BoardHistory *history = board->history;
    cost_extremes_renew(&history->extremes, history->costs, changed.cells, changed.count);
    const Extremes all = cost_extremes_of_all(&history->extremes);
    const bool is_plain = all.dearest == 0 || (all.cheapest == 1 && all.dearest == 1);
    board->costs = is_plain ? NULL : history->costs;
    const CostRange none = {0};
    const CostRange range = {all.cheapest, all.dearest, GREATEST(history->total, all.dearest)};
    board->shape.costs = is_plain ? none : range;
}

bool board_change(Board *board, Changes changes) {
    const Change *end = changes.count > 0 ? changes.items + changes.count : changes.items;
    size_t cells = 0;
    bool has_costs = false;
    for (const Change *each = changes.items; each != end; each++) {
        cells += (size_t)bounds_area((Bounds){each->low, each->high});
        has_costs |= each->cost != 0 && each->cost != 1;
    }
    if (!make_changeable(board, has_costs) || !make_room(board->history, cells)) {
        return false;
    }
    const uint64_t before = board->revision;
    for (const Change *each = changes.items; each != end; each++) {
        for (int64_t y = each->low.y; y <= each->high.y; y++) {
            for (int64_t x = each->low.x; x <= each->high.x; x++) {
                change_cell(board, y * board->shape.width + x, each->cost);
            }
        }
    }
    ChangedCells changed;
    if (board->history->costs && board_changed_since(board, before, &changed)) {
        renew_cost_range(board, changed);
    }
    return true;
}

bool board_changed_since(const Board *board, uint64_t revision, ChangedCells *changed) {
    const uint64_t count = board->revision - revision;
    const bool is_known = count == 0 || count <= board->history->count;
    *changed =
        is_known && count > 0
            ? (ChangedCells){board->history->cells + board->history->count - count, (size_t)count}
            : (ChangedCells){0};
    return is_known;
}
