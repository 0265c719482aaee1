#include "search/packed/weights.h"

static size_t measure(const Graph *graph) {
    return (graph->cell_count + 2 * graph->margin) * sizeof(uint16_t);
}

static bool build(const Graph *graph, Table *table) {
    const Board *board = graph->board;
    uint16_t *weights = (uint16_t *)table->data + graph->margin;
    for (int64_t y = 0; y < board->shape.height; y++) {
        for (int64_t x = 0; x < board->shape.width; x++) {
            const double cost = board->costs ? board->costs[y * board->shape.width + x] : 1;
            weights[y * graph->stride + x] = (uint16_t)graph_weight(graph, cost);
        }
    }
    return true;
}

const TableKind weight_table = {
    .name = "costs", .measure = measure, .build = build, .only_board = true};
