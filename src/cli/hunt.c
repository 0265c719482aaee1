#include "probe/hunt/hunt.h"

#include "app/console.h"
#include "app/interrupt.h"
#include "cli/shared_options.h"
#include "input/values.h"
#include "probe/hunt/hunt_file.h"
#include "report/text/hunt_text.h"
#include "store/folder.h"

#include <stdlib.h>

enum {
    DEFAULT_CASES = 20000,
    DEFAULT_SIDE = 40,
    WIDE_SIDE = 176,
    LONG_SIDE = 300,
    MOST_SIDE = 4096
};

static bool is_on_plane(const Options *options) {
    Shape shape;
    const char *text = options->values[OPTION_BOARD];
    return text && read_board_size(text, &shape, &(Error){0}) && shape_is_plane(&shape);
}

static Point read_size(const Options *options, OptionId option, Point fallback) {
    option = option_given(options, OPTION_BOARD) && !is_on_plane(options) ? OPTION_BOARD : option;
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

static void move_to_plane(const Options *options, HuntLimits *limits) {
    if (limits->costs.count > 0) {
        usage_error("--costs needs bounded boards; the plane has no cells to give them to");
    }
    warn_unused(options, (const OptionId[]){OPTION_MIN_SIZE, OPTION_BLOCKED_ENDS, OPTION_END},
                "the plane has no size and no walls");
    limits->plane = limits->reachable_only = true;
    limits->least = (Point){1, 1};
    limits->longest = read_size(options, OPTION_MAX_SIZE, (Point){MAX_OPEN_SIDE, MAX_OPEN_SIDE});
}

static HuntLimits read_limits(const Options *options) {
    HuntLimits limits = {.least = read_size(options, OPTION_MIN_SIZE, (Point){1, 1}),
                         .walls = option_choice(options, OPTION_WALLS,
                                                (const char *const[]){"any", "none", NULL}) == 0,
                         .reachable_only = option_given(options, OPTION_REACHABLE),
                         .blocked_ends = option_given(options, OPTION_BLOCKED_ENDS)};
    limits.most = read_size(options, OPTION_MAX_SIZE,
                            (Point){GREATEST(DEFAULT_SIDE, limits.least.x + 8),
                                    GREATEST(DEFAULT_SIDE, limits.least.y + 8)});
    limits.longest =
        read_size(options, OPTION_MAX_SIZE,
                  (Point){GREATEST(LONG_SIDE, limits.most.x), GREATEST(LONG_SIDE, limits.most.y)});
    limits.widest =
        read_size(options, OPTION_MAX_SIZE,
                  (Point){GREATEST(WIDE_SIDE, limits.most.x), GREATEST(WIDE_SIDE, limits.most.y)});
    limits.costs = option_costs(options);
    if (is_on_plane(options)) {
        move_to_plane(options, &limits);
    }
    if (limits.least.x > limits.most.x || limits.least.y > limits.most.y) {
        usage_error("--min-size is larger than --max-size");
    }
    limits.rule = option_rule(options, "knight");
    return limits;
}

static void warn_of_empty_promises(const SolverList *solvers, const HuntPlan *plan,
                                   const Shape *shape) {
    for (size_t i = 0; !plan->checks.strict && i < solvers->count; i++) {
        const Solver *solver = &solvers->entries[i].solver;
        if (!solver->promise_given &&
            solver_promise(solver, &plan->limits.rule, shape) == PROMISE_NONE) {
            say("warning: %s promises nothing under %s, so its long paths pass; --strict holds it "
                "to optimality",
                solver->name, plan->limits.rule.name.text);
        }
    }
}

static void hunt_one(const HuntView *view, const SolverList *solvers, size_t index,
                     HuntFile *file) {
    const SolverEntry *entry = &solvers->entries[index];
    KindResult results[KIND_COUNT] = {0};
    Text text = {0};
    Error error;
    require(hunt_solver(solvers, index, view->plan, results, &error), &error);
    const HuntTotals totals = hunt_totals(results);
    if (totals.tried == 0 && !interrupted()) {
        usage_error("solver '%s' skipped every case under %s, and a check of nothing must not pass",
                    entry->solver.name, view->plan->limits.rule.name.text);
    }
    require(hunt_file_add(file, entry->solver.name, results, &error) &&
                hunt_file_save(file, &error) &&
                ((totals.failed == 0 && view->plan->quiet) ||
                 put_hunt(&text, view, entry, results, &error)),
            &error);
    print_text(&text);
    fflush(stdout);
    text_free(&text);
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        kind_result_free(&results[kind]);
    }
}

// As far as that decides which solvers apply, and what they promise.
static Shape smallest_shape(const HuntLimits *limits) {
    Shape shape = {.width = limits->least.x, .height = limits->least.y};
    CostRange range = {limits->costs.usual, limits->costs.usual, 0};
    for (size_t i = 0; i < limits->costs.count; i++) {
        range.cheapest = LEAST(range.cheapest, limits->costs.costs[i]);
        range.dearest = GREATEST(range.dearest, limits->costs.costs[i]);
    }
    shape.mapped = range.cheapest != 1 || range.dearest != 1;
    if (shape.mapped) {
        shape.costs = range;
    }
    Shape largest = shape;
    largest.costs.total =
        shape.costs.dearest * (double)GREATEST(area_of(limits->widest), area_of(limits->most));
    Error error;
    require_option(OPTION_COSTS, rule_check_costs(&limits->rule, &largest, &error), &error);
    const Shape plane = {0};
    return limits->plane ? plane : shape;
}

static Status hunt_command(Options *options) {
    const char *out =
        option_given(options, OPTION_OUT) ? options->values[OPTION_OUT] : "results/hunt";
    SolverList solvers = option_solvers(options, options->values[OPTION_SOLVERS], true);
    HuntPlan plan = {.limits = read_limits(options),
                     .checks = option_checks(options),
                     .seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1),
                     .cases =
                         option_whole(options, OPTION_CASES, 1, INT64_MAX,
                                      option_given(options, OPTION_SECONDS) ? 0 : DEFAULT_CASES),
                     .quiet = option_given(options, OPTION_QUIET),
                     .timeouts = &options->extensions.options};
    const Shape smallest = smallest_shape(&plan.limits);
    Folder folder;
    Error error;
    require(solver_list_confine(&solvers, &plan.limits.rule, &smallest, &error), &error);
    plan.seconds = option_number(options, OPTION_SECONDS, 0.001, 1e8, 0) / (double)solvers.count;
    options->extensions.options.passing_boards = true;
    warn_of_empty_promises(&solvers, &plan, &smallest);
    require(folder_claim(&folder, out, &error) && check_hunt_may_replace(out, &error), &error);
    char *repeated_options = options_to_repeat(options);
    const HuntView view = {&plan, out, repeated_options};
    HuntFile file = {.folder = out};
    interrupt_defer();
    for (size_t i = 0; i < solvers.count && !interrupted(); i++) {
        hunt_one(&view, &solvers, i, &file);
    }
    if (file.rows > 0) {
        Text text = {0};
        put_hunt_replay(&text, &view, &solvers);
        print_text(&text);
        text_free(&text);
    } else if (file.keeps_earlier && !plan.quiet) {
        say("%s is from an earlier hunt, and was left as it was.",
            path_join(out, FAILURES_FILE).text);
    }
    solver_list_free(&solvers);
    free(repeated_options);
    text_free(&file.lines);
    return file.rows > 0 ? STATUS_CHECK_FAILED : STATUS_OK;
}

const Command command_hunt = {
    "hunt",
    "",
    "Search for the smallest cases on which a solver fails",
    "It tries all pairs on small open boards, then seeded boards that grow, under one rule\n"
    "(default: knight). It shrinks one failure of each kind (ordinary, unreachable, start = goal)\n"
    "and writes them to failures.csv in --out (default: results/hunt). The size options,\n"
    "--walls none and --reachable confine it to what your code is meant for.\n"
    "--costs adds terrain, and --board inf hunts on the plane.\n\n"
    "Example: pathrace hunt --moves octile --program 'mine=python3 solver.py'",
    0,
    0,
    (const OptionId[]){OPTION_MOVES,      OPTION_PROGRAM,    OPTION_SOLVERS,
                       OPTION_OUT,        OPTION_MORE,       OPTION_ORIGIN,
                       OPTION_BOARD,      OPTION_STRICT,     OPTION_MAX_EXPANSIONS,
                       OPTION_MAX_MEMORY, USER_CODE_OPTIONS, OPTION_CASES,
                       OPTION_SECONDS,    OPTION_SEED,       OPTION_MIN_SIZE,
                       OPTION_MAX_SIZE,   OPTION_WALLS,      OPTION_COSTS,
                       OPTION_REACHABLE,  OPTION_QUIET,      OPTION_END},
    hunt_command};
