#include "judge/own_board.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t count_cells(const Board *board) {
    return (size_t)board->shape.width * (size_t)board->shape.height;
}

static void count_cost(Cheapest *row, double cost) {
    if (cost != 0 && cost <= row->cost) {
        *row = (Cheapest){cost, cost == row->cost ? row->cells + 1 : 1};
    }
}

static void survey_row(const OwnBoard *own, int32_t y) {
    const size_t width = (size_t)own->board->shape.width;
    own->rows[y] = (Cheapest){INFINITY, 0};
    for (size_t x = 0; x < width; x++) {
        count_cost(&own->rows[y], own->costs[(size_t)y * width + x]);
    }
}

static void find_cheapest(const OwnBoard *own) {
    Shape *shape = &own->board->shape;
    shape->costs.cheapest = INFINITY;
    for (int32_t y = 0; y < shape->height; y++) {
        shape->costs.cheapest = LEAST(shape->costs.cheapest, own->rows[y].cost);
    }
}

static bool is_priced(double cost) {
    return cost != 0 && cost != 1;
}

// `written` is NULL for a board that was plain.
static bool add_costs(OwnBoard *own, const double *written) {
    const Board *board = own->board;
    own->rows = calloc((size_t)board->shape.height, sizeof *own->rows);
    own->costs = own->rows ? calloc(count_cells(board), sizeof *own->costs) : NULL;
    if (!own->costs) {
        return false;
    }
    for (size_t cell = 0; cell < count_cells(board); cell++) {
        own->costs[cell] = board->walls[cell] ? 0 : written ? written[cell] : 1;
        own->priced_cells += is_priced(own->costs[cell]);
    }
    for (int32_t y = 0; y < board->shape.height; y++) {
        survey_row(own, y);
    }
    find_cheapest(own);
    return true;
}

void own_board_free(OwnBoard *own) {
    // The judge may still hold the board, and frees the costs with it.
    free(own->board && own->board->costs ? NULL : own->costs);
    free(own->rows);
    board_release(own->board);
    *own = (OwnBoard){0};
}

bool own_board_begin(OwnBoard *own, const Board *written) {
    own_board_free(own);
    own->board = board_create(written->shape.width, written->shape.height, NULL);
    if (!own->board || !written->walls) {
        return own->board != NULL;
    }
    own->board->walls = malloc(count_cells(written));
    if (!own->board->walls) {
        return false;
    }
    memcpy(own->board->walls, written->walls, count_cells(written));
    const bool good = !written->costs || add_costs(own, written->costs);
    own->board->costs = own->costs;
    return good;
}

static void price_row(OwnBoard *own, int32_t y, const Change *change) {
    Cheapest *row = &own->rows[y];
    const double earlier = row->cost;
    double *costs = own->costs + (size_t)y * (size_t)own->board->shape.width;
    for (int32_t x = change->low.x; x <= change->high.x; x++) {
        own->priced_cells += is_priced(change->cost) - is_priced(costs[x]);
        row->cells -= costs[x] == row->cost;
        costs[x] = change->cost;
        count_cost(row, change->cost);
    }
    if (row->cells == 0) {
        survey_row(own, y);
    }
    if (row->cost != earlier) {
        find_cheapest(own);
    }
}

static bool paint(OwnBoard *own, const Change *change) {
    const Board *board = own->board;
    if (!own->costs && is_priced(change->cost) && !add_costs(own, NULL)) {
        return false;
    }
    for (int32_t y = change->low.y; y <= change->high.y; y++) {
        memset(board->walls + (size_t)y * (size_t)board->shape.width + change->low.x,
               change->cost == 0, (size_t)(change->high.x - change->low.x) + 1);
        if (own->costs) {
            price_row(own, y, change);
        }
    }
    return true;
}

bool own_board_change(OwnBoard *own, Judge *judge, Changes changes) {
    Board *board = own->board;
    if (changes.count == 0) {
        return true;
    }
    const bool was_open = !board->walls;
    const double *earlier_costs = board->costs;
    board->walls = was_open ? calloc(count_cells(board), 1) : board->walls;
    bool good = board->walls != NULL;
    for (size_t i = 0; good && i < changes.count; i++) {
        good = paint(own, &changes.items[i]);
    }

    board->costs = own->priced_cells > 0 ? own->costs : NULL;
    if (judge->board != board) {
        return good;
    }
    if (board->costs != earlier_costs) {
        const RuleName rule = judge->reading.name;
        reading_init(&judge->reading, board, &rule);
    }
    judge->reference_is_bound &= !was_open && !judge->reading.definition->is_any_angle;
    for (size_t i = 0; judge->reference_is_bound && i < changes.count; i++) {
        reference_forget(&judge->reference, changes.items[i].low, changes.items[i].high);
    }
    return good;
}
