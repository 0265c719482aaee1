#include "heuristic/heuristic.h"

#include <string.h>

const Heuristic *const built_in_heuristics[] = {
    &heuristic_zero,
    &heuristic_manhattan,
    &heuristic_chebyshev,
    &heuristic_octile,
    &heuristic_euclidean,
    &heuristic_euclidean_floor,
    &heuristic_knight,
    &heuristic_leaper_bound,
    &heuristic_landmarks,
    &heuristic_hex,
    NULL,
};

const Heuristic *heuristic_own(const RuleFamily *family) {
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        if (strcmp((*each)->name, family->own_heuristic) == 0) {
            return *each;
        }
    }
    return &heuristic_zero;
}

bool heuristic_applies(const Heuristic *heuristic, const Rule *rule, const Shape *shape) {
    if (heuristic->table && rule_is_any_angle(rule)) {
        return false;
    }
    return !heuristic->applies || heuristic->applies(rule, shape);
}

Soundness heuristic_soundness(const Heuristic *heuristic, const Rule *rule) {
    if (rule_is_any_angle(rule)) {
        return heuristic->at_any_angle;
    }
    const bool known = heuristic->soundness &&
                       heuristic_applies(heuristic, rule, &(Shape){.width = 1, .height = 1});
    return known ? heuristic->soundness(heuristic, rule) : SOUND_UNPROVEN;
}

// The rule's own where it has one that differs from a step, but never more than the way round.
static uint64_t octile_diagonal(const Rule *rule) {
    const int32_t move = rule_find_move(rule, (Point){1, 1});
    const bool own = move >= 0 && (rule->name.diagonal || rule->moves[move].length > rule->step);
    return own ? LEAST(rule->moves[move].length, 2 * rule->step) : LENGTH_ROOT_TWO;
}

Soundness soundness_of_metric(const Heuristic *heuristic, const Rule *rule) {
    Estimator estimator = {.rule = rule, .step = rule->step, .diagonal = octile_diagonal(rule)};
    for (int32_t line = 0; line < 2; line++) {
        for (int32_t index = 0; index < rule->move_count; index++) {
            const Move *move = &rule->moves[index];
            estimator.goal = (Point){line + move->offset.x, line + move->offset.y};
            if (rule->moves_from[line] >> index & 1 &&
                heuristic->estimate(&estimator, (Point){line, line}) > move->length) {
                return SOUND_UNPROVEN;
            }
        }
    }
    return SOUND_CONSISTENT;
}

bool estimator_bind(Estimator *estimator, const Heuristic *heuristic, const Graph *graph,
                    const Table *table) {
    if (heuristic != estimator->heuristic) {
        estimator_free(estimator);
        if (heuristic->create) {
            estimator->state = heuristic->create(heuristic);
            if (!estimator->state) {
                return false;
            }
        }
    }
    estimator->heuristic = heuristic;
    estimator->graph = graph;
    estimator->rule = &graph->rule;
    estimator->tiling = graph->rule.family->tiling;
    estimator->shifted = graph->rule.family->shifted;
    estimator->step = graph->rule.step;
    estimator->diagonal = octile_diagonal(&graph->rule);
    estimator->scale = heuristic->gives_costs ? 1 : (Cost)graph->least_weight * graph->shares;
    estimator->table = table ? table->data : NULL;
    return true;
}

void estimator_free(Estimator *estimator) {
    if (estimator->state) {
        estimator->heuristic->destroy(estimator->state);
    }
    *estimator = (Estimator){.fault = estimator->fault, .origin = estimator->origin};
}
