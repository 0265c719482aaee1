#include "solver/searcher.h"

#include "base/clock.h"
#include "base/machine.h"
#include "heuristic/geometric.h"

#include <math.h>

// More than this is given back after the search that needed it.
enum { MOST_KEPT_BYTES = 64 << 20 };

Limits limits_default(void) {
    const uint64_t half = machine_memory() / 2;
    return (Limits){.expansions = INT64_C(10000000000),
                    .memory = (size_t)LEAST(half, UINT64_C(8) << 30),
                    .expansions_are_usual = true};
}

void workspace_free(Workspace *workspace) {
    graph_release(workspace->graph);
    packed_free(&workspace->packed);
    general_trim(&workspace->general, 0);
    angle_free(&workspace->angle);
    buffer_free(&workspace->path);
}

void searcher_init(Searcher *searcher, Workspace *workspace, const Solver *solver, Limits limits) {
    *searcher = (Searcher){.workspace = workspace,
                           .solver = solver,
                           .limits = limits,
                           .search = {.ordering = solver->ordering,
                                      .packed = &workspace->packed,
                                      .general = &workspace->general,
                                      .angle = &workspace->angle,
                                      .kept = &searcher->kept,
                                      .path = &workspace->path}};
    searcher->search.estimator.fault = &searcher->search.fault;
}

void searcher_free(Searcher *searcher) {
    estimator_free(&searcher->search.estimator);
    kept_search_free(&searcher->kept);
}

void searcher_watch(Searcher *searcher, const Observer *observer) {
    searcher->search.observer = observer;
    searcher->binding = 0;
}

static bool fetch_table(Searcher *searcher, const TableKind *kind, const Table **table) {
    const Workspace *workspace = searcher->workspace;
    *table = NULL;
    if (!kind) {
        return true;
    }
    searcher->table_bytes += table_bytes(kind, workspace->graph);
    bool built = false;
    *table = searcher->table_bytes <= searcher->limits.memory
                 ? graph_table(workspace->graph, kind,
                               (TableOrder){searcher->limits.memory - searcher->table_bytes,
                                            workspace->progress},
                               &built)
                 : NULL;
    searcher->table_bytes += *table ? (*table)->held_bytes : 0;
    // What is built again after a change is billed to that change.
    if (built && workspace->listener.built && searcher->search.answer.metrics.change_ns == ABSENT) {
        workspace->listener.built(workspace->listener.context, workspace->graph, *table);
    }
    if (*table && !kind->only_board) {
        const Prepared before = searcher->prepared;
        searcher->prepared =
            (Prepared){true, before.time_ns + (*table)->build_ns,
                       before.bytes + (int64_t)((*table)->bytes + (*table)->held_bytes)};
    }
    return *table != NULL;
}

static const Kernel *choose_kernel(const Solver *solver, const Search *search) {
    const Algorithm *algorithm = solver->algorithm;
    if (search->graph->traits & TRAIT_ANY_ANGLE) {
        return algorithm->any_angle;
    }
    for (size_t list = 0; !solver->general_only && list < MOST_KERNEL_LISTS; list++) {
        for (const Kernel *kernel = algorithm->packed[list]; kernel && kernel->name; kernel++) {
            if (has_traits(search->graph->traits, kernel->needs) &&
                (!kernel->suits || kernel->suits(search))) {
                return kernel;
            }
        }
    }
    return algorithm->general;
}

// The work done once per board, which is no part of a search's time.
static bool bind(Searcher *searcher) {
    Search *search = &searcher->search;
    const Graph *graph = search->graph = searcher->workspace->graph;
    const Heuristic *heuristic = solver_heuristic(searcher->solver, &graph->rule);
    searcher->kernel = NULL;
    searcher->table_bytes = 0;
    searcher->prepared = (Prepared){0};
    if (!solver_applies(searcher->solver, &graph->rule, &graph->board->shape)) {
        return true;
    }
    search->soundness = heuristic_soundness(heuristic, &graph->rule);
    if (!estimator_bind(&search->estimator, heuristic, graph, NULL)) {
        return false;
    }
    const Kernel *kernel = searcher->kernel = choose_kernel(searcher->solver, search);
    const bool reads_moves = kernel->reads_move_table || heuristic->table;
    const Table *table = NULL;
    if (!fetch_table(searcher, reads_moves ? &move_table : NULL, &table) ||
        !fetch_table(searcher, kernel->table, &table)) {
        return false;
    }
    search->table = table ? table->data : NULL;
    return fetch_table(searcher, heuristic->table, &table) &&
           estimator_bind(&search->estimator, heuristic, graph, table);
}

static bool take_in_changes(Searcher *searcher) {
    int64_t *time_ns = &searcher->search.answer.metrics.change_ns;
    *time_ns = clock_ns();
    graph_catch_up(searcher->workspace->graph);
    const bool good = bind(searcher);
    *time_ns = clock_ns() - *time_ns;
    return good;
}

static bool make_ready(Searcher *searcher, Graph *graph) {
    Workspace *workspace = searcher->workspace;
    Search *search = &searcher->search;
    if (workspace->graph != graph) {
        graph_release(workspace->graph);
        workspace->graph = graph_retain(graph);
        workspace->binding++;
    }
    if (graph->revision != graph->board->revision
            ? !take_in_changes(searcher)
            : (searcher->binding != workspace->binding || searcher->revision != graph->revision) &&
                  !bind(searcher)) {
        searcher->binding = 0;
        return false;
    }
    searcher->binding = workspace->binding;
    searcher->revision = graph->revision;
    workspace->path.size = 0;
    search->budget = (Budget){.limit = searcher->limits.memory};
    return !searcher->kernel || (budget_charge(&search->budget, searcher->table_bytes) &&
                                 (!searcher->kernel->prepare || searcher->kernel->prepare(search)));
}

// Spares a search whose path alone would break a limit the minutes that it takes to get there.
static bool is_out_of_reach(Search *search) {
    const uint64_t steps =
        offsets_between(search->start, search->goal).longer / (uint64_t)search->graph->rule.reach;
    if (steps > MAX_HASHED_EXPANSIONS || steps > search->budget.limit / (2 * sizeof(NodeSlot))) {
        search_stop(search, 0);
        search->answer.message =
            "was not started, as the path alone has too many steps for --max-memory";
        return true;
    }
    return false;
}

static bool is_worth_searching(Search *search) {
    const Graph *graph = search->graph;
    return graph->dense || graph->traits & TRAIT_ANY_ANGLE
               ? board_ends_are_free(graph->board, search->start, search->goal)
               : !rule_excludes(&graph->rule, search->start, search->goal) &&
                     !is_out_of_reach(search);
}

static void run_kernel(Searcher *searcher) {
    const Algorithm *algorithm = searcher->solver->algorithm;
    Search *search = &searcher->search;
    const Graph *graph = search->graph;
    Metrics *metrics = &search->answer.metrics;
    metrics->expanded = metrics->generated = metrics->reopened = 0;
    metrics->timed_by = TIMED_BY_PATHRACE;
    const int64_t began = clock_ns();
    if (is_worth_searching(search)) {
        searcher->kernel->solve(search);
    }
    metrics->time_ns = clock_ns() - began;
    if (search->answer.outcome == OUTCOME_PATH && isnan(search->answer.cost)) {
        search->answer.cost = graph_value(graph, search->cost);
    }
    if (algorithm->reports_h_start && search->h_start != UNKNOWN_COST) {
        metrics->h_start = ticks_of_cost(search->h_start, graph->unit);
    }
    if (algorithm->counts_moves && !has_traits(graph->traits, TRAIT_UNIT_COSTS)) {
        metrics->necessary = ABSENT;
    }
    const size_t most_kept = LEAST(searcher->limits.memory / 8, MOST_KEPT_BYTES);
    packed_trim(search->packed, most_kept);
    general_trim(search->general, most_kept);
    if (graph->traits & TRAIT_ANY_ANGLE) {
        angle_trim(search->angle, most_kept);
    }
}

const Answer *searcher_solve_next(Searcher *searcher, Graph *graph, Point start, Point goal) {
    Search *search = &searcher->search;
    const int64_t usual = searcher->solver->algorithm->usual_expansions;
    const int64_t most = usual > 0 && searcher->limits.expansions_are_usual
                             ? LEAST(usual, searcher->limits.expansions)
                             : searcher->limits.expansions;
    search->answer = (Answer){.outcome = OUTCOME_NO_PATH, .cost = NAN, .metrics = NO_METRICS};
    search->cost = 0;
    search->h_start = UNKNOWN_COST;
    search->start = start;
    search->goal = goal;
    search->fault.status = STATUS_OK;
    search->max_expansions =
        shape_is_dense(&graph->board->shape) ? most : LEAST(most, MAX_HASHED_EXPANSIONS);
    if (!make_ready(searcher, graph)) {
        search_stop(search, -1);
    } else if (!searcher->kernel) {
        search->answer.outcome = OUTCOME_SKIPPED;
        search->answer.message = "the solver does not apply to this rule or board";
        search->answer.metrics = NO_METRICS;
    } else {
        run_kernel(searcher);
        search->answer.prepared = searcher->prepared;
    }
    if (search->fault.status != STATUS_OK) {
        search->answer.outcome = OUTCOME_ERROR;
        search->answer.message = search->fault.message;
    }
    return &search->answer;
}

const Answer *searcher_solve(Searcher *searcher, Graph *graph, Point start, Point goal) {
    searcher_forget(searcher);
    return searcher_solve_next(searcher, graph, start, goal);
}
