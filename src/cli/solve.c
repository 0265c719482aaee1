#include "app/console.h"
#include "app/files.h"
#include "cli/output_files.h"
#include "cli/shared_options.h"
#include "cli/solve_input.h"
#include "report/export/trace_files.h"
#include "report/pictures/searches_sheet.h"
#include "report/text/solution_text.h"

#include <stdlib.h>
#include <strings.h>

// NULL without --trace.
static TraceWriter *choose_trace_writer(const Options *options) {
    const char *path = options->values[OPTION_TRACE];
    const char *picture = options->values[OPTION_SVG];
    if (!path) {
        return NULL;
    }
    const char *dot = strrchr(path_base(path), '.');
    const bool is_page = trace_is_page(path);
    if (!is_page && !(dot && strcasecmp(dot, ".csv") == 0)) {
        usage_error("--trace: '%.200s' must end in .html, for a page, or in .csv, for rows", path);
    }
    if (picture && (strcmp(path, picture) == 0 || path_same_file(path, picture))) {
        usage_error("--trace and --svg name the same file");
    }

    return is_page ? save_trace_page : save_trace_rows;
}

static SolverList choose_solvers(const Options *options, const Graph *graph, bool chosen) {
    char *own = format_string(rule_is_any_angle(&graph->rule) ? "astar%.0s" : "astar:%s",
                              graph->rule.family->own_heuristic);
    SolverList solvers =
        option_solvers(options, chosen ? options->values[OPTION_SOLVERS] : own, true);
    free(own);
    Error error;
    require(solver_list_confine(&solvers, &graph->rule, &graph->board->shape, &error), &error);
    return solvers;
}

static Status solve_command(Options *options) {
    static const char *const drawings[] = {
        [DRAW_TEXT] = "text", [DRAW_MATRIX] = "matrix", [DRAW_NONE] = "none", NULL};
    CheckOptions checks = option_checks(options);
    checks.notation.chess = ends_are_squares(options);
    const bool has_user_code = options->extensions.count > 0;
    const SolutionStyle look = {
        checks.notation, (Drawing)option_choice(options, OPTION_DRAW, drawings),
        option_given(options, OPTION_DRAW), option_given(options, OPTION_QUIET)};
    TraceWriter *save_trace = choose_trace_writer(options);
    Solution solution = {.most_steps = option_whole(options, OPTION_MAX_PATH, 0, INT64_MAX, 100000),
                         .chosen = has_user_code || option_given(options, OPTION_SOLVERS),
                         .needs_truth = has_user_code || checks.strict};
    check_output_files(options);
    solution.task = solve_input(options);
    SolverList solvers = choose_solvers(options, solution.task.graph, solution.chosen);
    // A formula has no steps to trace.
    solution.chosen |= save_trace != NULL;
    CaseRunner runner;
    runner_init(&runner, &solvers, &checks);
    solution_find(&solution, &runner);
    Text text = {0};
    if (option_given(options, OPTION_JSON)) {
        put_solution_json(&text, &solution, look);
    } else {
        put_solution(&text, &solution, look);
    }
    print_text(&text);
    text_free(&text);
    Error error;
    require(
        (!option_given(options, OPTION_SVG) ||
         save_searches_sheet(options->values[OPTION_SVG], &runner, &solution.task, &solution.truth,
                             &error)) &&
            (!save_trace || save_trace(options->values[OPTION_TRACE], &runner, &solution, &error)),
        &error);
    runner_free(&runner);
    solver_list_free(&solvers);
    solution_free(&solution);
    return solution.passed ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Command command_solve = {
    "solve",
    "",
    "Solve one case, and check the answer",
    "The default solver is A* under the rule's own heuristic, which is optimal. Given no case,\n"
    "it reads the width, height, start x and y, and goal x and y from standard input.\n"
    "--svg draws what each solver expanded, side by side, and --trace steps through that.\n\n"
    "Example: pathrace solve --board 100x100 --from 88,15 --to 95,1",
    0,
    0,
    (const OptionId[]){OPTION_BOARD,   OPTION_MAP,        OPTION_GRID,           OPTION_FROM,
                       OPTION_TO,      OPTION_MOVES,      OPTION_SOLVER,         OPTION_MORE,
                       MAP_OPTIONS,    OPTION_STRICT,     OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY,
                       OPTION_PROGRAM, USER_CODE_OPTIONS, OPTION_DRAW,           OPTION_SVG,
                       OPTION_TRACE,   OPTION_JSON,       OPTION_MAX_PATH,       OPTION_FORCE,
                       OPTION_QUIET,   OPTION_END},
    solve_command};
