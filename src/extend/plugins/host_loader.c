#include "extend/plugins/host_loader.h"

#include "app/files.h"
#include "app/memory.h"
#include "base/clock.h"
#include "extend/extensions.h"
#include "extend/plugins/footprint.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED = 1000 };

_Static_assert(sizeof(pr_plugin_point) == sizeof(Point), "paths are sent as they are");

static Cost estimate(const Estimator *estimator, Point from) {
    const Hosted *hosted = estimator->heuristic->context;
    Activity *activity = hosted->activity;
    activity->x = from.x;
    activity->y = from.y;
    activity->calls++;
    const double value = hosted->code.estimate(hosted->current->state, from.x, from.y,
                                               estimator->goal.x, estimator->goal.y);
    activity->calls++;
    return checked_estimate(estimator, from, value);
}

static bool check_list(const char *what, uint32_t version, uint32_t known, size_t count,
                       const void *list, Error *error) {
    if (version < 1 || version > known) {
        return FAIL_INPUT(error,
                          "the plug-in has version %u, but this pathrace reads version %u; "
                          "rebuild it with this pathrace_plugin.h",
                          version, known);
    }
    return (count > 0 && count <= MOST_LISTED && list) ||
           FAIL_INPUT(error, "the descriptor must list 1 to %d %s", MOST_LISTED, what);
}

static bool take_heuristics(Hosted *hosted, const pr_plugin *descriptor, Error *error) {
    if (!check_list("heuristics", descriptor->version, PR_PLUGIN_VERSION,
                    descriptor->heuristic_count, descriptor->heuristics, error)) {
        return false;
    }
    for (size_t i = 0; i < descriptor->heuristic_count; i++) {
        if (!descriptor->heuristics[i].name || !descriptor->heuristics[i].estimate) {
            return FAIL_INPUT(error,
                              "a heuristic in the descriptor has no name or no estimate function");
        }
    }
    hosted->heuristics = *descriptor;
    return true;
}

static bool take_solvers(Hosted *hosted, const pr_plugin_solvers *descriptor, Error *error) {
    if (!check_list("solvers", descriptor->version, PR_SOLVERS_VERSION, descriptor->solver_count,
                    descriptor->solvers, error)) {
        return false;
    }
    // A solver of version 1 ends before `change`.
    const size_t bytes =
        descriptor->version == 1 ? offsetof(pr_plugin_solver, change) : sizeof(pr_plugin_solver);
    pr_plugin_solver *solvers = allocate(descriptor->solver_count, sizeof *solvers);
    hosted->solvers = (pr_plugin_solvers){PR_SOLVERS_VERSION, descriptor->solver_count, solvers};
    for (size_t i = 0; i < descriptor->solver_count; i++) {
        memcpy(&solvers[i], (const char *)descriptor->solvers + i * bytes, bytes);
        if (!solvers[i].name || !solvers[i].solve) {
            return FAIL_INPUT(error, "a solver in the descriptor has no name or no solve function");
        }
    }
    return true;
}

bool hosted_load(Hosted *hosted, const char *path, int64_t index, Error *error) {
    hosted->activity->calls++;
    // Without a slash, dlopen would search the system's folders and not this one.
    void *library = dlopen(path_join(".", path).text, RTLD_NOW | RTLD_LOCAL);
    hosted->activity->calls++;
    if (!library) {
        return FAIL_INPUT(error, "cannot load the plug-in (%s); build it with cc -shared -fPIC",
                          dlerror());
    }
    const pr_plugin *heuristics = dlsym(library, "pathrace_plugin");
    const pr_plugin_solvers *solvers = dlsym(library, "pathrace_solvers");
    if (!heuristics && !solvers) {
        return FAIL_INPUT(error,
                          "the symbol pathrace_plugin is missing, and so is pathrace_solvers; "
                          "define one as pathrace_plugin.h describes");
    }
    if ((heuristics && !take_heuristics(hosted, heuristics, error)) ||
        (solvers && !take_solvers(hosted, solvers, error))) {
        return false;
    }
    const size_t heuristic_count = hosted->heuristics.heuristic_count;
    if ((size_t)index >= heuristic_count + hosted->solvers.solver_count) {
        return FAIL_INPUT(error, "the plug-in has changed since pathrace started");
    }
    if ((size_t)index >= heuristic_count) {
        const pr_plugin_solver *solver = hosted->solver =
            &hosted->solvers.solvers[(size_t)index - heuristic_count];
        hosted->code = (pr_plugin_heuristic){solver->name, NULL, solver->prepare, solver->release};
        return true;
    }
    hosted->code = hosted->heuristics.heuristics[index];
    hosted->heuristic = (Heuristic){.name = hosted->code.name,
                                    .estimate = estimate,
                                    .gives_costs = true,
                                    .real_valued = true,
                                    .context = hosted};
    return true;
}

static void prepare(Hosted *hosted, HostedBoard *board) {
    Footprint before = footprint_now();
    hosted->activity->calls++;
    const int64_t began = clock_ns();
    board->state = hosted->code.prepare(&board->view);
    const int64_t time_ns = clock_ns() - began;
    hosted->activity->calls++;
    const Footprint after = footprint_now();
    before.resident -= hosted->kept_resident;
    hosted->kept_resident = hosted->solver ? after.resident - before.resident : 0;
    board->prepared = (Prepared){true, time_ns, footprint_growth(before, after)};
}

Answer hosted_solve(Hosted *hosted, Point start, Point goal) {
    pr_plugin_answer given = {.expanded = -1};
    void *state = hosted->current->state;
    hosted->activity->calls++;
    // The first reading of the clock after a wait is slow, and is no part of the search.
    clock_ns();
    const int64_t began = clock_ns();
    hosted->solver->solve(state, (pr_plugin_point){start.x, start.y},
                          (pr_plugin_point){goal.x, goal.y}, &given);
    const int64_t time_ns = clock_ns() - began;
    hosted->activity->calls++;
    Answer answer = {.outcome = given.length > 0 ? OUTCOME_PATH : OUTCOME_NO_PATH,
                     .path = path_of((const Point *)given.points, given.length),
                     .cost = NAN,
                     .metrics = NO_METRICS};
    const size_t most_points =
        most_reply_bytes(&hosted->current->graph->board->shape) / strlen("[0,0],");
    const char *fault = given.length > 0 && !given.points && !given.real_points
                            ? "its answer has a length, but no points to match"
                        : given.length > most_points
                            ? "its path has more points than the limit for this board, which is "
                              "what a program's reply can hold"
                            : NULL;
    path_store_clear(&hosted->path);
    for (size_t i = 0; !fault && given.real_points && i < given.length; i++) {
        const bool is_point = path_store_add(
            &hosted->path, (RealPoint){given.real_points[i].x, given.real_points[i].y});
        fault =
            is_point ? NULL : "its path has a point that is no number, or lies beyond any board";
        answer.path = path_store_view(&hosted->path);
    }
    if (fault) {
        return (Answer){.outcome = OUTCOME_ERROR, .message = fault, .metrics = NO_METRICS};
    }
    answer.metrics.expanded = given.expanded < 0 ? ABSENT : given.expanded;
    answer.metrics.time_ns = time_ns;
    return answer;
}

bool hosted_add_board(Hosted *hosted, int64_t number, Graph *graph, Error *error) {
    const Board *cells = graph->board;
    HostedBoard *board = allocate(1, sizeof *board);
    *board = (HostedBoard){.number = number, .graph = graph, .next = hosted->boards};
    rule_bare_name(&graph->rule, board->moves);
    board->view = (pr_plugin_board){board->moves,
                                    cells->shape.width,
                                    cells->shape.height,
                                    cells->walls,
                                    cells->costs,
                                    charge_names[graph->rule.name.charge],
                                    (double)graph->rule.name.diagonal / (double)BILLION,
                                    ends_name(&graph->rule.name),
                                    graph->rule.name.squeezes};
    board->state = &board->view;
    if (hosted->code.prepare) {
        prepare(hosted, board);
    }
    if (!board->state) {
        graph_release(graph);
        free(board);
        return FAIL_INPUT(error, "has no state, as its prepare() returned NULL");
    }
    hosted->boards = board;
    return true;
}

bool hosted_change(Hosted *hosted, Changes cells, Prepared *spent, Error *error) {
    HostedBoard *board = hosted->current;
    const bool prepares_again = !hosted->solver && hosted->code.prepare;
    pr_plugin_point *points = allocate(cells.count, sizeof *points);
    for (size_t i = 0; i < cells.count; i++) {
        points[i] = (pr_plugin_point){cells.items[i].low.x, cells.items[i].low.y};
    }
    hosted->activity->calls++;
    if (prepares_again && hosted->code.release) {
        hosted->code.release(board->state);
    }
    if (!board_change(board->graph->board, cells)) {
        out_of_memory();
    }
    const int64_t began = clock_ns();
    if (hosted->solver) {
        hosted->solver->change(board->state, points, cells.count);
    } else if (prepares_again) {
        board->state = hosted->code.prepare(&board->view);
    }
    *spent = (Prepared){true, clock_ns() - began, 0};
    hosted->activity->calls++;
    free(points);
    return board->state || FAIL_INPUT(error, "has no state, as its prepare() returned NULL");
}

static HostedBoard **find_board(Hosted *hosted, int64_t number) {
    HostedBoard **place = &hosted->boards;
    while (*place && (*place)->number != number) {
        place = &(*place)->next;
    }
    return place;
}

void hosted_drop_board(Hosted *hosted, int64_t number) {
    HostedBoard **place = find_board(hosted, number);
    HostedBoard *board = *place;
    if (!board) {
        return;
    }
    *place = board->next;
    if (hosted->code.prepare && hosted->code.release) {
        const int64_t resident = hosted->solver ? footprint_now().resident : 0;
        hosted->activity->calls++;
        hosted->code.release(board->state);
        hosted->activity->calls++;
        hosted->kept_resident += hosted->solver ? footprint_now().resident - resident : 0;
    }
    graph_release(board->graph);
    free(board);
}

Graph *hosted_choose_board(Hosted *hosted, int64_t number) {
    hosted->current = *find_board(hosted, number);
    return hosted->current ? hosted->current->graph : NULL;
}
