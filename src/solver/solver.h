// A solver is an algorithm with its options. A catalog adds the user's code to the built-ins.
#ifndef PATHRACE_SOLVER_SOLVER_H
#define PATHRACE_SOLVER_SOLVER_H

#include "search/search.h"

typedef struct Solver Solver;

enum { MOST_KERNEL_LISTS = 3 };

typedef struct {
    const char *name;
    const char *summary;
    double (*promise)(const Solver *solver, const Rule *rule, uint32_t traits);
    uint32_t needs;              // the traits without which it does not apply
    const char *why_too_long;    // where its paths may be that under any heuristic
    const char *fixed_heuristic; // of one that has a heuristic, and takes no other
    bool takes_heuristic;
    bool takes_ordering; // the options ties, weight, reopen and queue
    bool takes_ready;    // the options ready and changes, as programs do
    bool greedy;
    bool meets_limits;        // in ordinary use, so a hunt does not hold that against it
    int64_t usual_expansions; // 0 for the usual limit
    bool reports_h_start;
    bool counts_moves; // and not costs, so `necessary` needs moves that all cost 1

    // The first kernel that fits is used. The user's algorithms have none, and run elsewhere.
    const Kernel *packed[MOST_KERNEL_LISTS];
    const Kernel *general;
    const Kernel *any_angle; // the only one under that rule
} Algorithm;

struct Solver {
    const char *name; // borrowed: the text that was parsed
    const Algorithm *algorithm;
    const Heuristic *heuristic; // NULL for the rule's own
    Ordering ordering;
    bool general_only; // for tests
    bool says_ready;
    bool takes_change_lines;
    bool promise_given;
    double promise;
};

// Both lists end with NULL; a zeroed catalog adds nothing.
typedef struct {
    const Algorithm *const *algorithms;
    const Heuristic *const *heuristics;
} Catalog;

extern const Algorithm algorithm_bfs, algorithm_dijkstra, algorithm_astar, algorithm_greedy,
    algorithm_bibfs, algorithm_jps, algorithm_jps_plus;

// Ended by NULL.
extern const Algorithm *const built_in_algorithms[];

// The user's names come first, since they may stand in the place of a newer built-in one.
const Algorithm *catalog_algorithm(const Catalog *catalog, const char *name, Error *error);
const Heuristic *catalog_heuristic(const Catalog *catalog, const char *name, Error *error);

// Reads ALGORITHM[:HEURISTIC][:OPTION=VALUE]...
bool solver_parse(const Catalog *catalog, const char *text, Solver *solver, Error *error);
// An algorithm with its default options.
Solver solver_plain(const Algorithm *algorithm);
// heuristic_zero if the algorithm takes none.
const Heuristic *solver_heuristic(const Solver *solver, const Rule *rule);
bool solver_applies(const Solver *solver, const Rule *rule, const Shape *shape);
// Why it does not, as a clause. NULL if it does.
const char *solver_obstacle(const Solver *solver, const Rule *rule, const Shape *shape);
double solver_promise(const Solver *solver, const Rule *rule, const Shape *shape);
// For one answer. A bare cost shows no path to be legal, so by default it must be the least.
static inline double promise_for_answer(const Solver *solver, double promise,
                                        const Answer *answer) {
    return answer->outcome == OUTCOME_COST && !solver->promise_given ? PROMISE_OPTIMAL : promise;
}
// What it orders cells by, given their g and h.
double solver_f(const Solver *solver, double g, double h);
// An Algorithm's `promise`. Under any-angle it is only a legal path, as Theta* and smoothing give
// no more.
double promise_of_user_code(const Solver *solver, const Rule *rule, uint32_t traits);

#endif
