// Reads a path out of the nodes.
#include "search/search.h"

ALWAYS_INLINE bool trace(Search *search, Point at, Point first, const bool dense) {
    const Graph *graph = search->graph;
    Workspace *workspace = search->workspace;
    uint64_t *words = workspace->nodes.words;
    size_t length = search->answer.path.length;
    Cost cost = search->answer.cost;
    const Cell end = graph_cell(graph, first);
    for (Cell cell = graph_cell(graph, at);;) {
        if (!buffer_reserve(&workspace->path, (length + 1) * sizeof(Point), &search->budget)) {
            return false;
        }
        ((Point *)workspace->path.data)[length++] = at;
        if (cell == end) {
            break;
        }
        const uint64_t move = *node_at(&workspace->nodes, words, cell, dense) & NODE_MOVE;
        cell -= graph->steps[move];
        at = (Point){at.x - graph->rule.moves[move].x, at.y - graph->rule.moves[move].y};
        cost += graph->rule.costs[move];
    }
    search->answer.path = (Path){workspace->path.data, length};
    search->answer.cost = cost;
    return true;
}

bool search_trace(Search *search, Point last, Point first) {
    return search->graph->dense ? trace(search, last, first, true)
                                : trace(search, last, first, false);
}

void search_reverse(Search *search) {
    Point *points = search->workspace->path.data;
    for (size_t low = 0, high = search->answer.path.length - 1; low < high; low++, high--) {
        const Point swapped = points[low];
        points[low] = points[high];
        points[high] = swapped;
    }
}

void search_succeed(Search *search) {
    if (search_trace(search, search->goal, search->start)) {
        search_reverse(search);
        search->answer.outcome = OUTCOME_PATH;
    } else {
        search_stop(search, -1);
    }
}
