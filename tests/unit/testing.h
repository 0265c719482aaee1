// cmocka, after the headers that it expects, and the set-up that tests share.
#ifndef PATHRACE_TESTS_UNIT_TESTING_H
#define PATHRACE_TESTS_UNIT_TESTING_H
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "solver/searcher.h"

// Every family of rule, with leapers that have fewer than eight moves. Ended by NULL.
extern const char *const test_rules[];
extern const size_t test_rule_count;

Rule rule_named(const char *name);
// Each takes a rule's name. The caller releases the graph.
Graph *open_graph(const char *moves, int32_t width, int32_t height);
Graph *grid_graph(const char *moves, const char *rows);
// Takes over the walls.
Graph *walled_graph(const char *moves, int32_t width, int32_t height, uint8_t *walls);
Graph *random_graph(const char *moves, int32_t most_side, Random *random);
// With costs, and options to its rule.
Graph *random_priced_graph(const char *moves, int32_t most_side, Random *random);
// Perhaps a wall.
Point random_point(const Graph *graph, Random *random);

// A solver with its memory.
typedef struct {
    Solver solver;
    Workspace workspace;
    Searcher searcher;
} Rig;

Rig *rig_create(const char *solver);
// The same solver on the general search alone.
Rig *rig_create_general(const char *solver);
void rig_free(Rig *rig);

static inline const Answer *rig_solve(Rig *rig, Graph *graph, Point start, Point goal) {
    return searcher_solve(&rig->searcher, graph, start, goal);
}

// Of the latest search's path, in the graph's units.
static inline Cost rig_cost(const Rig *rig) {
    return rig->searcher.search.cost;
}

#endif
