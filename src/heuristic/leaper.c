#include "heuristic/leaper.h"

static Cost estimate_leaper_bound(const Estimator *estimator, Point from) {
    // A leaper's moves are all alike, so the first speaks for them.
    const Offsets leap = offsets_between((Point){0, 0}, estimator->rule->moves[0].offset);
    const uint64_t reach = leap.longer;
    const uint64_t stride = leap.longer + leap.shorter;
    const Offsets offsets = offsets_between(from, estimator->goal);
    const uint64_t along = (offsets.longer + reach - 1) / reach;
    const uint64_t overall = (offsets.longer + offsets.shorter + stride - 1) / stride;
    return (Cost)GREATEST(along, overall) * LENGTH_STEP;
}

static bool applies_to_leapers(const Rule *rule, UNUSED const Shape *shape) {
    return rule->family->leaps;
}

static Cost estimate_knight(const Estimator *estimator, Point from) {
    return (Cost)knight_moves(from, estimator->goal) * LENGTH_STEP;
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
