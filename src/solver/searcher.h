// Runs one built-in solver on one thread, case after case. It picks the kernel and fetches the
// tables once per board and rule, and times each search.
#ifndef PATHRACE_SOLVER_SEARCHER_H
#define PATHRACE_SOLVER_SEARCHER_H

#include "search/any_angle/angle_search.h"
#include "search/general/general.h"
#include "search/packed/packed.h"
#include "search/repair/dstar_lite.h"
#include "solver/solver.h"

Limits limits_default(void);

// Told of each table that a thread is the first to build.
typedef struct {
    void (*built)(void *context, const Graph *graph, const Table *table);
    void *context;
} TableListener;

// A thread's memory, shared by all its searchers. Start with zeroes.
typedef struct {
    Graph *graph;     // retained
    uint64_t binding; // changes with the graph
    PackedMemory packed;
    GeneralMemory general;
    AngleMemory angle;
    Buffer path;
    TableListener listener;
    void (*progress)(const char *table, double share); // optional
} Workspace;

typedef struct {
    Workspace *workspace;
    const Solver *solver;
    Limits limits;

    // Made ready for the workspace's graph.
    uint64_t binding;
    uint64_t revision;
    const Kernel *kernel; // NULL where the solver does not apply
    size_t table_bytes;
    Prepared prepared;

    Search search;
    KeptSearch kept;
} Searcher;

void workspace_free(Workspace *workspace);

// The searcher must stay where it is until searcher_free.
void searcher_init(Searcher *searcher, Workspace *workspace, const Solver *solver, Limits limits);
void searcher_free(Searcher *searcher);
// Reports what later searches open and expand to the observer; NULL ends that.
void searcher_watch(Searcher *searcher, const Observer *observer);

// Both ends must be on the board. The answer lasts until the workspace's next search. Running out
// of memory is a limit like any other.
const Answer *searcher_solve(Searcher *searcher, Graph *graph, Point start, Point goal);
// The same for a case that follows the last, so that the solver may keep what it learnt there.
const Answer *searcher_solve_next(Searcher *searcher, Graph *graph, Point start, Point goal);

static inline void searcher_forget(Searcher *searcher) {
    searcher->kept.is_whole = false;
}

#endif
