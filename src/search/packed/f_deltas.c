#include "search/packed/f_deltas.h"

// Every region has a cell this near to the goal.
enum { REACH = 3 };

static void fill(RegionDeltas *by_region, Estimator estimator) {
    const Rule *rule = estimator.rule;
    estimator.goal = (Point){0, 0};
    for (Point from = {.y = -REACH}; from.y <= REACH; from.y++) {
        for (from.x = -REACH; from.x <= REACH; from.x++) {
            for (int32_t index = 0; index < rule->move_count; index++) {
                const Move *move = &rule->moves[index];
                const Point to = {from.x + move->offset.x, from.y + move->offset.y};
                by_region[delta_region(from, estimator.goal)][index] =
                    (uint32_t)(move->length + estimate_unscaled(&estimator, to) -
                               estimate_unscaled(&estimator, from));
            }
        }
    }
}

RegionDeltas *f_deltas_of(FDeltas *deltas, const Estimator *estimator) {
    const RuleFamily *family = estimator->rule->family;
    for (size_t i = 0; i < DELTA_TABLES; i++) {
        if (deltas->tables[i].heuristic == estimator->heuristic &&
            deltas->tables[i].family == family) {
            return deltas->tables[i].by_region;
        }
    }
    const size_t oldest = deltas->made++ % DELTA_TABLES;
    deltas->tables[oldest].heuristic = estimator->heuristic;
    deltas->tables[oldest].family = family;
    fill(deltas->tables[oldest].by_region, *estimator);
    return deltas->tables[oldest].by_region;
}
