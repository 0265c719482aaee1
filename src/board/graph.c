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

static uint64_t common_divisor(uint64_t first, uint64_t second) {
    while (second != 0) {
        const uint64_t rest = first % second;
        first = second;
        second = rest;
    }
    return first;
}

// The least factor that makes every cost a whole number, so that sums tie where the decimals do.
// Costs with more than 13 decimals are rounded, by under a ten-billionth of themselves.
static double find_weight_of_one(const double *costs, int64_t count) {
    double power = 1;
    for (int64_t cell = 0; cell < count; cell++) {
        while (power < 1e13 && round(costs[cell] * power) / power != costs[cell]) {
            power *= 10;
        }
    }
    uint64_t divisor = (uint64_t)power;
    for (int64_t cell = 0; cell < count && divisor > 1; cell++) {
        divisor = common_divisor(divisor, (uint64_t)cost_round(costs[cell] * power));
    }
    return power / (double)divisor;
}

static void choose_units(Graph *graph, double weight_of_one) {
    static const uint64_t shares[] = {[CHARGE_ENTER] = 1, [CHARGE_MEAN] = 2, [CHARGE_MEAN4] = 4};
    const Shape *shape = &graph->board->shape;
    const bool has_costs = shape_has_costs(shape);
    graph->shares = has_costs ? shares[graph->rule.name.charge] : 1;
    graph->weight_of_one = weight_of_one;
    graph->traits = traits_of(&graph->rule, shape);
    graph->revision = graph->board->revision;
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

static void lay_out(Graph *graph) {
    const Board *board = graph->board;
    const Rule *rule = &graph->rule;
    const Shape *shape = &board->shape;
    graph->dense = shape_is_dense(shape);
    graph->stride = graph->dense ? dense_stride(shape->width) : INT64_C(1) << 32;
    graph->cell_count = graph->dense ? (size_t)(graph->stride * shape->height) : 0;
    // A grid loop reads one row up and down even where the board has only one.
    graph->margin =
        (rule->traits & (TRAIT_GRID4 | TRAIT_GRID8 | TRAIT_AXIAL)) ? (size_t)graph->stride + 1 : 0;
    for (int32_t move = 0; move < rule->move_count; move++) {
        const Point offset = rule->moves[move].offset;
        graph->steps[move] = 0;
        // A leap longer than the board is never legal, so it needs no margin.
        if (!graph->dense || (abs(offset.x) <= shape->width && abs(offset.y) <= shape->height)) {
            graph->steps[move] = graph_cell(graph, offset);
            graph->margin = GREATEST(graph->margin, (size_t)llabs(graph->steps[move]));
        }
    }
    choose_units(graph, find_weight_of_one(board->costs, board->costs ? shape_area(shape) : 0));
}

Graph *graph_create(Board *board, const Rule *rule) {
    Graph *graph = calloc(1, sizeof *graph);
    if (!graph) {
        return NULL;
    }
    graph->board = board_retain(board);
    graph->rule = *rule;
    lay_out(graph);
    crew_init(&graph->crew);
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

static void drop_table(Graph *graph, Table **place) {
    Table *table = *place;
    *place = table->next;
    if (table->kind->finish) {
        table->kind->finish(table);
    }
    if (table->kind == &move_table) {
        graph->forward = graph->backward = NULL;
    }
    table_free(table);
}

void graph_release(Graph *graph) {
    if (!graph || atomic_fetch_sub(&graph->references, 1) != 1) {
        return;
    }
    while (graph->tables) {
        drop_table(graph, &graph->tables);
    }
    crew_free(&graph->crew);
    board_release(graph->board);
    free(graph);
}

static Table *add_table(Graph *graph, const TableKind *kind, TableOrder order) {
    const int64_t began = clock_ns();
    Table *table = malloc(sizeof *table);
    if (!table) {
        return NULL;
    }
    *table = (Table){.kind = kind,
                     .bytes = table_bytes(kind, graph),
                     .order = order,
                     .crew = &graph->crew,
                     .next = graph->tables};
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
    crew_lock(&graph->crew);
    const Table *table = graph->tables;
    while (table && table->kind != kind) {
        table = table->next;
    }
    *built = false;
    if (!table) {
        table = add_table(graph, kind, order);
        *built = table != NULL;
    }
    crew_unlock(&graph->crew);
    return table;
}

// While the board has costs, the weights only ever get finer, so that a cost that comes and goes
// does not change their unit each time.
static double weight_of_one_after(const Graph *graph, ChangedCells changed) {
    const double *costs = graph->board->costs;
    double weight = costs ? graph->weight_of_one : 1;
    for (size_t i = 0; costs && i < changed.count; i++) {
        const double cost = costs[changed.cells[i]];
        if (round(cost * weight) / weight != cost) {
            const uint64_t own = (uint64_t)find_weight_of_one(&cost, 1);
            const uint64_t factor = own / common_divisor(own, (uint64_t)weight);
            weight *= (double)factor;
        }
    }
    return weight;
}

// Cells that lie close together are mended in one go.
static void patch_table(const Graph *graph, const Table *table, ChangedCells changed) {
    enum { SPARE_CELLS = 256, SPARE_FACTOR = 4 };
    for (size_t first = 0, next = 0; first < changed.count; first = next) {
        const Point corner = board_point(graph->board, changed.cells[first]);
        Bounds bounds = {corner, corner};
        for (; next < changed.count; next++) {
            const Bounds wider =
                bounds_with(bounds, board_point(graph->board, changed.cells[next]));
            if (bounds_area(wider) > SPARE_CELLS + SPARE_FACTOR * (int64_t)(next - first)) {
                break;
            }
            bounds = wider;
        }
        table->kind->patch(graph, table->data, bounds);
    }
}

void graph_catch_up(Graph *graph) {
    if (graph->revision == graph->board->revision &&
        graph->dense == shape_is_dense(&graph->board->shape)) {
        return;
    }
    ChangedCells changed;
    if (!graph->dense || !board_changed_since(graph->board, graph->revision, &changed)) {
        while (graph->tables) {
            drop_table(graph, &graph->tables);
        }
        lay_out(graph);
        return;
    }
    const double earlier_weight = graph->weight_of_one;
    choose_units(graph, weight_of_one_after(graph, changed));
    const bool weights_hold =
        graph->weight_of_one == earlier_weight && graph->traits & TRAIT_SMALL_WEIGHTS;
    for (Table **place = &graph->tables; *place;) {
        const TableKind *kind = (*place)->kind;
        if (!kind->patch || (kind->holds_weights && !weights_hold)) {
            drop_table(graph, place);
            continue;
        }
        if (kind == &move_table) {
            patch_table(graph, *place, changed);
        }
        place = &(*place)->next;
    }
    for (const Table *table = graph->tables; table; table = table->next) {
        if (table->kind != &move_table) {
            patch_table(graph, table, changed);
        }
    }
}
