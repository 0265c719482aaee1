#include "board/graph.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "board/move_table.h"

#include <math.h>
#include <stdlib.h>

// Small tables come and go with every inline grid; a mapping each would cost more than the search.
enum { LEAST_MAPPED_BYTES = 1 << 20 };

// An odd number of cache lines per row keeps a column's cells out of each other's cache sets.
static int64_t dense_stride(int32_t width) {
    return width < 64 ? width : ((width + 7) / 8 | 1) * INT64_C(8);
}

// The least factor that makes every cost a whole number, so that sums tie where the decimals do.
// Costs with more than 13 decimals are rounded, by under a ten-billionth of themselves.
static double find_weight_of_one(const Board *board) {
    const int64_t area = board->costs ? shape_area(&board->shape) : 0;
    double power = 1;
    for (int64_t cell = 0; cell < area; cell++) {
        while (power < 1e13 && round(board->costs[cell] * power) / power != board->costs[cell]) {
            power *= 10;
        }
    }
    uint64_t divisor = (uint64_t)power;
    for (int64_t cell = 0; cell < area && divisor > 1; cell++) {
        for (uint64_t other = (uint64_t)cost_round(board->costs[cell] * power); other != 0;) {
            const uint64_t rest = divisor % other;
            divisor = other;
            other = rest;
        }
    }
    return power / (double)divisor;
}

static void choose_units(Graph *graph) {
    static const uint64_t shares[] = {[CHARGE_ENTER] = 1, [CHARGE_MEAN] = 2, [CHARGE_MEAN4] = 4};
    const Shape *shape = &graph->board->shape;
    const bool has_costs = shape_has_costs(shape);
    graph->shares = has_costs ? shares[graph->rule.name.charge] : 1;
    graph->weight_of_one = find_weight_of_one(graph->board);
    graph->least_weight = graph_weight(graph, has_costs ? shape->costs.cheapest : 1);
    graph->most_weight = graph_weight(graph, has_costs ? shape->costs.dearest : 1);
    graph->unit = (Cost)graph->rule.unit * graph->shares * graph_weight(graph, 1);
    graph->saturation = graph->traits & TRAIT_UNPRICED ? INT64_MAX : COST_MAX;
    if (!graph->dense) {
        return;
    }
    // Under mean4 a path can pay for a cell from both sides.
    const Cost weights =
        has_costs ? 2 * cost_round(shape->costs.total * graph->weight_of_one) : graph->cell_count;
    graph->dearest_path =
        (weights + 2 * (Cost)graph->most_weight) * graph->shares * graph->rule.longest;
    if (graph->most_weight <= UINT16_MAX && graph->dearest_path < (Cost)1 << 58) {
        graph->traits |= TRAIT_SMALL_WEIGHTS;
    }
}

Graph *graph_create(Board *board, const Rule *rule) {
    Graph *graph = calloc(1, sizeof *graph);
    if (!graph) {
        return NULL;
    }
    const Shape *shape = &board->shape;
    graph->board = board_retain(board);
    graph->rule = *rule;
    graph->traits = traits_of(rule, shape);
    graph->dense = shape_is_dense(shape);
    graph->stride = graph->dense ? dense_stride(shape->width) : INT64_C(1) << 32;
    graph->cell_count = graph->dense ? (size_t)(graph->stride * shape->height) : 0;
    // A grid loop reads one row up and down even where the board has only one.
    graph->margin =
        (graph->traits & (TRAIT_GRID4 | TRAIT_GRID8 | TRAIT_AXIAL)) ? (size_t)graph->stride + 1 : 0;
    for (int32_t move = 0; move < rule->move_count; move++) {
        const Point offset = rule->moves[move].offset;
        // A leap longer than the board is never legal, so it needs no margin.
        if (!graph->dense || (abs(offset.x) <= shape->width && abs(offset.y) <= shape->height)) {
            graph->steps[move] = graph_cell(graph, offset);
            graph->margin = GREATEST(graph->margin, (size_t)llabs(graph->steps[move]));
        }
    }
    choose_units(graph);
    pthread_mutex_init(&graph->lock, NULL);
    atomic_init(&graph->references, 1);
    return graph;
}

Graph *graph_retain(Graph *graph) {
    atomic_fetch_add(&graph->references, 1);
    return graph;
}

static void table_free(Table *table) {
    if (table->bytes < LEAST_MAPPED_BYTES) {
        free(table->data);
    } else {
        pages_free(table->data, table->bytes);
    }
    free(table);
}

void graph_release(Graph *graph) {
    if (!graph || atomic_fetch_sub(&graph->references, 1) != 1) {
        return;
    }
    while (graph->tables) {
        Table *table = graph->tables;
        graph->tables = table->next;
        if (table->kind->finish) {
            table->kind->finish(table);
        }
        table_free(table);
    }
    pthread_mutex_destroy(&graph->lock);
    board_release(graph->board);
    free(graph);
}

static Table *add_table(Graph *graph, const TableKind *kind, TableOrder order) {
    const int64_t began = clock_ns();
    Table *table = malloc(sizeof *table);
    if (!table) {
        return NULL;
    }
    *table = (Table){
        .kind = kind, .bytes = table_bytes(kind, graph), .order = order, .next = graph->tables};
    table->data = table->bytes < LEAST_MAPPED_BYTES ? calloc(1, table->bytes + 1)
                                                    : pages_allocate(table->bytes);
    if (!table->data || !kind->build(graph, table)) {
        table_free(table);
        return NULL;
    }
    if (kind == &move_table) {
        graph->forward = table->data;
        graph->backward = graph->forward + (table->bytes - graph->cell_count);
    }
    table->build_ns = clock_ns() - began;
    graph->tables = table;
    return table;
}

const Table *graph_table(Graph *graph, const TableKind *kind, TableOrder order, bool *built) {
    pthread_mutex_lock(&graph->lock);
    const Table *table = graph->tables;
    while (table && table->kind != kind) {
        table = table->next;
    }
    *built = false;
    if (!table) {
        table = add_table(graph, kind, order);
        *built = table != NULL;
    }
    pthread_mutex_unlock(&graph->lock);
    return table;
}
