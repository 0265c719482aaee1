#include "cli/setting.h"
#include "cli/solve_input.h"
#include "report/picture_svg.h"
#include "report/picture_text.h"
#include "report/trace.h"
#include "store/row.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/files.h"

#include <stdlib.h>

enum { SIDE_DRAWN_UNASKED = 40, SIDE_DRAWN = 2048, MOST_EXPANSIONS_TO_CHECK = 4000000 };

typedef struct {
    const Options *options;
    Task task;
    Finding finding;
    int64_t most_steps;
    Drawing drawing;
    bool several; // solvers
    Text text;
    cJSON *answers;
} Solution;

// One solver's answer, or the formula's, as it is printed.
typedef struct {
    Row row;
    Path path;
    bool unchecked; // legal, but no truth was found to compare it with
    const char *reason;
} Statement;

static void add_ticks(cJSON *object, const char *key, int64_t ticks) {
    char digits[NUMBER_BYTES];
    *format_ticks(digits, ticks) = '\0';
    cJSON_AddRawToObject(object, key, ticks == ABSENT ? "null" : digits);
}

static void add_json(Solution *solution, const Statement *statement) {
    const Row *row = &statement->row;
    const Metrics *metrics = &row->metrics;
    const Truth *truth = &solution->finding.truth;
    const bool too_long = row->steps > solution->most_steps;
    cJSON *object = json_append_object(solution->answers);
    json_add_text(object, "solver", row->solver);
    json_add_text(object, "verdict",
                  statement->unchecked ? "unchecked" : verdict_names[row->verdict]);
    cJSON_AddBoolToObject(object, "failed", row->failed);
    add_ticks(object, "cost", row->cost);
    add_ticks(object, "optimal",
              truth->reachable ? ticks_of_cost(&solution->task.graph->rule, truth->cost) : ABSENT);
    json_add_integer(object, "steps", row->steps);
    cJSON *path = statement->path.length == 0 || too_long ? cJSON_AddNullToObject(object, "path")
                                                          : cJSON_AddArrayToObject(object, "path");
    for (size_t i = 0; !too_long && i < statement->path.length; i++) {
        cJSON_AddItemToArray(path,
                             json_point(statement->path.points[i], solution->options->origin));
    }
    cJSON_AddBoolToObject(object, "path_omitted", too_long);
    json_add_integer(object, "expanded", metrics->expanded);
    json_add_integer(object, "generated", metrics->generated);
    json_add_integer(object, "reopened", metrics->reopened);
    json_add_integer(object, "necessary", metrics->necessary);
    add_ticks(object, "h_start", metrics->h_start);
    json_add_integer(object, "time_ns", metrics->time_ns);
    json_add_text(object, "reason", statement->reason);
}

static void put_headline(Text *text, const Rule *rule, const Row *row) {
    if (row->cost == ABSENT) {
        text_put(text, row->verdict == VERDICT_NO_PATH || row->verdict == VERDICT_MISSED
                           ? "no path"
                           : "no answer");
    } else if (row->steps == ABSENT || !rule_is_unit_cost(rule)) {
        text_put(text, "cost ");
        put_ticks(text, row->cost);
        text_put(text, row->steps == ABSENT ? "" : " in ");
    }
    if (row->steps != ABSENT) {
        text_format(text, "%lld move%s", (long long)row->steps, plural(row->steps));
    }
    text_char(text, '\n');
}

static void put_judgement(Text *text, const Statement *statement) {
    const Metrics *metrics = &statement->row.metrics;
    put_terminal(text, statement->row.solver);
    text_format(text, ": %s",
                statement->unchecked ? "unchecked" : verdict_names[statement->row.verdict]);
    if (*statement->reason) {
        text_put(text, " (");
        put_terminal_lines(text, statement->reason);
        text_char(text, ')');
    }
    if (metrics->expanded != ABSENT) {
        text_format(text, ", %s expanded", figure_count(metrics->expanded).text);
    }
    if (metrics->time_ns != ABSENT) {
        text_format(text, ", %s", figure_time((double)metrics->time_ns).text);
    }
    text_char(text, '\n');
}

static void state(Solution *solution, const Statement *statement) {
    const Options *options = solution->options;
    const bool asked_to_draw = option_given(options, OPTION_DRAW);
    const bool quiet = option_given(options, OPTION_QUIET);
    Text *text = &solution->text;
    if (option_given(options, OPTION_JSON)) {
        add_json(solution, statement);
        return;
    }
    text_put(text, text->length > 0 ? "\n" : "");
    put_headline(text, &solution->task.graph->rule, &statement->row);
    if (!quiet && statement->row.steps > solution->most_steps) {
        text_format(text, "The path is not printed, as it has more than %s steps (--max-path).\n",
                    figure_count(solution->most_steps).text);
    } else if (!quiet && statement->path.length > 0) {
        put_points(text, statement->path, options->origin);
        text_char(text, '\n');
    }
    if (solution->drawing != DRAW_NONE && (asked_to_draw || !quiet) &&
        !put_drawing(text, &solution->task, &(Panel){NULL, statement->path}, 1, solution->drawing,
                     asked_to_draw ? SIDE_DRAWN : SIDE_DRAWN_UNASKED) &&
        asked_to_draw) {
        say("The board is not drawn, as the path spans more than %d cells; --svg draws any size.",
            SIDE_DRAWN);
    }
    if (!quiet || statement->row.failed || solution->several) {
        put_judgement(text, statement);
    }
}

// Otherwise the user wants an answer more than a check of it.
static bool needs_truth(const Options *options) {
    return options->extensions.count > 0 || option_given(options, OPTION_STRICT);
}

static bool solve_with(Solution *solution, Referee *referee, size_t entrant) {
    const Truth *truth = &solution->finding.truth;
    Ruling ruling;
    referee_try(referee, entrant, &solution->task, &solution->finding, &ruling);
    const Answer *answer = ruling.answer;
    Statement statement = {
        row_of_ruling(&referee->lineup->entrants[entrant], &solution->task.graph->rule, &ruling),
        answer->path, false, ""};
    statement.unchecked = truth->source == TRUTH_UNKNOWN &&
                          ruling.judgement.verdict == VERDICT_SKIPPED &&
                          answer->outcome != OUTCOME_SKIPPED;
    char *least = format_string("the least is %.12g", truth->value);
    if (statement.unchecked) {
        statement.row.failed = needs_truth(solution->options);
        statement.reason = statement.row.failed
                               ? solution->finding.fault.message
                               : "too large to check against a ground-truth search";
        statement.row.verdict =
            answer->outcome == OUTCOME_NO_PATH ? VERDICT_NO_PATH : VERDICT_SKIPPED;
    } else if (statement.row.failed || answer->outcome == OUTCOME_LIMIT) {
        statement.reason = ruling.reason.message;
    } else if (!answer->message &&
               !board_ends_are_free(solution->task.graph->board, solution->task.start,
                                    solution->task.goal)) {
        statement.reason = "the start or the goal is a wall";
    } else {
        statement.reason = statement.row.verdict == VERDICT_SUBOPTIMAL ? least
                           : answer->message                           ? answer->message
                                                                       : "";
    }
    state(solution, &statement);
    free(least);
    return !statement.row.failed;
}

// Where a search would give nothing that could be printed, the formula answers alone.
static bool solve_by_formula(Solution *solution) {
    const Truth *truth = &solution->finding.truth;
    if (truth->source != TRUTH_FORMULA ||
        (truth->reachable && truth->steps <= solution->most_steps)) {
        return false;
    }
    Row row = {"formula", VERDICT_NO_PATH, false, ABSENT, ABSENT, NO_METRICS};
    if (truth->reachable) {
        row = (Row){"formula",    VERDICT_OPTIMAL,
                    false,        ticks_of_cost(&solution->task.graph->rule, truth->cost),
                    truth->steps, NO_METRICS};
    }
    state(solution, &(Statement){.row = row, .reason = ""});
    return true;
}

static Lineup choose_solvers(const Options *options, const Graph *graph) {
    const char *named = options->values[OPTION_SOLVERS];
    char *own = format_string("astar:%s", graph->rule.is.own_heuristic);
    Lineup lineup =
        setting_lineup(options, named || options->extensions.count > 0 ? named : own, true);
    free(own);
    size_t kept = 0;
    for (size_t i = 0; i < lineup.count; i++) {
        if (entrant_attends(&lineup.entrants[i], &graph->rule)) {
            lineup.entrants[kept++] = lineup.entrants[i];
        }
    }
    lineup.count = kept;
    Error error;
    lineup_notice(&lineup, &graph->rule, &graph->board->shape);
    require(lineup_check_applied(&lineup, &error), &error);
    return lineup;
}

static void save_picture(Solution *solution, Referee *referee, const char *path) {
    cJSON *pictures = trace_searches(referee, &solution->task, &solution->finding);
    Text svg = {0};
    Error error;
    put_picture_sheet(&svg, pictures, &order_palette);
    require(file_save(path, &svg, &error), &error);
    text_free(&svg);
    cJSON_Delete(pictures);
}

static Status solve_command(Options *options) {
    static const char *const drawings[] = {
        [DRAW_TEXT] = "text", [DRAW_MATRIX] = "matrix", [DRAW_NONE] = "none", NULL};
    const Terms terms = setting_terms(options);
    Solution solution = {.options = options,
                         .most_steps = option_whole(options, OPTION_MAX_PATH, 0, INT64_MAX, 100000),
                         .drawing = (Drawing)option_choice(options, OPTION_DRAW, drawings),
                         .answers = cJSON_CreateArray()};
    refuse_overwrite(options, OPTION_SVG);
    solution.task = solve_input(options);
    Lineup lineup = choose_solvers(options, solution.task.graph);
    Referee referee;
    referee_init(&referee, &lineup, &terms);
    // The solvers keep the full limit; this one bounds the wait for a check on a huge board.
    if (!needs_truth(options)) {
        referee.terms.limits.expansions = LEAST(terms.limits.expansions, MOST_EXPANSIONS_TO_CHECK);
    }
    referee_find_truth(&referee, &solution.task, &solution.finding);
    const bool chosen = option_given(options, OPTION_SOLVERS) || options->extensions.count > 0;
    const size_t searches = !chosen && solve_by_formula(&solution) ? 0 : lineup.count;
    solution.several = searches > 1;
    bool passed = true;
    for (size_t i = 0; i < searches; i++) {
        passed &= solve_with(&solution, &referee, i);
    }
    if (option_given(options, OPTION_JSON)) {
        put_json(&solution.text, solution.several ? solution.answers : solution.answers->child,
                 false);
    }
    print_text(&solution.text);
    if (option_given(options, OPTION_SVG)) {
        save_picture(&solution, &referee, options->values[OPTION_SVG]);
    }
    referee_free(&referee);
    lineup_free(&lineup);
    graph_release(solution.task.graph);
    text_free(&solution.text);
    cJSON_Delete(solution.answers);
    return passed ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Command command_solve = {
    "solve",
    "",
    "Solve one case, and check the answer",
    "The default solver is A* under the rule's own heuristic, which is optimal. Given no case,\n"
    "it reads the width, height, start x and y, and goal x and y from standard input.\n"
    "--svg draws what each solver expanded, side by side.\n\n"
    "Example: pathrace solve --board 100x100 --from 88,15 --to 95,1",
    0,
    0,
    (const OptionId[]){OPTION_BOARD, OPTION_MAP, OPTION_GRID, OPTION_FROM, OPTION_TO, OPTION_MOVES,
                       OPTION_SOLVER, OPTION_ORIGIN, OPTION_JSON, OPTION_DRAW, OPTION_SVG,
                       OPTION_MAX_PATH, OPTION_STRICT, OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY,
                       USER_CODE_OPTIONS, OPTION_ENCODING, OPTION_QUIET, OPTION_END},
    solve_command};
