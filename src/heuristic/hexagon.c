#include "heuristic/hexagon.h"

static Cost estimate(const Estimator *estimator, Point from) {
    const RuleFamily *family = estimator->rule->family;
    return (Cost)hexagon_steps(family->tiling, family->shifted, from, estimator->goal) *
           estimator->step;
}

static bool applies(const Rule *rule, UNUSED const Shape *shape) {
    return rule->family->tiling != TILING_SQUARES;
}

const Heuristic heuristic_hex = {
    .name = "hex",
    .summary = "the open-plane distance between hexagons",
    .estimate = estimate,
    .soundness = soundness_of_metric,
    .applies = applies,
    .is_metric = true,
};
