#include "heuristic/heuristic.h"

#include <string.h>

const Heuristic *const built_in_heuristics[] = {
    &heuristic_zero,      &heuristic_manhattan,
    &heuristic_chebyshev, &heuristic_octile,
    &heuristic_euclidean, &heuristic_euclidean_floor,
    &heuristic_knight,    &heuristic_leaper_bound,
    &heuristic_landmarks, NULL,
};

const Heuristic *heuristic_own(const Rule *rule) {
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        if (strcmp((*each)->name, rule->is.own_heuristic) == 0) {
            return *each;
        }
    }
    return &heuristic_zero;
}

bool heuristic_applies(const Heuristic *heuristic, const Rule *rule, const Shape *shape) {
    return !heuristic->applies || heuristic->applies(rule, shape);
}

Soundness heuristic_soundness(const Heuristic *heuristic, const Rule *rule) {
    const bool known = heuristic->soundness &&
                       heuristic_applies(heuristic, rule, &(Shape){.width = 1, .height = 1});
    return known ? heuristic->soundness(heuristic, rule) : SOUND_UNPROVEN;
}

static Cost octile_diagonal(const Rule *rule) {
    return rule_is_unit_cost(rule) ? COST_ROOT_TWO : rule->is.diagonal;
}

Soundness soundness_of_metric(const Heuristic *heuristic, const Rule *rule) {
    const Graph graph = {.rule = *rule};
    const Estimator estimator = {.graph = &graph, .diagonal = octile_diagonal(rule)};
    for (int32_t move = 0; move < rule->move_count; move++) {
        if (heuristic->estimate(&estimator, rule->moves[move]) > rule->costs[move]) {
            return SOUND_UNPROVEN;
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
    estimator->diagonal = octile_diagonal(&graph->rule);
    estimator->table = table ? table->data : NULL;
    return true;
}

void estimator_free(Estimator *estimator) {
    if (estimator->state) {
        estimator->heuristic->destroy(estimator->state);
    }
    *estimator = (Estimator){.fault = estimator->fault};
}
