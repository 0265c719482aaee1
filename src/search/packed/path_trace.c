// Reads a path out of the nodes.
#include "search/packed/packed.h"

ALWAYS_INLINE bool trace(Search *search, Point at, Point first, const bool dense) {
    const Graph *graph = search->graph;
    Nodes *nodes = &search->packed->nodes;
    uint64_t *words = nodes->words;
    Buffer *path = search->path;
    size_t length = search->answer.path.length;
    uint64_t cost = 0;
    const Cell end = graph_cell(graph, first);
    for (Cell cell = graph_cell(graph, at);;) {
        if (!buffer_reserve(path, (length + 1) * sizeof(Point), &search->budget)) {
            return false;
        }
        ((Point *)path->data)[length++] = at;
        if (cell == end) {
            break;
        }
        const uint64_t index = *node_at(nodes, words, cell, dense) & NODE_MOVE;
        const Move *move = &graph->rule.moves[index];
        cell -= graph->steps[index];
        at = (Point){at.x - move->offset.x, at.y - move->offset.y};
        cost += move->length;
    }
    search->answer.path = path_of(path->data, length);
    search->cost += cost;
    return true;
}

bool packed_trace(Search *search, Point last, Point first) {
    const bool good =
        search->graph->dense ? trace(search, last, first, true) : trace(search, last, first, false);
    if (!good) {
        search_stop(search, -1);
    }
    return good;
}

void packed_finish(Search *search) {
    search->answer.outcome = OUTCOME_PATH;
    // The lengths that the trace added up are the cost only where nothing is priced.
    if (!(search->graph->traits & TRAIT_UNPRICED)) {
        search_answer_with_path(search);
    }
}

void packed_succeed(Search *search) {
    if (packed_trace(search, search->goal, search->start)) {
        search_reverse_path(search);
        packed_finish(search);
    }
}
