#include "report/pictures/searches_sheet.h"

#include "app/console.h"
#include "app/memory.h"
#include "report/pictures/sheet.h"
#include "run/path_comparison.h"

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

static void widen(void *context, const SearchEvent *event) {
    Watch *watch = context;
    if (event->kind == CELL_EXPANDED) {
        bounds_include(&watch->bounds, path_of(&event->cell, 1));
        watch->seen++;
    }
}

static void shade(void *context, const SearchEvent *event) {
    Watch *watch = context;
    if (event->kind != CELL_EXPANDED) {
        return;
    }
    const int64_t square = frame_square(&watch->frame, event->cell);
    const int64_t tenth = watch->seen++ * PALETTE_SHADES / GREATEST(watch->total, 1);
    if (square >= 0 && watch->squares[square] == '.') {
        watch->squares[square] = (char)('0' + LEAST(tenth, PALETTE_SHADES - 1));
    }
}

// A solver's answer, and what to set beside it.
typedef struct {
    PathComparison paths;
    int64_t expansions;
    char *subtitle;
} Attempt;

static Attempt attempt_with(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                            Watch *watch) {
    Judgement judgement;
    watch->seen = 0;
    const Answer *answer = runner_try(runner, solver, task, truth, &judgement);
    Text subtitle = {0};
    text_put(&subtitle, verdict_names[judgement.verdict]);
    if (judgement.steps != ABSENT) {
        text_format(&subtitle, ", cost %.8g", ticks_value(judgement.cost));
    }
    if (answer->metrics.expanded != ABSENT) {
        text_format(&subtitle, ", %s expanded", figure_count(answer->metrics.expanded).text);
    }
    const Attempt attempt = {
        comparison_for_verdict(runner, task, truth, answer->path, judgement.verdict), watch->seen,
        text_string(&subtitle)};
    const Bounds bounds = comparison_bounds(&attempt.paths, task);
    bounds_include(&watch->bounds, path_of((Point[]){bounds.low, bounds.high}, 2));
    return attempt;
}

static void add_panel(cJSON *pictures, cJSON *picture, const char *title, const char *subtitle) {
    json_add_text(picture, "title", title);
    json_add_text(picture, "subtitle", subtitle);
    cJSON_AddItemToArray(pictures, picture);
}

static void add_panels(cJSON *pictures, const char *solver, const Attempt *attempt,
                       const Task *task, const Watch *watch) {
    const Frame *frame = &watch->frame;
    cJSON *picture = picture_create(frame, watch->squares, task->graph, task->start, task->goal);
    comparison_draw(&attempt->paths, frame, picture);
    add_panel(pictures, picture, solver, attempt->subtitle);
    const PathComparison *paths = &attempt->paths;
    if ((paths->has_fault || (paths->own.length > 0 && paths->best.length > 0)) &&
        GREATEST(frame->columns, frame->rows) > 2 * CLOSE_UP_SIDE) {
        const Frame close = frame_close_to(&task->graph->board->shape,
                                           comparison_focus(paths, task), CLOSE_UP_SIDE);
        picture_add_window(picture, &close);
        add_panel(pictures, comparison_picture(paths, task, &close), solver,
                  "close-up of where it goes wrong, without its expansions");
    }
}

bool save_searches_sheet(const char *path, CaseRunner *runner, const Task *task, const Truth *truth,
                         Error *error) {
    const SolverList *solvers = runner->solvers;
    Watch watch = {.bounds = bounds_of_ends(task->start, task->goal)};
    Attempt *attempts = allocate(solvers->count, sizeof *attempts);
    Observer observer = {widen, &watch};
    runner_watch(runner, &observer);
    for (size_t i = 0; i < solvers->count; i++) {
        attempts[i] = attempt_with(runner, i, task, truth, &watch);
    }
    watch.frame = frame_filled_by(&task->graph->board->shape, watch.bounds, MOST_SIDE);
    observer.notice = shade;
    cJSON *pictures = cJSON_CreateArray();
    for (size_t i = 0; i < solvers->count; i++) {
        watch.squares = frame_squares(&watch.frame, task->graph->board);
        watch.seen = 0;
        watch.total = attempts[i].expansions;
        if (watch.total > 0) {
            runner_solve(runner, i, task);
        }
        add_panels(pictures, solvers->entries[i].solver.name, &attempts[i], task, &watch);
        free(watch.squares);
        free(attempts[i].subtitle);
        comparison_free(&attempts[i].paths);
    }
    runner_watch(runner, NULL);
    free(attempts);
    return save_picture_sheet(path, pictures, &order_palette, runner->checks.origin, error);
}
