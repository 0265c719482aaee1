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
    char *outcome;
    char *failure; // NULL unless it gave no answer to draw
} Attempt;

static Attempt attempt_with(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                            Watch *watch) {
    Judgement judgement;
    watch->seen = 0;
    const Answer *answer = runner_try(runner, solver, task, truth, &judgement);
    Text outcome = {0};
    text_put(&outcome, verdict_names[judgement.verdict]);
    if (judgement.steps != ABSENT) {
        text_format(&outcome, ", cost %.8g", ticks_value(judgement.cost));
    }
    if (answer->metrics.expanded != ABSENT) {
        text_format(&outcome, ", %s expanded", figure_count(answer->metrics.expanded).text);
    }
    char *failure =
        judgement.verdict == VERDICT_ERROR ? copy_string(judgement.reason.message) : NULL;
    const int64_t expansions = watch->seen;
    const Attempt attempt = {
        comparison_for_verdict(runner, task, truth, answer->path, judgement.verdict), expansions,
        text_string(&outcome), failure};
    const Bounds bounds = comparison_bounds(&attempt.paths, task);
    bounds_include(&watch->bounds, path_of((Point[]){bounds.low, bounds.high}, 2));
    return attempt;
}

static void add_panels(Sheet *sheet, const SolverEntry *entry, const Attempt *attempt,
                       const Task *task, const Watch *watch) {
    const Frame *frame = &watch->frame;
    cJSON *picture = picture_create(frame, watch->squares, task->graph, task->start, task->goal);
    comparison_draw(&attempt->paths, frame, picture);
    Heading heading = {entry->solver.name, entry_heuristic(entry, &task->graph->rule),
                       attempt->outcome, attempt->failure};
    sheet_add(sheet, picture, heading);
    const PathComparison *paths = &attempt->paths;
    if ((paths->has_fault || (paths->own.length > 0 && paths->best.length > 0)) &&
        GREATEST(frame->columns, frame->rows) > 2 * CLOSE_UP_SIDE) {
        const Frame close = frame_close_to(&task->graph->board->shape,
                                           comparison_focus(paths, task), CLOSE_UP_SIDE);
        picture_add_window(picture, &close);
        heading.outcome = "close-up of where it goes wrong";
        sheet_add(sheet, comparison_picture(paths, task, &close), heading);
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
    Sheet sheet = {&order_palette, task->graph->rule.name.text,
                   .notation = runner->checks.notation};
    for (size_t i = 0; i < solvers->count; i++) {
        watch.squares = frame_squares(&watch.frame, task->graph->board);
        watch.seen = 0;
        watch.total = attempts[i].expansions;
        if (watch.total > 0) {
            runner_solve(runner, i, task);
        }
        add_panels(&sheet, &solvers->entries[i], &attempts[i], task, &watch);
        free(watch.squares);
        free(attempts[i].outcome);
        free(attempts[i].failure);
        comparison_free(&attempts[i].paths);
    }
    runner_watch(runner, NULL);
    free(attempts);
    return sheet_save(&sheet, path, error);
}
