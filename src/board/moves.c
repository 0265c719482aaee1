#include "board/moves.h"

#include <stdlib.h>
#include <string.h>

// A portable build has no instruction that counts bits.
#define COUNTS_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define COUNTS_4(n) COUNTS_2(n), COUNTS_2((n) + 1), COUNTS_2((n) + 1), COUNTS_2((n) + 2)
#define COUNTS_6(n) COUNTS_4(n), COUNTS_4((n) + 1), COUNTS_4((n) + 1), COUNTS_4((n) + 2)
const uint8_t move_counts[256] = {COUNTS_6(0), COUNTS_6(1), COUNTS_6(1), COUNTS_6(2)};

// The move is barred where both of these cells are walls. Offsets are from the cell left.
typedef struct {
    Point first;
    Point second;
} Barrier;

static size_t list_barriers(const Rule *rule, Point move, bool backward, Barrier barriers[4]) {
    const Point here = {0, 0};
    const Point across = {move.x, 0};
    const Point down = {0, move.y};
    size_t count = 0;
    barriers[count++] = (Barrier){here, here};
    barriers[count++] = (Barrier){move, move};
    if (rule->is.needs == NEEDS_ONE_SIDE) {
        barriers[count++] = (Barrier){across, down};
    } else if (rule->is.needs == NEEDS_BOTH_SIDES) {
        barriers[count++] = (Barrier){across, across};
        barriers[count++] = (Barrier){down, down};
    } else if (rule->is.needs == NEEDS_LEG) {
        Point leg = {move.x / 2, move.y / 2};
        leg = backward ? (Point){move.x - leg.x, move.y - leg.y} : leg;
        barriers[count++] = (Barrier){leg, leg};
    }
    return count;
}

// One pass over a row per move and barrier, in loops that the compiler turns into vector code.
static void fill_row(const Graph *graph, int32_t y, bool backward, uint8_t *restrict row) {
    const Board *board = graph->board;
    const int64_t width = board->shape.width;
    for (int32_t index = 0; index < graph->rule.move_count; index++) {
        const Point move = graph->rule.moves[index];
        if (y + move.y < 0 || y + move.y >= board->shape.height) {
            continue;
        }
        const int64_t from = GREATEST(0, -move.x);
        const int64_t to = LEAST(width, width - move.x);
        const uint8_t bit = (uint8_t)(1U << index);
        for (int64_t x = from; x < to; x++) {
            row[x] |= bit;
        }
        Barrier barriers[4];
        const size_t count =
            board->walls ? list_barriers(&graph->rule, move, backward, barriers) : 0;
        const uint8_t *walls = board->walls;
        for (size_t i = 0; i < count; i++) {
            const int64_t first = (y + barriers[i].first.y) * width + barriers[i].first.x;
            const int64_t second = (y + barriers[i].second.y) * width + barriers[i].second.x;
            for (int64_t x = from; x < to; x++) {
                row[x] &= (uint8_t) ~(-(walls[first + x] & walls[second + x]) & bit);
            }
        }
    }
}

static size_t measure(const Graph *graph) {
    return graph->cell_count * (rule_is_reversible(&graph->rule) ? 1 : 2);
}

static bool build(const Graph *graph, Table *table) {
    uint8_t *forward = table->data;
    for (int32_t y = 0; graph->dense && y < graph->board->shape.height; y++) {
        fill_row(graph, y, false, forward + y * graph->stride);
        if (!rule_is_reversible(&graph->rule)) {
            fill_row(graph, y, true, forward + graph->cell_count + y * graph->stride);
        }
    }
    return true;
}

const TableKind move_table = {.name = "moves", .measure = measure, .build = build};

uint32_t moves_on_open_board(const Graph *graph, Cell cell) {
    const Point from = graph_point(graph, cell);
    uint32_t moves = 0;
    for (int32_t index = 0; index < graph->rule.move_count; index++) {
        const Point move = graph->rule.moves[index];
        moves |= (uint32_t)shape_contains(&graph->board->shape, (int64_t)from.x + move.x,
                                          (int64_t)from.y + move.y)
                 << index;
    }
    return moves;
}
