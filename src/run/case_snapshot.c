#include "run/case_snapshot.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/grid_text.h"
#include "run/path_comparison.h"

#include <stdlib.h>

enum { MOST_PASTED_CELLS = 400 };

char *options_for_answer(const char *options, bool hung) {
    static const char strict[] = " --strict-timeout";
    return format_string("%s%s", options, hung && !strstr(options, strict) ? strict : "");
}

bool repeat_needs_board_file(const Repeat *repeat) {
    const Board *board = repeat->task->graph->board;
    return !repeat->map && board->walls &&
           (shape_area(&board->shape) > MOST_PASTED_CELLS || cost_letters_of(board).has_too_many);
}

void put_solver_options(Text *text, const SolverEntry *entry) {
    if (entry) {
        text_put(text, " --solver ");
        put_shell(text, entry->solver.name);
    }
    if (entry && entry->extension) {
        text_format(text, " %s", entry->extension->option);
    }
}

static void put_option(Text *text, const char *name, const char *value) {
    if (value && *value) {
        text_format(text, "--%s ", name);
        put_shell(text, value);
        text_char(text, ' ');
    }
}

static void put_inline_grid(Text *text, const Board *board) {
    const CostLetters letters = cost_letters_of(board);
    Text legend = {0};
    put_cost_legend(&legend, &letters);
    put_option(text, "legend", text_string(&legend));
    text_free(&legend);
    text_put(text, "--grid '");
    put_cells(text, board, &letters, "/");
    text_char(text, '\'');
}

// Up to the place of a board file's name.
static void put_solve_start(Text *text, const Repeat *repeat) {
    const Graph *graph = repeat->task->graph;
    put_shell(text, program_name);
    text_format(text, " solve --moves %s ", graph->rule.name.text);
    if (repeat->map) {
        put_option(text, "legend", repeat->map->options.legend);
        put_option(text, "layer", repeat->map->options.layer);
        put_option(text, "level", repeat->map->options.level);
        put_option(text, "headings", repeat->map->options.headings);
        text_put(text, "--map ");
        put_shell_path(text, repeat->map->path);
    } else if (repeat_needs_board_file(repeat)) {
        put_option(text, "legend", graph->board->costs ? COST_MATRIX_LEGEND : NULL);
        text_put(text, "--map ");
    } else if (graph->board->walls) {
        put_inline_grid(text, graph->board);
    } else {
        char name[BOARD_NAME_SIZE];
        shape_name(&graph->board->shape, name);
        text_format(text, "--board %s", name);
    }
}

static void put_solve_end(Text *text, const Repeat *repeat) {
    const Task *task = repeat->task;
    text_format(text, " --from %d,%d --to %d,%d", task->start.x, task->start.y, task->goal.x,
                task->goal.y);
    put_solver_options(text, repeat->entry);
    text_put(text, repeat->options);
}

void put_solve_command(Text *text, const Repeat *repeat, const char *board_file) {
    put_solve_start(text, repeat);
    if (repeat_needs_board_file(repeat)) {
        put_shell_path(text, board_file);
    }
    put_solve_end(text, repeat);
}

cJSON *snapshot_create(const CaseFacts *facts, const char *verdict, const char *reason) {
    cJSON *snapshot = cJSON_CreateObject();
    json_add_text(snapshot, "source", facts->source);
    json_add_integer(snapshot, "line", facts->line);
    json_add_text(snapshot, "id", facts->id);
    json_add_text(snapshot, "moves", facts->moves);
    json_add_text(snapshot, "board", facts->board);
    json_add_text(snapshot, "verdict", verdict);
    json_add_text(snapshot, "reason", reason);
    return snapshot;
}

// It frees both texts. worst_cases_place joins the parts.
static void add_parts(cJSON *snapshot, Text *before, const char *file, Text *after, bool writes) {
    json_add_text(snapshot, "command", "");
    cJSON *parts = cJSON_AddObjectToObject(snapshot, "command_parts");
    json_add_text(parts, "before", text_string(before));
    json_add_text(parts, "file", file);
    json_add_text(parts, "after", text_string(after));
    cJSON_AddBoolToObject(parts, "writes", writes);
    text_free(before);
    text_free(after);
}

void snapshot_add_solve_command(cJSON *snapshot, const Repeat *repeat, const char *board_file) {
    Text before = {0};
    Text after = {0};
    put_solve_start(&before, repeat);
    if (repeat_needs_board_file(repeat)) {
        put_solve_end(&after, repeat);
        add_parts(snapshot, &before, board_file, &after, false);
        return;
    }
    put_solve_end(&before, repeat);
    json_add_text(snapshot, "command", text_string(&before));
    text_free(&before);
}

void snapshot_add_run_command(cJSON *snapshot, const Repeat *repeat, const char *case_file,
                              const char *more_options) {
    Text before = {0};
    Text after = {0};
    put_shell(&before, program_name);
    text_put(&before, " run ");
    put_solver_options(&after, repeat->entry);
    text_format(&after, "%s%s --no-plots --quiet", repeat->options, more_options);
    add_parts(snapshot, &before, case_file, &after, true);
}

void snapshot_add_picture(cJSON *snapshot, CaseRunner *runner, const Task *task, const Truth *truth,
                          Path path, Notation notation) {
    const Shape *shape = &task->graph->board->shape;
    PathComparison comparison = compare_with_best(runner, task, truth, path);
    const Bounds bounds = comparison_bounds(&comparison, task);
    const Frame close = frame_filled_by(shape, comparison_focus(&comparison, task), CLOSE_UP_SIDE);
    // An open board has nothing to show beyond the paths.
    const Frame whole = shape->mapped ? frame_of_board(shape, CLOSE_UP_SIDE)
                                      : frame_filled_by(shape, bounds, CLOSE_UP_SIDE);
    cJSON *picture = comparison_picture(&comparison, task, &whole);
    picture_set_notation(picture, notation);
    cJSON_AddItemToObject(snapshot, "picture", picture);
    if (!frame_holds_board(&close, shape) && (shape->mapped || !bounds_fit_close_up(bounds))) {
        cJSON *close_up = comparison_picture(&comparison, task, &close);
        picture_set_notation(close_up, notation);
        cJSON_AddItemToObject(snapshot, "close_up", close_up);
        picture_add_window(picture, &close);
    }
    comparison_free(&comparison);
}
