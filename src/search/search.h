// Runs one solver on one thread, case after case.
#ifndef PATHRACE_SEARCH_SEARCH_H
#define PATHRACE_SEARCH_SEARCH_H

#include "heuristic/rises.h"
#include "search/answer.h"
#include "search/open_ring.h"
#include "search/solver.h"

// Both bound a single search.
typedef struct {
    int64_t expansions;
    size_t memory; // nodes, open lists, the path and the board's tables
} Limits;

Limits limits_default(void);

// Optional hooks into a thread's searches.
typedef struct {
    void (*expanded)(void *context, Point cell);
    void (*built)(void *context, const Table *table);
    void *context;
} Observer;

enum { LIST_COUNT = 3 };

// A thread's memory, shared by all its searches. Start with zeroes.
typedef struct {
    Graph *graph;     // retained
    uint64_t binding; // changes with the graph
    Nodes nodes;
    Buffer lists[LIST_COUNT];
    Buffer path;
    Buckets buckets;
    Observer observer;
} Workspace;

struct Search {
    Workspace *workspace;
    const Solver *solver;
    Limits limits;

    // Made ready for the workspace's graph.
    uint64_t binding;
    const Graph *graph;
    bool applies;
    Soundness soundness;
    double promise;
    size_t table_bytes;
    const void *table; // the data of the algorithm's table
    void *state;       // from the algorithm's `create`
    Estimator estimator;
    Rises rises;

    // The case at hand.
    Point start;
    Point goal;
    int64_t max_expansions;
    Budget budget;
    Error fault;
    Answer answer;
};

void workspace_free(Workspace *workspace);

// The search must stay where it is until search_free.
void search_init(Search *search, Workspace *workspace, const Solver *solver, Limits limits);
void search_free(Search *search);

// Both ends must be on the board. The answer lasts until the workspace's next search. Running out
// of memory is a limit like any other.
const Answer *search_solve(Search *search, Graph *graph, Point start, Point goal);

// For algorithms.

// Ends the search as stopped by the limit that `expanded` has reached, or else by memory.
void search_stop(Search *search, int64_t expanded);

ALWAYS_INLINE void search_observe(const Search *search, Cell cell) {
    const Observer *observer = &search->workspace->observer;
    if (UNLIKELY(observer->expanded)) {
        observer->expanded(observer->context, graph_point(search->graph, cell));
    }
}

// A path is gathered from its end: search_trace follows the nodes' moves from `last` back to
// `first` and appends both and all between. search_reverse turns the path round.
bool search_trace(Search *search, Point last, Point first);
void search_reverse(Search *search);
// Answers with the path from the start to the goal that the nodes hold.
void search_succeed(Search *search);

#endif
