#include "search/search.h"

#include "board/successors.h"

void search_stop(Search *search, int64_t expanded) {
    search->answer.outcome = OUTCOME_LIMIT;
    search->answer.path = (Path){0};
    search->answer.message = expanded >= search->max_expansions
                                 ? "stopped at the limit on expansions (--max-expansions)"
                                 : "stopped for lack of memory (--max-memory)";
}

void search_reverse_path(Search *search) {
    Point *points = search->path->data;
    for (size_t low = 0, high = search->answer.path.length - 1; low < high; low++, high--) {
        const Point swapped = points[low];
        points[low] = points[high];
        points[high] = swapped;
    }
}

void search_answer_with_path(Search *search) {
    const Rule *rule = &search->graph->rule;
    const Point *points = search->answer.path.points;
    search->cost = 0;
    for (size_t i = 1; i < search->answer.path.length; i++) {
        const Point offset = {points[i].x - points[i - 1].x, points[i].y - points[i - 1].y};
        const int32_t move = rule_find_move(rule, offset);
        search->cost += move < 0 ? 0 : move_cost(search->graph, points[i - 1], &rule->moves[move]);
    }
    search->answer.outcome = OUTCOME_PATH;
}
