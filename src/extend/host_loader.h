// Inside a host: the plug-in itself, and the boards that it has been given.
#ifndef PATHRACE_EXTEND_HOST_LOADER_H
#define PATHRACE_EXTEND_HOST_LOADER_H

#include "extend/host_messages.h"
#include "pathrace_plugin.h"

typedef struct HostedBoard {
    int64_t number;
    Graph *graph;
    char moves[RULE_NAME_SIZE];
    pr_plugin_board view;
    void *state;
    struct HostedBoard *next;
} HostedBoard;

// The heuristic's context is this.
typedef struct {
    Activity *activity;
    const pr_plugin *descriptor;
    const pr_plugin_heuristic *code;
    Heuristic heuristic;
    HostedBoard *boards;
    const HostedBoard *current; // the one that estimates are for
} Hosted;

// Loads the file and picks one of its heuristics.
bool hosted_load(Hosted *hosted, const char *path, int64_t index, Error *error);
// Takes over the graph, and prepares it.
bool hosted_add_board(Hosted *hosted, int64_t number, Graph *graph, Error *error);
void hosted_drop_board(Hosted *hosted, int64_t number);
// Makes it the current one. NULL if there is none of that number.
Graph *hosted_choose_board(Hosted *hosted, int64_t number);

#endif
