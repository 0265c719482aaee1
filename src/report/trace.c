#include "report/trace.h"

#include "run/exhibit.h"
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

static void widen(void *context, Point cell) {
    Watch *watch = context;
    bounds_include(&watch->bounds, (Path){&cell, 1});
    watch->seen++;
}

static void shade(void *context, Point cell) {
    Watch *watch = context;
    const int64_t square = frame_square(&watch->frame, cell);
    const int64_t tenth = watch->seen++ * 10 / GREATEST(watch->total, 1);
    if (square >= 0 && watch->squares[square] == '.') {
        watch->squares[square] = (char)('0' + LEAST(tenth, 9));
    }
}

static void add_captions(cJSON *picture, const char *solver, const Rule *rule,
                         const Ruling *ruling) {
    Text subtitle = {0};
    text_put(&subtitle, verdict_names[ruling->judgement.verdict]);
    if (ruling->judgement.walked) {
        text_format(&subtitle, ", cost %.8g", rule_value(rule, ruling->judgement.walk.cost));
    }
    if (ruling->answer->metrics.expanded != ABSENT) {
        text_format(&subtitle, ", %s expanded",
                    figure_count(ruling->answer->metrics.expanded).text);
    }
    json_add_text(picture, "title", solver);
    json_add_text(picture, "subtitle", text_string(&subtitle));
    text_free(&subtitle);
}

cJSON *trace_searches(Referee *referee, const Task *task, Finding *finding) {
    const Lineup *lineup = referee->lineup;
    const Graph *graph = task->graph;
    Watch watch = {.bounds = bounds_of_ends(task->start, task->goal)};
    int64_t *totals = allocate(lineup->count, sizeof *totals);
    Ruling ruling;
    referee->workspace.observer = (Observer){.expanded = widen, .context = &watch};
    for (size_t i = 0; i < lineup->count; i++) {
        watch.seen = 0;
        referee_try(referee, i, task, finding, &ruling);
        bounds_include(&watch.bounds, ruling.answer->path);
        totals[i] = watch.seen;
    }
    watch.frame = frame_around(&graph->board->shape, watch.bounds, MOST_SIDE);
    referee->workspace.observer.expanded = shade;
    cJSON *pictures = cJSON_CreateArray();
    for (size_t i = 0; i < lineup->count; i++) {
        watch.squares = frame_squares(&watch.frame, graph->board);
        watch.seen = 0;
        watch.total = totals[i];
        referee_try(referee, i, task, finding, &ruling);
        cJSON *picture =
            picture_create(&watch.frame, watch.squares, &graph->rule, task->start, task->goal);
        picture_add_path(picture, "path", ruling.answer->path);
        add_captions(picture, lineup->entrants[i].solver.name, &graph->rule, &ruling);
        cJSON_AddItemToArray(pictures, picture);
        free(watch.squares);
    }
    referee->workspace.observer = (Observer){0};
    free(totals);
    return pictures;
}
