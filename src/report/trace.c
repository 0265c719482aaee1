#include "report/trace.h"

#include "store/picture.h"
#include "support/console.h"
#include "support/memory.h"

#include <stdlib.h>

enum { MOST_SIDE = 512 };

// One pass finds the frame and the counts, and a second shades it, so no search is ever stored.
typedef struct {
    Bounds bounds;
    Frame frame;
    char *squares;
    int64_t seen;
    int64_t total;
} Watch;

static void widen(void *context, const Expansion *expansion) {
    Watch *watch = context;
    bounds_include(&watch->bounds, (Path){&expansion->cell, 1});
    watch->seen++;
}

static void shade(void *context, const Expansion *expansion) {
    Watch *watch = context;
    const int64_t square = frame_square(&watch->frame, expansion->cell);
    const int64_t tenth = watch->seen++ * 10 / GREATEST(watch->total, 1);
    if (square >= 0 && watch->squares[square] == '.') {
        watch->squares[square] = (char)('0' + LEAST(tenth, 9));
    }
}

static void add_captions(cJSON *picture, const char *solver, const Answer *answer,
                         const Judgement *judgement) {
    Text subtitle = {0};
    text_put(&subtitle, verdict_names[judgement->verdict]);
    if (judgement->steps != ABSENT) {
        text_format(&subtitle, ", cost %.8g", ticks_value(judgement->cost));
    }
    if (answer->metrics.expanded != ABSENT) {
        text_format(&subtitle, ", %s expanded", figure_count(answer->metrics.expanded).text);
    }
    json_add_text(picture, "title", solver);
    json_add_text(picture, "subtitle", text_string(&subtitle));
    text_free(&subtitle);
}

cJSON *trace_searches(CaseRunner *runner, const Task *task, const Truth *truth) {
    const SolverList *solvers = runner->solvers;
    const Graph *graph = task->graph;
    Watch watch = {.bounds = bounds_of_ends(task->start, task->goal)};
    int64_t *totals = allocate(solvers->count, sizeof *totals);
    Observer observer = {widen, &watch};
    runner_watch(runner, &observer);
    for (size_t i = 0; i < solvers->count; i++) {
        watch.seen = 0;
        const Path path = runner_solve(runner, i, task)->path;
        bounds_include(&watch.bounds, path);
        totals[i] = watch.seen;
        runner_restart(runner, i);
    }
    watch.frame = frame_around(&graph->board->shape, watch.bounds, MOST_SIDE);
    observer.expanded = shade;
    cJSON *pictures = cJSON_CreateArray();
    for (size_t i = 0; i < solvers->count; i++) {
        watch.squares = frame_squares(&watch.frame, graph->board);
        watch.seen = 0;
        watch.total = totals[i];
        Judgement judgement;
        const Answer *answer = runner_try(runner, i, task, truth, &judgement);
        cJSON *picture =
            picture_create(&watch.frame, watch.squares, graph, task->start, task->goal);
        picture_add_path(picture, "path", answer->path);
        add_captions(picture, solvers->entries[i].solver.name, answer, &judgement);
        cJSON_AddItemToArray(pictures, picture);
        free(watch.squares);
    }
    runner_watch(runner, NULL);
    free(totals);
    return pictures;
}
