#include "report/text/hunt_text.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/interrupt.h"
#include "app/names.h"
#include "report/pictures/drawing.h"
#include "run/case_snapshot.h"
#include "store/failures.h"
#include "store/file_names.h"

enum { SIDE_DRAWN = 100, QUERIES_LISTED = 5, EARLIER_BOARDS_DRAWN = 2, MOST_POINTS = 200 };

static void put_task(Text *text, const Task *task, int32_t origin) {
    const Shape *shape = &task->graph->board->shape;
    text_format(text, shape_is_plane(shape) ? "the plane" : "%dx%d", shape->width, shape->height);
    text_format(text, " from (%d,%d) to (%d,%d)", task->start.x + origin, task->start.y + origin,
                task->goal.x + origin, task->goal.y + origin);
}

static void put_route(Text *text, const char *label, Path path, int32_t origin) {
    if (path.length > 0) {
        text_format(text, "    %s ", label);
        put_points(text, (Path){path.points, LEAST(path.length, MOST_POINTS)}, origin);
        text_put(text, path.length > MOST_POINTS ? " ...\n" : "\n");
    }
}

static void put_earlier_queries(Text *text, const QuerySequence *sequence, int32_t origin) {
    const size_t earlier = sequence->count - 1;
    for (size_t i = 0; i < LEAST(earlier, QUERIES_LISTED); i++) {
        text_put(text, i == 0 ? "\n    but only after " : "\n    and ");
        put_task(text, &sequence->tasks[i], origin);
    }
    if (earlier > QUERIES_LISTED) {
        text_format(text, "\n    and %zu more", earlier - QUERIES_LISTED);
    }
}

static void put_earlier_boards(Text *text, const QuerySequence *sequence) {
    for (size_t i = 0; sequence->count <= EARLIER_BOARDS_DRAWN + 1 && i + 1 < sequence->count;
         i++) {
        const Task *task = &sequence->tasks[i];
        if (!shape_equal(&task->graph->board->shape, &task[1].graph->board->shape) &&
            put_drawing(text, task, &(Panel){"the earlier board", {0}}, 1, DRAW_TEXT, SIDE_DRAWN)) {
            text_char(text, '\n');
        }
    }
}

static bool put_command(Text *text, const HuntView *view, const SolverEntry *entry,
                        const Task *task, Error *error) {
    const Repeat repeat = {task, entry, NULL, view->repeated_options};
    FilePath name = {""};
    if (repeat_needs_board_file(&repeat) &&
        !board_file_save(view->folder, task->graph->board, &name, error)) {
        return false;
    }
    text_put(text, "    ");
    put_solve_command(text, &repeat, path_join(view->folder, name.text).text);
    text_char(text, '\n');
    return true;
}

static bool put_smallest(Text *text, const HuntView *view, const SolverEntry *entry,
                         const KindResult *result, Error *error) {
    const int32_t origin = view->plan->checks.origin;
    const Task *task = &result->sequence.tasks[result->sequence.count - 1];
    text_put(text, "    smallest: ");
    put_task(text, task, origin);
    put_earlier_queries(text, &result->sequence, origin);
    text_format(text, "\n    %s: ", verdict_names[result->verdict]);
    put_terminal_lines(text, result->reason.message);
    Names causes = hint_causes(result->hints);
    put_causes(text, "\n    What would explain every one of these failures: ", &causes);
    names_free(&causes);
    if (!result->repeatable) {
        text_put(text, interrupted()
                           ? "\n    The hunt was interrupted before it could shrink this."
                           : "\n    It did not fail again when started afresh, so the case "
                             "was not shrunk.");
    }
    text_put(text, "\n\n");
    put_earlier_boards(text, &result->sequence);
    const Panel panels[] = {{result->path.length > 0 ? "its path" : "the case", result->path},
                            {"an optimal path", result->optimal_path}};
    if (put_drawing(text, task, panels, result->truth.reachable ? 2 : 1, DRAW_TEXT, SIDE_DRAWN)) {
        text_char(text, '\n');
    }
    put_route(text, "its path:", result->path, origin);
    put_route(text, "optimal: ", result->optimal_path, origin);
    const bool good = result->sequence.count > 1 || !result->repeatable ||
                      put_command(text, view, entry, task, error);
    text_char(text, '\n');
    return good;
}

static void put_untried(Text *text, const HuntLimits *limits) {
    const struct {
        bool untried;
        const char *what;
    } parts[] = {{limits->plane, "bounded boards and walls (leave out --board inf)"},
                 {limits->costs.count == 0, "costs (--costs 0.5,1,3)"},
                 {!limits->blocked_ends, "ends on walls (--blocked-ends)"},
                 {!limits->plane, "the plane (--board inf)"}};
    text_put(text, "  not tried:");
    for (size_t i = 0, count = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].untried) {
            text_format(text, "%s %s", count++ > 0 ? "," : "", parts[i].what);
        }
    }
    text_char(text, '\n');
}

static void put_scope(Text *text, const HuntLimits *limits) {
    if (limits->plane) {
        text_put(text, "  on the plane\n");
        return;
    }
    text_format(text, "  on boards of %dx%d", limits->least.x, limits->least.y);
    if (!point_equal(limits->least, limits->most)) {
        text_format(text, " to %dx%d", limits->most.x, limits->most.y);
    }
    text_format(text, "%s\n",
                point_equal(limits->most, limits->longest)
                    ? ""
                    : ", and a few long ones; --max-size tries larger");
}

bool put_hunt(Text *text, const HuntView *view, const SolverEntry *entry,
              const KindResult results[KIND_COUNT], Error *error) {
    const HuntTotals totals = hunt_totals(results);
    put_terminal(text, entry->solver.name);
    text_format(text, " under %s: %s%s%s in %s cases%s\n", view->plan->limits.rule.name.text,
                style(totals.failed > 0 ? STYLE_BAD : STYLE_GOOD),
                totals.failed > 0 ? "FAILS" : "no failure", style(STYLE_PLAIN),
                figure_count(totals.tried).text, interrupted() ? ", when it was interrupted" : "");
    bool good = true;
    for (CaseKind kind = 0; good && kind < KIND_COUNT; kind++) {
        const KindResult *result = &results[kind];
        text_format(text, "  %s: %s of %s failed%s\n", kind_names[kind],
                    figure_count(result->failed).text, figure_count(result->tried).text,
                    result->retired ? "; no more of these were tried" : "");
        if (result->excused > 0) {
            text_format(text,
                        "    note: on %s of them it met a limit of time or size; that is no "
                        "finding, as such a search may be long\n",
                        figure_count(result->excused).text);
        }
        good = result->failed == 0 || put_smallest(text, view, entry, result, error);
    }
    if (totals.failed == 0) {
        put_scope(text, &view->plan->limits);
        put_untried(text, &view->plan->limits);
    }
    return good;
}

void put_hunt_replay(Text *text, const HuntView *view, const SolverList *solvers) {
    text_put(text, "To run these cases again:\n  ");
    put_shell(text, program_name);
    text_put(text, " run ");
    put_shell_path(text, path_join(view->folder, FAILURES_FILE).text);
    Names given = {0};
    for (const SolverEntry *entry = solvers->entries; entry < solvers->entries + solvers->count;
         entry++) {
        text_put(text, " --solver ");
        put_shell(text, entry->solver.name);
        if (entry->extension && !names_has(&given, entry->extension->option)) {
            text_format(text, " %s", entry->extension->option);
            names_add(&given, entry->extension->option);
        }
    }
    names_free(&given);
    text_format(text, "%s --out ", view->repeated_options);
    put_shell_path(text, path_join(view->folder, "replay").text);
    text_char(text, '\n');
}
