#include "heuristic/geometric.h"

#include <math.h>

static Cost estimate_zero(UNUSED const Estimator *estimator, UNUSED Point from) {
    return 0;
}

static Cost estimate_octile(const Estimator *estimator, Point from) {
    return octile_distance(from, estimator->goal, estimator->step, estimator->diagonal);
}

static Cost estimate_chebyshev(const Estimator *estimator, Point from) {
    return (Cost)offsets_between(from, estimator->goal).longer * estimator->step;
}

static Cost estimate_euclidean_floor(const Estimator *estimator, Point from) {
    return (Cost)(uint64_t)(int64_t)straight_line(from, estimator->goal) * estimator->step;
}

static RealPoint real_offsets(const Estimator *estimator, RealPoint from) {
    const double dx = fabs(from.x - estimator->goal.x);
    const double dy = fabs(from.y - estimator->goal.y);
    return (RealPoint){GREATEST(dx, dy), LEAST(dx, dy)};
}

static double real_zero(UNUSED const Estimator *estimator, UNUSED RealPoint from) {
    return 0;
}

static double real_manhattan(const Estimator *estimator, RealPoint from) {
    const RealPoint offsets = real_offsets(estimator, from);
    return offsets.x + offsets.y;
}

static double real_chebyshev(const Estimator *estimator, RealPoint from) {
    return real_offsets(estimator, from).x;
}

static double real_octile(const Estimator *estimator, RealPoint from) {
    const RealPoint offsets = real_offsets(estimator, from);
    return offsets.x + (M_SQRT2 - 1) * offsets.y;
}

static double real_euclidean(const Estimator *estimator, RealPoint from) {
    const RealPoint offsets = real_offsets(estimator, from);
    return sqrt(offsets.x * offsets.x + offsets.y * offsets.y);
}

static double real_euclidean_floor(const Estimator *estimator, RealPoint from) {
    return floor(real_euclidean(estimator, from));
}

// Rounded down, it can drop by 2 across a diagonal that costs only √2.
static Soundness soundness_of_floor(UNUSED const Heuristic *heuristic, const Rule *rule) {
    if (soundness_of_metric(&heuristic_euclidean, rule) == SOUND_UNPROVEN) {
        return SOUND_UNPROVEN;
    }
    for (const Move *move = rule->moves; move < rule->moves + rule->move_count; move++) {
        if ((uint64_t)ceil(straight_line((Point){0, 0}, move->offset)) * rule->step >
            move->length) {
            return SOUND_ADMISSIBLE;
        }
    }
    return SOUND_CONSISTENT;
}

const Heuristic heuristic_zero = {
    .name = "zero",
    .summary = "no estimate: A* then searches as Dijkstra does",
    .estimate = estimate_zero,
    .estimate_real = real_zero,
    .at_any_angle = SOUND_CONSISTENT,
    .linear_by_eighths = true,
    .is_metric = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_manhattan = {
    .name = "manhattan",
    .summary = "dx + dy",
    .estimate = estimate_manhattan,
    .estimate_real = real_manhattan,
    .linear_by_eighths = true,
    .is_metric = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_chebyshev = {
    .name = "chebyshev",
    .summary = "max(dx, dy)",
    .estimate = estimate_chebyshev,
    .estimate_real = real_chebyshev,
    .at_any_angle = SOUND_CONSISTENT,
    .linear_by_eighths = true,
    .is_metric = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_octile = {
    .name = "octile",
    .summary = "the open-board distance with straight and diagonal steps",
    .estimate = estimate_octile,
    .estimate_real = real_octile,
    .linear_by_eighths = true,
    .is_metric = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_euclidean = {
    .name = "euclidean",
    .summary = "the straight-line distance",
    .estimate = estimate_euclidean,
    .estimate_real = real_euclidean,
    .at_any_angle = SOUND_CONSISTENT,
    .soundness = soundness_of_metric,
    .real_valued = true,
};

const Heuristic heuristic_euclidean_floor = {
    .name = "euclidean-floor",
    .summary = "the straight-line distance, rounded down",
    .estimate = estimate_euclidean_floor,
    .estimate_real = real_euclidean_floor,
    .at_any_angle = SOUND_ADMISSIBLE,
    .soundness = soundness_of_floor,
};
