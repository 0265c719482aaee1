#include "heuristic/geometric.h"

#include <math.h>

static Cost estimate_zero(UNUSED const Estimator *estimator, UNUSED Point from) {
    return 0;
}

static Cost estimate_manhattan(const Estimator *estimator, Point from) {
    const Offsets offsets = offsets_between(from, estimator->goal);
    return (Cost)(offsets.longer + offsets.shorter) * estimator->step;
}

static Cost estimate_octile(const Estimator *estimator, Point from) {
    return octile_distance(from, estimator->goal, estimator->step, estimator->diagonal);
}

static Cost estimate_chebyshev(const Estimator *estimator, Point from) {
    return (Cost)offsets_between(from, estimator->goal).longer * estimator->step;
}

static double straight_line(Point from, Point to) {
    const double dx = (double)from.x - to.x;
    const double dy = (double)from.y - to.y;
    return sqrt(dx * dx + dy * dy);
}

static Cost estimate_euclidean(const Estimator *estimator, Point from) {
    return cost_round(straight_line(from, estimator->goal) * (double)(int64_t)estimator->step);
}

static Cost estimate_euclidean_floor(const Estimator *estimator, Point from) {
    return (Cost)(uint64_t)(int64_t)straight_line(from, estimator->goal) * estimator->step;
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
    .linear_by_eighths = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_manhattan = {
    .name = "manhattan",
    .summary = "dx + dy",
    .estimate = estimate_manhattan,
    .linear_by_eighths = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_chebyshev = {
    .name = "chebyshev",
    .summary = "max(dx, dy)",
    .estimate = estimate_chebyshev,
    .linear_by_eighths = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_octile = {
    .name = "octile",
    .summary = "the open-board distance with straight and diagonal steps",
    .estimate = estimate_octile,
    .linear_by_eighths = true,
    .soundness = soundness_of_metric,
};

const Heuristic heuristic_euclidean = {
    .name = "euclidean",
    .summary = "the straight-line distance",
    .estimate = estimate_euclidean,
    .soundness = soundness_of_metric,
    .real_valued = true,
};

const Heuristic heuristic_euclidean_floor = {
    .name = "euclidean-floor",
    .summary = "the straight-line distance, rounded down",
    .estimate = estimate_euclidean_floor,
    .soundness = soundness_of_floor,
};
