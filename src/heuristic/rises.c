#include "heuristic/rises.h"

// Every region has a cell this near to the goal.
enum { REACH = 3 };

void rises_prepare(Rises *rises, const Estimator *estimator) {
    const Rule *rule = &estimator->graph->rule;
    if (rises->heuristic == estimator->heuristic && rises->diagonal == rule->is.diagonal) {
        return;
    }
    rises->heuristic = estimator->heuristic;
    rises->diagonal = rule->is.diagonal;
    const Point goal = estimator->goal;
    for (Point from = {.y = goal.y - REACH}; from.y <= goal.y + REACH; from.y++) {
        for (from.x = goal.x - REACH; from.x <= goal.x + REACH; from.x++) {
            for (int32_t move = 0; move < rule->move_count; move++) {
                const Point to = {from.x + rule->moves[move].x, from.y + rule->moves[move].y};
                rises->by_region[rise_region(from, goal)][move] =
                    (uint32_t)(rule->costs[move] + estimate_any(estimator, to) -
                               estimate_any(estimator, from));
            }
        }
    }
}
