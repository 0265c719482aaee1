// A solver is an algorithm with its options. A catalog adds the user's code to the built-ins.
#ifndef PATHRACE_SEARCH_SOLVER_H
#define PATHRACE_SEARCH_SOLVER_H

#include "heuristic/heuristic.h"
#include "search/open_heap.h"

typedef struct Search Search;
typedef struct Solver Solver;

// A promise is the factor by which a path may exceed the optimum.
#define PROMISE_NONE 0.0
#define PROMISE_OPTIMAL 1.0

typedef struct Algorithm {
    const char *name;
    const char *summary;
    // Fills the search's answer, whose outcome starts as "no path".
    void (*solve)(Search *search);
    bool takes_heuristic;
    bool foreign; // a program: it searches, and is timed, on its own

    // The rest is optional.
    double (*promise)(const Solver *solver, const Rule *rule); // optimal if left out
    bool (*applies)(const Rule *rule, const Shape *shape);
    const TableKind *table;
    void *(*create)(const struct Algorithm *algorithm); // per thread
    void (*destroy)(void *state);
    const void *context;
} Algorithm;

struct Solver {
    const char *name; // borrowed: the text that was parsed
    const Algorithm *algorithm;
    const Heuristic *heuristic; // NULL for the rule's own
    Ties ties;
    double weight;
    bool reopen;
    bool force_heap;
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

const Algorithm *catalog_algorithm(const Catalog *catalog, const char *name, Error *error);
const Heuristic *catalog_heuristic(const Catalog *catalog, const char *name, Error *error);

// Reads ALGORITHM[:HEURISTIC][:OPTION=VALUE]...
bool solver_parse(const Catalog *catalog, const char *text, Solver *solver, Error *error);
// An algorithm with its default options.
Solver solver_plain(const Algorithm *algorithm);
// NULL if the algorithm takes none.
const Heuristic *solver_heuristic(const Solver *solver, const Rule *rule);
bool solver_applies(const Solver *solver, const Rule *rule, const Shape *shape);
double solver_promise(const Solver *solver, const Rule *rule);
bool solver_is_users(const Solver *solver);

#endif
