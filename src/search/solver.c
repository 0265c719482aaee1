#include "search/solver.h"

const Algorithm *const built_in_algorithms[] = {
    &algorithm_bfs,   &algorithm_dijkstra, &algorithm_astar,    &algorithm_greedy,
    &algorithm_bibfs, &algorithm_jps,      &algorithm_jps_plus, NULL,
};

Solver solver_plain(const Algorithm *algorithm) {
    return (Solver){.name = algorithm->name, .algorithm = algorithm, .weight = 1, .reopen = true};
}

const Heuristic *solver_heuristic(const Solver *solver, const Rule *rule) {
    if (!solver->algorithm->takes_heuristic) {
        return NULL;
    }
    return solver->heuristic ? solver->heuristic : heuristic_own(rule);
}

bool solver_applies(const Solver *solver, const Rule *rule, const Shape *shape) {
    return (!solver->algorithm->applies || solver->algorithm->applies(rule, shape)) &&
           (!solver->heuristic || heuristic_applies(solver->heuristic, rule, shape));
}

double solver_promise(const Solver *solver, const Rule *rule) {
    if (solver->promise_given) {
        return solver->promise;
    }
    return solver->algorithm->promise ? solver->algorithm->promise(solver, rule) : PROMISE_OPTIMAL;
}

bool solver_is_users(const Solver *solver) {
    return solver->algorithm->foreign || (solver->heuristic && !solver->heuristic->soundness);
}
