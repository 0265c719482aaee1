#include "search/search.h"

#include "base/clock.h"
#include "heuristic/geometric.h"

#include <unistd.h>

// More than this is given back after the search that needed it.
enum { MOST_KEPT_BYTES = 64 << 20 };

Limits limits_default(void) {
    const uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return (Limits){.expansions = INT64_C(10000000000),
                    .memory = (size_t)LEAST(installed / 2, UINT64_C(8) << 30)};
}

void workspace_free(Workspace *workspace) {
    graph_release(workspace->graph);
    nodes_free(&workspace->nodes);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        buffer_free(&workspace->lists[i]);
    }
    buffer_free(&workspace->path);
}

void search_init(Search *search, Workspace *workspace, const Solver *solver, Limits limits) {
    *search = (Search){.workspace = workspace, .solver = solver, .limits = limits};
    search->estimator.fault = &search->fault;
}

void search_free(Search *search) {
    estimator_free(&search->estimator);
    if (search->state) {
        search->solver->algorithm->destroy(search->state);
        search->state = NULL;
    }
}

void search_stop(Search *search, int64_t expanded) {
    search->answer.outcome = OUTCOME_LIMIT;
    search->answer.message = expanded >= search->max_expansions
                                 ? "stopped at the limit on expansions (--max-expansions)"
                                 : "stopped for lack of memory (--max-memory)";
}

static bool fetch_table(Search *search, const TableKind *kind, const Table **table) {
    Workspace *workspace = search->workspace;
    *table = NULL;
    if (!kind) {
        return true;
    }
    search->table_bytes += kind->measure(workspace->graph);
    bool built = false;
    *table = search->table_bytes <= search->limits.memory
                 ? graph_table(workspace->graph, kind, &built)
                 : NULL;
    if (built && workspace->observer.built) {
        workspace->observer.built(workspace->observer.context, *table);
    }
    return *table != NULL;
}

// The work done once per board, which is no part of a search's time.
static bool bind(Search *search) {
    const Graph *graph = search->workspace->graph;
    const Algorithm *algorithm = search->solver->algorithm;
    const Heuristic *heuristic = solver_heuristic(search->solver, &graph->rule);
    search->graph = graph;
    search->applies = solver_applies(search->solver, &graph->rule, &graph->board->shape);
    search->promise = solver_promise(search->solver, &graph->rule);
    search->table_bytes = 0;
    if (!search->applies) {
        return true;
    }
    if (algorithm->create && !search->state) {
        search->state = algorithm->create(algorithm);
        if (!search->state) {
            return false;
        }
    }
    const Table *table = NULL;
    if (!fetch_table(search, algorithm->foreign ? NULL : &move_table, &table) ||
        !fetch_table(search, algorithm->table, &table)) {
        return false;
    }
    search->table = table ? table->data : NULL;
    if (!heuristic) {
        return true;
    }
    search->soundness = heuristic_soundness(heuristic, &graph->rule);
    return fetch_table(search, heuristic->table, &table) &&
           estimator_bind(&search->estimator, heuristic, graph, table);
}

static bool make_ready(Search *search, Graph *graph) {
    Workspace *workspace = search->workspace;
    if (workspace->graph != graph) {
        graph_release(workspace->graph);
        workspace->graph = graph_retain(graph);
        workspace->binding++;
    }
    if (search->binding != workspace->binding && !bind(search)) {
        return false;
    }
    search->binding = workspace->binding;
    for (size_t i = 0; i < LIST_COUNT; i++) {
        workspace->lists[i].size = 0;
    }
    workspace->path.size = 0;
    search->budget = (Budget){.limit = search->limits.memory};
    return budget_charge(&search->budget, search->table_bytes);
}

// Spares a search whose path alone would break a limit the minutes that it takes to get there.
static bool is_out_of_reach(Search *search) {
    const uint64_t reach = (uint64_t)GREATEST(search->graph->rule.is.long_leg, 1);
    const uint64_t steps = offsets_between(search->start, search->goal).longer / reach;
    if (steps > MAX_HASHED_EXPANSIONS || steps > search->limits.memory / (2 * sizeof(NodeSlot))) {
        search_stop(search, 0);
        search->answer.message =
            "was not started, as the path alone has too many steps for --max-memory";
        return true;
    }
    return false;
}

static void give_back_memory(Workspace *workspace, size_t limit) {
    const size_t most = LEAST(limit / 8, MOST_KEPT_BYTES);
    for (size_t i = 0; i < LIST_COUNT; i++) {
        if (workspace->lists[i].allocated > most) {
            buffer_free(&workspace->lists[i]);
        }
    }
    if (workspace->nodes.slot_count * sizeof(NodeSlot) > most) {
        nodes_free(&workspace->nodes);
    }
}

static void solve_built_in(Search *search) {
    const Graph *graph = search->graph;
    Nodes *nodes = &search->workspace->nodes;
    Metrics *metrics = &search->answer.metrics;
    if (!nodes_prepare(nodes, graph, &search->budget)) {
        search_stop(search, -1);
        return;
    }
    metrics->expanded = metrics->generated = metrics->reopened = 0;
    metrics->timed_by = TIMED_BY_PATHRACE;
    const int64_t began = clock_ns();
    const bool worth_searching =
        graph->dense
            ? board_ends_are_free(graph->board, search->start, search->goal)
            : !rule_excludes(&graph->rule, search->start, search->goal) && !is_out_of_reach(search);
    if (worth_searching) {
        if (nodes_reset(nodes, graph, &search->budget)) {
            search->solver->algorithm->solve(search);
        } else {
            search_stop(search, -1);
        }
    }
    metrics->time_ns = clock_ns() - began;
    give_back_memory(search->workspace, search->limits.memory);
}

const Answer *search_solve(Search *search, Graph *graph, Point start, Point goal) {
    search->answer = (Answer){.outcome = OUTCOME_NO_PATH, .metrics = NO_METRICS};
    search->start = start;
    search->goal = goal;
    search->fault.status = STATUS_OK;
    search->max_expansions = graph->dense ? search->limits.expansions
                                          : LEAST(search->limits.expansions, MAX_HASHED_EXPANSIONS);
    if (!make_ready(search, graph)) {
        search_stop(search, -1);
    } else if (!search->applies) {
        search->answer.outcome = OUTCOME_SKIPPED;
        search->answer.message = "the solver does not apply to this rule or board";
    } else if (search->solver->algorithm->foreign) {
        search->solver->algorithm->solve(search);
    } else {
        solve_built_in(search);
    }
    if (search->fault.status != STATUS_OK) {
        search->answer.outcome = OUTCOME_ERROR;
        search->answer.message = search->fault.message;
    }
    return &search->answer;
}
