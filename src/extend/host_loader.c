#include "extend/host_loader.h"

#include "extend/extensions.h"
#include "support/files.h"
#include "support/memory.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { MOST_HEURISTICS = 1000 };

static Cost estimate(const Estimator *estimator, Point from) {
    const Hosted *hosted = estimator->heuristic->context;
    Activity *activity = hosted->activity;
    activity->x = from.x;
    activity->y = from.y;
    activity->calls++;
    const double value = hosted->code->estimate(hosted->current->state, from.x, from.y,
                                                estimator->goal.x, estimator->goal.y);
    activity->calls++;
    return checked_estimate(estimator, from, value);
}

static bool check_descriptor(const pr_plugin *descriptor, Error *error) {
    if (!descriptor) {
        return FAIL_INPUT(
            error,
            "the symbol pathrace_plugin is missing; define it as pathrace_plugin.h describes");
    }
    if (descriptor->version != PR_PLUGIN_VERSION) {
        return FAIL_INPUT(error,
                          "the plug-in has version %u, but this pathrace reads version %d; "
                          "rebuild it with this pathrace_plugin.h",
                          descriptor->version, PR_PLUGIN_VERSION);
    }
    if (descriptor->heuristic_count == 0 || descriptor->heuristic_count > MOST_HEURISTICS ||
        !descriptor->heuristics) {
        return FAIL_INPUT(error, "the descriptor must list 1 to %d heuristics", MOST_HEURISTICS);
    }
    for (size_t i = 0; i < descriptor->heuristic_count; i++) {
        if (!descriptor->heuristics[i].name || !descriptor->heuristics[i].estimate) {
            return FAIL_INPUT(error,
                              "a heuristic in the descriptor has no name or no estimate function");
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
    hosted->descriptor = dlsym(library, "pathrace_plugin");
    if (!check_descriptor(hosted->descriptor, error)) {
        return false;
    }
    if ((size_t)index >= hosted->descriptor->heuristic_count) {
        return FAIL_INPUT(error, "the plug-in has changed since pathrace started");
    }
    hosted->code = &hosted->descriptor->heuristics[index];
    hosted->heuristic = (Heuristic){.name = hosted->code->name,
                                    .estimate = estimate,
                                    .gives_costs = true,
                                    .real_valued = true,
                                    .context = hosted};
    return true;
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
                                    (double)graph->rule.name.diagonal / BILLION};
    hosted->activity->calls++;
    board->state = hosted->code->prepare ? hosted->code->prepare(&board->view) : &board->view;
    hosted->activity->calls++;
    if (!board->state) {
        graph_release(graph);
        free(board);
        return FAIL_INPUT(error, "has no state, as its prepare() returned NULL");
    }
    hosted->boards = board;
    return true;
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
    if (hosted->code->prepare && hosted->code->release) {
        hosted->activity->calls++;
        hosted->code->release(board->state);
        hosted->activity->calls++;
    }
    graph_release(board->graph);
    free(board);
}

Graph *hosted_choose_board(Hosted *hosted, int64_t number) {
    hosted->current = *find_board(hosted, number);
    return hosted->current ? hosted->current->graph : NULL;
}
