#include "probe/hunt.h"

#include "cli/setting.h"
#include "input/values.h"
#include "report/picture_text.h"
#include "run/exhibit.h"
#include "store/failures.h"
#include "store/folder.h"
#include "support/console.h"
#include "support/escape.h"

#include <stdlib.h>

enum {
    DEFAULT_CASES = 20000,
    DEFAULT_SIDE = 40,
    LONG_SIDE = 300,
    MOST_SIDE = 4096,
    SIDE_DRAWN = 100,
    QUERIES_LISTED = 5
};

typedef struct {
    const Options *options;
    Folder folder;
    char *solve_options;
    Text failures;
    int64_t rows;
    Text text;
} Findings;

static Point read_size(const Options *options, OptionId option, Point fallback) {
    option = option_given(options, OPTION_BOARD) ? OPTION_BOARD : option;
    const char *text = options->values[option];
    Shape shape = {.width = fallback.x, .height = fallback.y};
    Error error;
    if (text && text[strspn(text, "0123456789")] == '\0') {
        shape.width = shape.height = (int32_t)option_whole(options, option, 1, MOST_SIDE, 0);
    } else if (text) {
        require_option(
            option,
            read_board_size(text, &shape, &error) &&
                ((shape.width > 0 && GREATEST(shape.width, shape.height) <= MOST_SIDE) ||
                 FAIL_INPUT(&error, "a hunt's boards are limited to %d cells a side", MOST_SIDE)),
            &error);
    }
    return (Point){shape.width, shape.height};
}

static Confines read_confines(const Options *options) {
    Confines confines = {.least = read_size(options, OPTION_MIN_SIZE, (Point){1, 1}),
                         .walls = option_choice(options, OPTION_WALLS,
                                                (const char *const[]){"any", "none", NULL}) == 0,
                         .reachable_only = option_given(options, OPTION_REACHABLE),
                         .blocked_ends = option_given(options, OPTION_BLOCKED_ENDS)};
    confines.most = read_size(options, OPTION_MAX_SIZE,
                              (Point){GREATEST(DEFAULT_SIDE, confines.least.x + 8),
                                      GREATEST(DEFAULT_SIDE, confines.least.y + 8)});
    confines.longest = read_size(
        options, OPTION_MAX_SIZE,
        (Point){GREATEST(LONG_SIDE, confines.most.x), GREATEST(LONG_SIDE, confines.most.y)});
    if (confines.least.x > confines.most.x || confines.least.y > confines.most.y) {
        usage_error("--min-size is larger than --max-size");
    }
    Error error;
    require(
        rule_parse(option_given(options, OPTION_MOVES) ? options->values[OPTION_MOVES] : "knight",
                   &confines.rule, &error),
        &error);
    return confines;
}

static void put_task(Text *text, const Task *task, int32_t origin) {
    const Shape *shape = &task->graph->board->shape;
    text_format(text, "%dx%d from (%d,%d) to (%d,%d)", shape->width, shape->height,
                task->start.x + origin, task->start.y + origin, task->goal.x + origin,
                task->goal.y + origin);
}

static void put_route(Text *text, const char *label, Path path, int32_t origin) {
    enum { MOST_POINTS = 200 };
    if (path.length > 0) {
        text_format(text, "    %s ", label);
        put_points(text, (Path){path.points, LEAST(path.length, MOST_POINTS)}, origin);
        text_put(text, path.length > MOST_POINTS ? " ...\n" : "\n");
    }
}

static void put_catch(Findings *findings, const Entrant *entrant, const Catch *caught) {
    const int32_t origin = findings->options->origin;
    const Task *task = &caught->trial.tasks[caught->trial.count - 1];
    Text *text = &findings->text;
    text_put(text, "    smallest: ");
    put_task(text, task, origin);
    const size_t earlier = caught->trial.count - 1;
    for (size_t i = 0; i < LEAST(earlier, QUERIES_LISTED); i++) {
        text_put(text, i == 0 ? "\n    but only after " : "\n    and ");
        put_task(text, &caught->trial.tasks[i], origin);
    }
    if (earlier > QUERIES_LISTED) {
        text_format(text, "\n    and %zu more", earlier - QUERIES_LISTED);
    }
    text_format(text, "\n    %s: ", verdict_names[caught->verdict]);
    put_terminal_lines(text, caught->reason.message);
    text_put(
        text,
        caught->repeatable
            ? "\n\n"
            : "\n    It did not fail again when started afresh, so the case was not shrunk.\n\n");
    const Panel panels[] = {{caught->path.length > 0 ? "its path" : "the case", caught->path},
                            {"an optimal path", caught->optimal_path}};
    if (put_drawing(text, task, panels, caught->truth.reachable ? 2 : 1, DRAW_TEXT, SIDE_DRAWN)) {
        text_char(text, '\n');
    }
    put_route(text, "its path:", caught->path, origin);
    put_route(text, "optimal: ", caught->optimal_path, origin);
    if (caught->trial.count == 1) {
        text_put(text, "    ");
        put_solve_command(
            text, &(Scene){.task = task, .entrant = entrant, .options = findings->solve_options});
        text_char(text, '\n');
    }
    text_char(text, '\n');
}

static void write_catch(Findings *findings, const char *solver, Kind kind, const Catch *caught) {
    for (size_t i = 0; i < caught->trial.count; i++) {
        const Task *task = &caught->trial.tasks[i];
        const bool last = i + 1 == caught->trial.count;
        char *id = format_string("%s: %s", solver, last ? kind_names[kind] : "earlier query");
        const double expected = !last                     ? task->expected
                                : caught->truth.reachable ? caught->truth.value
                                                          : -1;
        const Failure failure = {++findings->rows,
                                 id,
                                 task->graph,
                                 task->start,
                                 task->goal,
                                 expected,
                                 i > 0,
                                 solver,
                                 last ? caught->reason.message : ""};
        Error error;
        require(put_failure(&findings->failures, findings->folder.path, &failure, &error), &error);
        free(id);
    }
}

static void hunt_one(Findings *findings, const Lineup *lineup, size_t index, const HuntPlan *plan) {
    const Entrant *entrant = &lineup->entrants[index];
    Text *text = &findings->text;
    Catch catches[KIND_COUNT] = {0};
    hunt(lineup, index, plan, catches);
    int64_t tried = 0;
    int64_t failed = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        tried += catches[kind].tried;
        failed += catches[kind].failed;
    }
    if (tried == 0) {
        usage_error("solver '%s' skipped every case under %s, and a check of nothing must not pass",
                    entrant->solver.name, plan->confines.rule.name);
    }
    put_terminal(text, entrant->solver.name);
    text_format(text, " under %s: %s%s%s in %s cases\n", plan->confines.rule.name,
                style(failed > 0 ? STYLE_BAD : STYLE_GOOD), failed > 0 ? "FAILS" : "no failure",
                style(STYLE_PLAIN), figure_count(tried).text);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Catch *caught = &catches[kind];
        text_format(text, "  %s: %s of %s failed%s\n", kind_names[kind],
                    figure_count(caught->failed).text, figure_count(caught->tried).text,
                    caught->retired ? "; no more of these were tried" : "");
        if (caught->failed > 0) {
            put_catch(findings, entrant, caught);
            write_catch(findings, entrant->solver.name, kind, caught);
        }
        catch_free(caught);
    }
    if (failed == 0) {
        const Confines *confines = &plan->confines;
        text_format(text, "  on boards of %dx%d", confines->least.x, confines->least.y);
        if (!point_equal(confines->least, confines->most)) {
            text_format(text, " to %dx%d", confines->most.x, confines->most.y);
        }
        text_format(text, "%s\n",
                    point_equal(confines->most, confines->longest)
                        ? ""
                        : ", and a few long ones; --max-size tries larger");
    }
    text->length = failed == 0 && plan->quiet ? 0 : text->length;
    print_text(text);
    fflush(stdout);
}

static void put_replay(Findings *findings, const Lineup *lineup, const char *path) {
    Text *text = &findings->text;
    text_put(text, "To run these cases again:\n  ");
    put_shell(text, findings->options->words[0]);
    text_put(text, " run ");
    put_shell(text, path);
    for (size_t i = 0; i < lineup->count; i++) {
        const Entrant *entrant = &lineup->entrants[i];
        text_put(text, " --solver ");
        put_shell(text, entrant->solver.name);
        bool given = !entrant->option;
        for (size_t j = 0; j < i; j++) {
            given = given || (lineup->entrants[j].option &&
                              strcmp(lineup->entrants[j].option, entrant->option) == 0);
        }
        if (!given) {
            text_format(text, " %s", entrant->option);
        }
    }
    text_format(text, "%s --out ", findings->solve_options);
    put_shell(text, path_join(findings->folder.path, "replay").text);
    text_char(text, '\n');
}

static Status hunt_command(Options *options) {
    const char *out =
        option_given(options, OPTION_OUT) ? options->values[OPTION_OUT] : "results/hunt";
    Lineup lineup = setting_lineup(options, options->values[OPTION_SOLVERS], true);
    HuntPlan plan = {
        .confines = read_confines(options),
        .terms = setting_terms(options),
        .seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1),
        .cases = option_whole(options, OPTION_CASES, 1, INT64_MAX,
                              option_given(options, OPTION_SECONDS) ? 0 : DEFAULT_CASES),
        .seconds = option_number(options, OPTION_SECONDS, 0.001, 1e8, 0) / (double)lineup.count,
        .quiet = option_given(options, OPTION_QUIET),
        .patience = &options->extensions.options};
    plan.patience->persistent = true;
    for (size_t i = 0; i < lineup.count; i++) {
        const Solver *solver = &lineup.entrants[i].solver;
        if (!plan.terms.strict && !solver->promise_given &&
            solver_promise(solver, &plan.confines.rule) == PROMISE_NONE) {
            say("warning: %s promises nothing under %s, so its long paths pass; --strict holds it "
                "to optimality",
                solver->name, plan.confines.rule.name);
        }
    }
    Findings findings = {.options = options};
    Error error;
    lineup_notice(&lineup, &plan.confines.rule,
                  &(Shape){.width = plan.confines.least.x, .height = plan.confines.least.y});
    require(lineup_check_applied(&lineup, &error) &&
                folder_check_ownership(out, (const char *const[]){FAILURES_FILE, NULL}, &error) &&
                folder_claim(&findings.folder, out, &error),
            &error);
    if (path_exists(path_join(out, SUMMARY_FILE).text)) {
        usage_error("%s holds a finished run, whose " FAILURES_FILE
                    " would be lost; pass another --out",
                    out);
    }
    findings.solve_options = setting_solve_options(options);
    text_put(&findings.failures, failures_header);
    const FilePath path = path_join(out, FAILURES_FILE);
    const bool has_earlier = path_exists(path.text);
    for (size_t i = 0; i < lineup.count; i++) {
        if (entrant_attends(&lineup.entrants[i], &plan.confines.rule)) {
            hunt_one(&findings, &lineup, i, &plan);
        }
        // After the fix, an earlier hunt's cases are the user's regression test.
        require((findings.rows == 0 && has_earlier) ||
                    file_save(path.text, &findings.failures, &error),
                &error);
    }
    if (findings.rows > 0) {
        put_replay(&findings, &lineup, path.text);
        print_text(&findings.text);
    } else if (has_earlier && !plan.quiet) {
        say("%s is from an earlier hunt, and was left as it was.", path.text);
    }
    lineup_free(&lineup);
    free(findings.solve_options);
    text_free(&findings.failures);
    text_free(&findings.text);
    return findings.rows > 0 ? STATUS_CHECK_FAILED : STATUS_OK;
}

const Command command_hunt = {
    "hunt",
    "",
    "Search for the smallest cases on which a solver fails",
    "It tries all pairs on small open boards, then seeded boards that grow, under one rule\n"
    "(default: knight). It shrinks one failure of each kind (ordinary, unreachable, start = goal)\n"
    "and writes them to failures.csv in --out (default: results/hunt). The size options,\n"
    "--walls none and --reachable confine it to what your code is meant for.\n\n"
    "Example: pathrace hunt --moves octile --program 'mine=python3 solver.py'",
    0,
    0,
    (const OptionId[]){OPTION_MOVES, OPTION_SOLVERS, USER_CODE_OPTIONS, OPTION_CASES,
                       OPTION_SECONDS, OPTION_SEED, OPTION_BOARD, OPTION_MIN_SIZE, OPTION_MAX_SIZE,
                       OPTION_WALLS, OPTION_REACHABLE, OPTION_STRICT, OPTION_MAX_EXPANSIONS,
                       OPTION_MAX_MEMORY, OPTION_OUT, OPTION_ORIGIN, OPTION_QUIET, OPTION_END},
    hunt_command};
