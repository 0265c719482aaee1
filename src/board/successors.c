#include "board/successors.h"

static bool is_free(const Graph *graph, Point from, Point offset) {
    return board_is_free(graph->board, (int64_t)from.x + offset.x, (int64_t)from.y + offset.y);
}

static bool is_legal(const Graph *graph, Point from, int32_t index) {
    const Move *move = &graph->rule.moves[index];
    bool legal = rule_moves_from(&graph->rule, from.x, from.y) >> index & 1 &&
                 is_free(graph, from, (Point){0, 0}) && is_free(graph, from, move->offset);
    for (int32_t i = 0; legal && i < move->barrier_count; i++) {
        legal = is_free(graph, from, move->barriers[i].first) ||
                is_free(graph, from, move->barriers[i].second);
    }
    return legal;
}

static Cost weight_at(const Graph *graph, int64_t x, int64_t y) {
    return graph_weight(graph, graph->board->costs[y * graph->board->shape.width + x]);
}

Cost move_cost(const Graph *graph, Point from, const Move *move) {
    if (!graph->board->costs) {
        return move->length;
    }
    const Point to = {from.x + move->offset.x, from.y + move->offset.y};
    Cost weights = weight_at(graph, to.x, to.y);
    if (graph->rule.name.charge != CHARGE_ENTER) {
        weights += weight_at(graph, from.x, from.y);
    }
    // For a straight step, these two are its own ends again.
    if (graph->rule.name.charge == CHARGE_MEAN4) {
        weights += weight_at(graph, from.x, to.y) + weight_at(graph, to.x, from.y);
    }
    return weights * move->length;
}

size_t list_successors(const Graph *graph, Point cell, Direction direction,
                       Successor successors[MAX_MOVES]) {
    const int32_t sign = direction == FORWARD ? 1 : -1;
    size_t count = 0;
    for (int32_t index = 0; index < graph->rule.move_count; index++) {
        const Move *move = &graph->rule.moves[index];
        const Point other = {cell.x + sign * move->offset.x, cell.y + sign * move->offset.y};
        const Point from = direction == FORWARD ? cell : other;
        if (is_legal(graph, from, index)) {
            successors[count++] = (Successor){move_cost(graph, from, move), other};
        }
    }
    return count;
}
