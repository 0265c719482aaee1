#include "search/packed/weights.h"

static size_t measure(const Graph *graph) {
    return (graph->cell_count + 2 * graph->margin) * sizeof(uint16_t);
}

static void fill(const Graph *graph, void *data, Bounds part) {
    uint16_t *weights = (uint16_t *)data + graph->margin;
    for (int64_t y = part.low.y; y <= part.high.y; y++) {
        for (int64_t x = part.low.x; x <= part.high.x; x++) {
            weights[y * graph->stride + x] =
                (uint16_t)graph_weight(graph, board_cost(graph->board, x, y));
        }
    }
}

static bool build(const Graph *graph, Table *table) {
    const Shape *shape = &graph->board->shape;
    fill(graph, table->data, (Bounds){.high = {shape->width - 1, shape->height - 1}});
    return true;
}

const TableKind weight_table = {.name = "costs",
                                .measure = measure,
                                .build = build,
                                .patch = fill,
                                .holds_weights = true,
                                .only_board = true};
