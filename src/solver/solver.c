// The built-in algorithms, and what each promises.
#include "solver/solver.h"

#include "search/any_angle/angle_search.h"
#include "search/general/general.h"
#include "search/hubs/query.h"
#include "search/packed/packed.h"
#include "search/repair/dstar_lite.h"

double promise_of_user_code(UNUSED const Solver *solver, UNUSED const Rule *rule, uint32_t traits) {
    return traits & TRAIT_ANY_ANGLE ? PROMISE_NONE : PROMISE_OPTIMAL;
}

static double promise_always(UNUSED const Solver *solver, UNUSED const Rule *rule,
                             UNUSED uint32_t traits) {
    return PROMISE_OPTIMAL;
}

static double promise_never(UNUSED const Solver *solver, UNUSED const Rule *rule,
                            UNUSED uint32_t traits) {
    return PROMISE_NONE;
}

static double promise_bfs(UNUSED const Solver *solver, UNUSED const Rule *rule, uint32_t traits) {
    return has_traits(traits, TRAIT_UNIT_COSTS) ? PROMISE_OPTIMAL : PROMISE_NONE;
}

static double promise_astar(const Solver *solver, const Rule *rule, UNUSED uint32_t traits) {
    const Heuristic *heuristic = solver_heuristic(solver, rule);
    const Soundness soundness = heuristic_soundness(heuristic, rule);
    const bool bounded = heuristic->held_admissible || soundness == SOUND_CONSISTENT ||
                         (soundness == SOUND_ADMISSIBLE && solver->ordering.reopen);
    return bounded ? GREATEST(solver->ordering.weight, PROMISE_OPTIMAL) : PROMISE_NONE;
}

static double promise_dstar_lite(const Solver *solver, const Rule *rule, UNUSED uint32_t traits) {
    const Heuristic *heuristic = solver_heuristic(solver, rule);
    return heuristic->held_admissible || heuristic_soundness(heuristic, rule) == SOUND_CONSISTENT
               ? PROMISE_OPTIMAL
               : PROMISE_NONE;
}

const Algorithm algorithm_bfs = {
    .name = "bfs",
    .summary = "breadth-first search: fewest moves",
    .promise = promise_bfs,
    .why_too_long = "Breadth-first search counts moves, and not what they cost.",
    .counts_moves = true,
    .packed = {packed_bfs_batches, packed_bfs},
    .general = &general_bfs,
};

const Algorithm algorithm_dijkstra = {
    .name = "dijkstra",
    .summary = "Dijkstra's algorithm: least g first",
    .promise = promise_always,
    .packed = {packed_dijkstra, packed_best_first},
    .general = &general_best_first,
    .any_angle = &any_angle_astar,
};

const Algorithm algorithm_astar = {
    .name = "astar",
    .summary = "A*: least g + h first",
    .promise = promise_astar,
    .takes_heuristic = true,
    .takes_ordering = true,
    .reports_h_start = true,
    .packed = {packed_grid_astar, packed_knight_astar, packed_best_first},
    .general = &general_best_first,
    .any_angle = &any_angle_astar,
};

const Algorithm algorithm_greedy = {
    .name = "greedy",
    .summary = "least h first",
    .why_too_long = "Greedy search goes by h alone, and ignores the cost so far.",
    .promise = promise_never,
    .takes_heuristic = true,
    .greedy = true,
    .reports_h_start = true,
    .packed = {packed_best_first},
    .general = &general_best_first,
};

const Algorithm algorithm_bibfs = {
    .name = "bibfs",
    .summary = "breadth-first search from both ends; needs moves of equal cost",
    .promise = promise_always,
    .needs = TRAIT_EQUAL_COSTS,
    .packed = {packed_bibfs},
    .general = &general_bibfs,
};

const Algorithm algorithm_jps = {
    .name = "jps",
    .summary = "jump point search that scans 56 cells at a time; for octile",
    .promise = promise_always,
    .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
    .reports_h_start = true,
    .fixed_heuristic = "octile",
    .packed = {packed_jps},
};

const Algorithm algorithm_jps_plus = {
    .name = "jps+",
    .summary = "jump point search with jumps found once per board; for octile",
    .promise = promise_always,
    .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
    .reports_h_start = true,
    .fixed_heuristic = "octile",
    .packed = {packed_jps_plus},
};

static const Algorithm algorithm_hubs = {
    .name = "hubs",
    .summary = "hub labels, found once per board; for octile and any-angle",
    .promise = promise_always,
    .needs = TRAIT_OCTILE | TRAIT_UNPRICED | TRAIT_MAP_SIZED,
    .meets_limits = true,
    .packed = {hub_kernels},
    .any_angle = &any_angle_hubs,
};

static const Algorithm algorithm_biastar = {
    .name = "biastar",
    .summary = "A* from both ends",
    .promise = promise_astar,
    .takes_heuristic = true,
    .meets_limits = true,
    .reports_h_start = true,
    .general = &general_biastar,
};

static const Algorithm algorithm_idastar = {
    .name = "idastar",
    .summary = "iterative deepening A*; stops at 10,000,000 expansions unless told otherwise",
    .promise = promise_astar,
    .takes_heuristic = true,
    .meets_limits = true,
    .usual_expansions = 10000000,
    .reports_h_start = true,
    .general = &general_idastar,
};

static const Algorithm algorithm_dfs = {
    .name = "dfs",
    .summary = "depth-first search, each cell once",
    .why_too_long = "Depth-first search goes on from the newest cell, whatever that costs.",
    .promise = promise_never,
    .meets_limits = true,
    .general = &general_dfs,
};

static const Algorithm algorithm_theta = {
    .name = "theta",
    .summary = "Theta*: a cell's parent is any cell that sees it; for any-angle",
    .why_too_long =
        "Theta* bends only at the cells' own points, and tries only its parent's parent.",
    .promise = promise_never,
    .needs = TRAIT_ANY_ANGLE,
    .fixed_heuristic = "euclidean",
    .any_angle = &any_angle_theta,
};

static const Algorithm algorithm_lazy_theta = {
    .name = "lazy-theta",
    .summary = "Theta* that tests a line of sight only as it expands a cell; for any-angle",
    .why_too_long =
        "Lazy Theta* bends only at the cells' own points, and tries only its parent's parent.",
    .promise = promise_never,
    .needs = TRAIT_ANY_ANGLE,
    .fixed_heuristic = "euclidean",
    .any_angle = &any_angle_lazy_theta,
};

static const Algorithm algorithm_smoothed = {
    .name = "smoothed",
    .summary = "a shortest octile path, pulled tight by line of sight; for any-angle",
    .why_too_long =
        "Smoothing keeps to the points of one grid path, and to its way round the walls.",
    .promise = promise_never,
    .needs = TRAIT_ANY_ANGLE,
    .fixed_heuristic = "octile",
    .any_angle = &any_angle_smoothed,
};

static const Algorithm algorithm_dstar_lite = {
    .name = "dstar-lite",
    .summary = "D* Lite: it repairs its last search for as long as the goal stays",
    .promise = promise_dstar_lite,
    .needs = TRAIT_DENSE,
    .takes_heuristic = true,
    .packed = {dstar_lite_kernels},
    .general = &dstar_lite_general,
};

const Algorithm *const built_in_algorithms[] = {
    &algorithm_bfs,        &algorithm_dijkstra, &algorithm_astar,      &algorithm_greedy,
    &algorithm_bibfs,      &algorithm_jps,      &algorithm_jps_plus,   &algorithm_hubs,
    &algorithm_biastar,    &algorithm_idastar,  &algorithm_dfs,        &algorithm_theta,
    &algorithm_lazy_theta, &algorithm_smoothed, &algorithm_dstar_lite, NULL,
};

Solver solver_plain(const Algorithm *algorithm) {
    return (Solver){.name = algorithm->name,
                    .algorithm = algorithm,
                    .ordering = {.greedy = algorithm->greedy, .weight = 1, .reopen = true}};
}

const Heuristic *solver_heuristic(const Solver *solver, const Rule *rule) {
    if (!solver->algorithm->takes_heuristic) {
        return &heuristic_zero;
    }
    return solver->heuristic ? solver->heuristic : heuristic_own(rule->family);
}

// Taut successors find a path only if a corner may be opened again, and equal lengths hardly occur.
static const char *obstacle_at_any_angle(const Solver *solver, const Rule *rule) {
    const Algorithm *algorithm = solver->algorithm;
    if (!algorithm->any_angle) {
        const bool runs_elsewhere = !algorithm->general && !algorithm->packed[0];
        return runs_elsewhere ? NULL : "it finds no any-angle paths";
    }
    if (!solver_heuristic(solver, rule)->estimate_real) {
        return "its heuristic is not for any-angle paths";
    }
    return solver->ordering.reopen && solver->ordering.ties == TIES_LIFO
               ? NULL
               : "any-angle searches take neither reopen= nor ties=";
}

const char *solver_obstacle(const Solver *solver, const Rule *rule, const Shape *shape) {
    static const struct {
        uint32_t traits;
        const char *obstacle;
    } needs[] = {
        {TRAIT_ANY_ANGLE, "it needs the rule any-angle"},
        {TRAIT_OCTILE, "it needs the rule octile, with neither a corner cut nor diagonal="},
        {TRAIT_DENSE | TRAIT_MAP_SIZED, "the board is too large for it"},
        {TRAIT_UNPRICED, "it takes neither cell costs nor diagonal="},
        {TRAIT_EQUAL_COSTS, "it needs moves of equal cost"},
        {UINT32_MAX, "it is not for this rule or board"},
    };
    if (rule_is_any_angle(rule)) {
        return obstacle_at_any_angle(solver, rule);
    }
    const uint32_t missing = solver->algorithm->needs & ~traits_of(rule, shape);
    for (size_t i = 0; missing != 0 && i < COUNT_OF(needs); i++) {
        if (missing & needs[i].traits) {
            return needs[i].obstacle;
        }
    }
    return !solver->heuristic || heuristic_applies(solver->heuristic, rule, shape)
               ? NULL
               : "its heuristic is not for this rule or board";
}

bool solver_applies(const Solver *solver, const Rule *rule, const Shape *shape) {
    return !solver_obstacle(solver, rule, shape);
}

double solver_f(const Solver *solver, double g, double h) {
    return (solver->ordering.greedy ? 0 : g) + solver->ordering.weight * h;
}

double solver_promise(const Solver *solver, const Rule *rule, const Shape *shape) {
    return solver->promise_given ? solver->promise
                                 : solver->algorithm->promise(solver, rule, traits_of(rule, shape));
}
