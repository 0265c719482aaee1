// Inside a host: the plug-in itself, and the boards that it has been given.
#ifndef PATHRACE_EXTEND_PLUGINS_HOST_LOADER_H
#define PATHRACE_EXTEND_PLUGINS_HOST_LOADER_H

#include "app/path_store.h"
#include "extend/plugins/host_messages.h"
#include "pathrace_plugin.h"

typedef struct HostedBoard {
    int64_t number;
    Graph *graph;
    char moves[RULE_NAME_SIZE];
    pr_plugin_board view;
    void *state;
    Prepared prepared;
    struct HostedBoard *next;
} HostedBoard;

// The heuristic's context is this.
typedef struct {
    Activity *activity;
    pr_plugin heuristics; // either may be empty
    pr_plugin_solvers solvers;
    // The one that this host is for. A solver has no estimate, and a heuristic no solver.
    pr_plugin_heuristic code;
    const pr_plugin_solver *solver;
    int64_t kept_resident; // what a solver's earlier boards left behind, such as a static table
    Heuristic heuristic;
    HostedBoard *boards;
    HostedBoard *current; // the one that estimates are for
    PathStore path;       // of the latest answer that had real points
} Hosted;

// Loads the file and picks one of its heuristics or, counting on from those, of its solvers.
bool hosted_load(Hosted *hosted, const char *path, int64_t index, Error *error);
// Takes over the graph, and prepares it.
bool hosted_add_board(Hosted *hosted, int64_t number, Graph *graph, Error *error);
// Changes the current board, and tells a solver or prepares a heuristic again.
bool hosted_change(Hosted *hosted, Changes cells, Prepared *spent, Error *error);
// Of a solver, on the current board. The answer's points are the plug-in's.
Answer hosted_solve(Hosted *hosted, Point start, Point goal);
void hosted_drop_board(Hosted *hosted, int64_t number);
// Makes it the current one. NULL if there is none of that number.
Graph *hosted_choose_board(Hosted *hosted, int64_t number);

#endif
