// Slow and plain searches, written from the manual and not from the engine's tables.
#ifndef PATHRACE_TESTS_UNIT_NAIVE_H
#define PATHRACE_TESTS_UNIT_NAIVE_H
#include "solver/searcher.h"

#define NAIVE_NO_PATH COST_MAX

// The cost of one move, or 0 if it is illegal.
Cost naive_move(const Graph *graph, Point from, Point to);
// From the start to every cell, row by row. The caller frees it.
Cost *naive_distances(const Graph *graph, Point start);

// The same with cells' costs and the rule's options, as users see it; infinite for no path.
double *naive_priced_distances(const Graph *graph, Point start);

typedef struct {
    Cost cost; // of the path that it returns
    int64_t expanded;
    int64_t generated;
    int64_t reopened;
} NaiveResult;

// astar, greedy or bfs in the promised order, with an open list that is scanned for its best.
NaiveResult naive_search(const Graph *graph, const Solver *solver, Point start, Point goal);

#endif
