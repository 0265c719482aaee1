#include "search/packed/f_deltas.h"

// Every region has a cell this near to the goal.
enum { REACH = 3 };

// Gives `index` to the moves with that delta, and returns the next greater delta, or UINT32_MAX.
static uint32_t mark_delta(DeltaTable *table, const Estimator *estimator, uint8_t index) {
    const Rule *rule = estimator->rule;
    uint32_t next = UINT32_MAX;
    for (Point from = {.y = -REACH}; from.y <= REACH; from.y++) {
        for (from.x = -REACH; from.x <= REACH; from.x++) {
            for (int32_t move = 0; move < rule->move_count; move++) {
                const Point offset = rule->moves[move].offset;
                const Point to = {from.x + offset.x, from.y + offset.y};
                const uint32_t delta =
                    (uint32_t)(rule->moves[move].length + estimate_unscaled(estimator, to) -
                               estimate_unscaled(estimator, from));
                if (delta == table->values[index]) {
                    table->by_region[delta_region(from, estimator->goal)][move] = index;
                }
                next = delta > table->values[index] ? LEAST(next, delta) : next;
            }
        }
    }
    return next;
}

static void fill(DeltaTable *table, Estimator estimator) {
    *table = (DeltaTable){.heuristic = estimator.heuristic, .family = estimator.rule->family};
    estimator.goal = (Point){0, 0};
    uint32_t next = 0;
    for (uint8_t index = 0; index < MOST_DELTAS && !table->fits; index++) {
        table->values[index] = next;
        next = mark_delta(table, &estimator, index);
        table->fits = next == UINT32_MAX;
    }
}

const DeltaTable *f_deltas_of(FDeltas *deltas, const Estimator *estimator) {
    for (const DeltaTable *table = deltas->tables; table < deltas->tables + DELTA_TABLES; table++) {
        if (table->heuristic == estimator->heuristic && table->family == estimator->rule->family) {
            return table;
        }
    }
    DeltaTable *oldest = &deltas->tables[deltas->made++ % DELTA_TABLES];
    fill(oldest, *estimator);
    return oldest;
}
