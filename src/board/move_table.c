#include "board/move_table.h"

#include <stdlib.h>
#include <string.h>

// A portable build has no instruction that counts bits.
#define COUNTS_2(n) (n), (n) + 1, (n) + 1, (n) + 2
#define COUNTS_4(n) COUNTS_2(n), COUNTS_2((n) + 1), COUNTS_2((n) + 1), COUNTS_2((n) + 2)
#define COUNTS_6(n) COUNTS_4(n), COUNTS_4((n) + 1), COUNTS_4((n) + 1), COUNTS_4((n) + 2)
const uint8_t move_counts[256] = {COUNTS_6(0), COUNTS_6(1), COUNTS_6(1), COUNTS_6(2)};

// Clears the bit along a row wherever the walls at both offsets are set.
static void bar(const Board *board, int32_t y, Barrier barrier, const int64_t span[2], uint8_t bit,
                uint8_t *restrict row) {
    const uint8_t *walls = board->walls;
    const int64_t width = board->shape.width;
    const int64_t first = (y + barrier.first.y) * width + barrier.first.x;
    const int64_t second = (y + barrier.second.y) * width + barrier.second.x;
    for (int64_t x = span[0], end = span[1]; x < end; x++) {
        row[x] &= (uint8_t) ~(-(walls[first + x] & walls[second + x]) & bit);
    }
}

static Point shifted(Point point, Point by) {
    return (Point){point.x + by.x, point.y + by.y};
}

// One pass over a row per move and barrier, in loops that the compiler turns into vector code.
static void fill_row(const Graph *graph, int32_t y, Bounds part, bool backward,
                     uint8_t *restrict row) {
    const Board *board = graph->board;
    const Rule *rule = &graph->rule;
    const int64_t width = board->shape.width;
    for (int32_t index = 0; index < rule->move_count; index++) {
        const Point offset = rule->moves[index].offset;
        if (y + offset.y < 0 || y + offset.y >= board->shape.height) {
            continue;
        }
        // Backwards, the move that is made is the opposite one, from the neighbour.
        const Point from = backward ? offset : (Point){0, 0};
        const int32_t made = backward ? rule_find_move(rule, (Point){-from.x, -from.y}) : index;
        const int64_t span[] = {GREATEST(part.low.x, -offset.x),
                                LEAST(part.high.x + 1, width - offset.x)};
        const uint8_t bit = (uint8_t)(1U << index);
        const uint8_t at_even = rule_moves_from(rule, from.x, y + from.y) >> made & 1 ? bit : 0;
        const uint8_t at_odd = rule_moves_from(rule, from.x + 1, y + from.y) >> made & 1 ? bit : 0;
        for (int32_t x = (int32_t)span[0], end = (int32_t)span[1]; x < end; x++) {
            row[x] |= (uint8_t)x & 1 ? at_odd : at_even;
        }
        if (!board->walls) {
            continue;
        }
        bar(board, y, (Barrier){{0, 0}, {0, 0}}, span, bit, row);
        bar(board, y, (Barrier){offset, offset}, span, bit, row);
        for (int32_t i = 0; i < rule->moves[made].barrier_count; i++) {
            const Barrier barrier = rule->moves[made].barriers[i];
            bar(board, y, (Barrier){shifted(barrier.first, from), shifted(barrier.second, from)},
                span, bit, row);
        }
    }
}

static bool needs_backward(const Graph *graph) {
    return (graph->traits & (TRAIT_OPPOSITES | TRAIT_REVERSIBLE)) == TRAIT_OPPOSITES;
}

static size_t measure(const Graph *graph) {
    return graph->cell_count * (needs_backward(graph) ? 2 : 1);
}

static void fill(const Graph *graph, uint8_t *data, Bounds part) {
    for (size_t side = 0; part.low.x <= part.high.x && side <= needs_backward(graph); side++) {
        for (int32_t y = part.low.y; y <= part.high.y; y++) {
            uint8_t *row = data + side * graph->cell_count + y * graph->stride;
            memset(row + part.low.x, 0, (size_t)(part.high.x - part.low.x) + 1);
            fill_row(graph, y, part, side == 1, row);
        }
    }
}

static bool build(const Graph *graph, Table *table) {
    const Shape *shape = &graph->board->shape;
    if (graph->dense) {
        fill(graph, table->data, (Bounds){.high = {shape->width - 1, shape->height - 1}});
    }
    return true;
}

// A long leap passes over the cells between its ends, so only the places that it starts from
// matter.
static void patch(const Graph *graph, void *data, Bounds changed) {
    const Rule *rule = &graph->rule;
    const Shape *shape = &graph->board->shape;
    const bool is_long = rule->reach > 2 && rule->traits & TRAIT_UNBLOCKED;
    fill(graph, data, bounds_near(shape, changed, (Point){0, 0}, is_long ? 0 : rule->reach));
    for (int32_t move = 0; is_long && move < rule->move_count; move++) {
        const Point offset = rule->moves[move].offset;
        fill(graph, data, bounds_near(shape, changed, (Point){-offset.x, -offset.y}, 0));
    }
}

const TableKind move_table = {
    .name = "moves", .measure = measure, .build = build, .patch = patch, .only_board = true};

uint32_t moves_on_open_board(const Graph *graph, Cell cell) {
    const Point from = graph_point(graph, cell);
    uint32_t moves = 0;
    for (int32_t index = 0; index < graph->rule.move_count; index++) {
        const Point move = graph->rule.moves[index].offset;
        moves |= (uint32_t)shape_contains(&graph->board->shape, (int64_t)from.x + move.x,
                                          (int64_t)from.y + move.y)
                 << index;
    }
    return moves & rule_moves_from(&graph->rule, from.x, from.y);
}
