#include "heuristic/leaper.h"

static Cost estimate_leaper_bound(const Estimator *estimator, Point from) {
    const RuleDefinition *leaper = &estimator->graph->rule.is;
    const uint64_t reach = (uint64_t)leaper->long_leg;
    const uint64_t stride = reach + (uint64_t)leaper->short_leg;
    const Offsets offsets = offsets_between(from, estimator->goal);
    const uint64_t along = (offsets.longer + reach - 1) / reach;
    const uint64_t overall = (offsets.longer + offsets.shorter + stride - 1) / stride;
    return GREATEST(along, overall) * COST_STRAIGHT;
}

static bool applies_to_leapers(const Rule *rule, UNUSED const Shape *shape) {
    return rule_leaps(rule);
}

const Heuristic heuristic_knight = {
    .name = "knight-admissible",
    .summary = "the exact knight distance on the unbounded plane",
    .estimate = estimate_knight,
    .soundness = soundness_of_metric,
    .applies = applies_to_leapers,
};

const Heuristic heuristic_leaper_bound = {
    .name = "leaper-bound",
    .summary = "the fewest leaps that could cover the offsets",
    .estimate = estimate_leaper_bound,
    .soundness = soundness_of_metric,
    .applies = applies_to_leapers,
};
