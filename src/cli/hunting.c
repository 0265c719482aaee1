#include "cli/hunting.h"

#include <stdlib.h>

#include "app/console.h"
#include "app/interrupt.h"
#include "cli/shared_options.h"
#include "input/values.h"
#include "probe/hunt/hunt_file.h"
#include "probe/hunt/other_rules.h"
#include "probe/inference/inference.h"
#include "store/folder.h"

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
    if (limits->square || limits->corners) {
        usage_error("--square and --corners need bounded boards");
    }
    warn_unused(options, (const OptionId[]){OPTION_MIN_SIZE, OPTION_BLOCKED_ENDS, OPTION_END},
                "the plane has no size and no walls");
    limits->plane = limits->reachable_only = true;
    limits->least = (Point){1, 1};
    limits->longest = read_size(options, OPTION_MAX_SIZE, (Point){MAX_OPEN_SIDE, MAX_OPEN_SIDE});
}

static HuntLimits read_limits(const Options *options, int32_t usual_side) {
    HuntLimits limits = {.least = read_size(options, OPTION_MIN_SIZE, (Point){1, 1}),
                         .walls = option_choice(options, OPTION_WALLS,
                                                (const char *const[]){"any", "none", NULL}) == 0,
                         .reachable_only = option_given(options, OPTION_REACHABLE),
                         .blocked_ends = option_given(options, OPTION_BLOCKED_ENDS),
                         .square = option_given(options, OPTION_SQUARE),
                         .corners = option_given(options, OPTION_CORNERS)};
    limits.most = read_size(options, OPTION_MAX_SIZE,
                            (Point){GREATEST(usual_side, limits.least.x + 8),
                                    GREATEST(usual_side, limits.least.y + 8)});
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
    if (limits.square &&
        GREATEST(limits.least.x, limits.least.y) > LEAST(limits.most.x, limits.most.y)) {
        usage_error("--square: no board of those sizes is square");
    }
    if (limits.square) {
        limits_make_square(&limits);
    }
    limits.rule = option_rule(options, "knight");
    return limits;
}

HuntPlan option_hunt_plan(Options *options, int32_t usual_side) {
    options->extensions.options.passing_boards = true;
    return (HuntPlan){.limits = read_limits(options, usual_side),
                      .checks = option_checks(options),
                      .seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1),
                      .cases = option_whole(options, OPTION_CASES, 1, INT64_MAX, 0),
                      .seconds = option_number(options, OPTION_SECONDS, 0.001, 1e8, 0),
                      .quiet = option_given(options, OPTION_QUIET),
                      .timeouts = &options->extensions.options};
}

HuntPlan option_full_hunt_plan(Options *options) {
    HuntPlan plan = option_hunt_plan(options, DEFAULT_SIDE);
    plan.limits.walks = true;
    plan.cases = plan.cases == 0 && plan.seconds == 0 ? DEFAULT_CASES : plan.cases;
    return plan;
}

static void warn_of_empty_promises(const SolverList *solvers, const HuntPlan *plan,
                                   const Shape *shape) {
    for (size_t i = 0; !plan->checks.strict && i < solvers->count; i++) {
        const Solver *solver = &solvers->entries[i].solver;
        if (!solver->promise_given && solver->algorithm->promise != promise_of_user_code &&
            solver_promise(solver, &plan->limits.rule, shape) == PROMISE_NONE) {
            say("warning: %s promises nothing under %s, so its long paths pass; --strict holds it "
                "to optimality",
                solver->name, plan->limits.rule.name.text);
        }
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

typedef struct {
    HuntView view;
    const SolverList *solvers;
    HuntFile file;
    HuntOpening *opening;
    const void *context;
} Hunts;

static void hunt_one(Hunts *hunts, size_t index) {
    const SolverEntry *entry = &hunts->solvers->entries[index];
    const Function *function = function_of_extension(entry->extension);
    HuntPlan plan = *hunts->view.plan;
    HuntView view = hunts->view;
    HuntResult result = {0};
    Text text = {0};
    Error error;
    view.plan = &plan;
    plan.seconds /= (double)hunts->solvers->count;
    require(!function || confine_to_function(&plan.limits, function, &error), &error);
    // Each rival is a rule that was tried already.
    require(plan.rival_count > 0
                ? hunt_among_rivals(hunts->solvers, index, &plan, &result, &error)
                : hunt_solver(hunts->solvers, index, &plan, &result, &error) &&
                      try_hinted_rules(hunts->solvers, index, &plan, &result, &error),
            &error);
    if (result.tried == 0 && !interrupted()) {
        usage_error("solver '%s' skipped every case under %s, and a check of nothing must not pass",
                    entry->solver.name, plan.limits.rule.name.text);
    }
    const bool is_shown = result.failed > 0 || !plan.quiet || hunt_is_thin(&result);
    if (is_shown && hunts->opening) {
        hunts->opening(&text, hunts->context, &view);
    }
    require(hunt_file_add(&hunts->file, entry->solver.name, &result, &error) &&
                hunt_file_save(&hunts->file, &error) &&
                (!is_shown || put_hunt(&text, &view, entry, &result, &error)),
            &error);
    print_text(&text);
    fflush(stdout);
    text_free(&text);
    hunt_result_free(&result);
}

Status hunt_and_report(Options *options, SolverList *solvers, const HuntPlan *plan,
                       const char *usual_out, HuntOpening *opening, const void *context) {
    const char *out = option_given(options, OPTION_OUT) ? options->values[OPTION_OUT] : usual_out;
    const Shape smallest = smallest_shape(&plan->limits);
    Folder folder;
    Error error;
    require(solver_list_confine(solvers, &plan->limits.rule, &smallest, &error), &error);
    warn_of_empty_promises(solvers, plan, &smallest);
    require(folder_claim(&folder, out, &error) && check_hunt_may_replace(out, &error), &error);
    char *given = options_to_repeat(options);
    char *repeated_options = format_string(plan->patient ? "%s --timeout %g" : "%s", given,
                                           plan->timeouts->timeout_seconds);
    char *hunt_options = options_as_given(
        options,
        (const OptionId[]){OPTION_COSTS, OPTION_REACHABLE, OPTION_MIN_SIZE, OPTION_MAX_SIZE,
                           OPTION_BLOCKED_ENDS, OPTION_TIMEOUT, OPTION_CASES, OPTION_SECONDS,
                           OPTION_SEED, OPTION_SOLVERS, OPTION_END});
    Hunts hunts = {
        {plan, out, repeated_options, hunt_options}, solvers, {.folder = out}, opening, context};
    interrupt_defer();
    for (size_t i = 0; i < solvers->count && !interrupted(); i++) {
        hunt_one(&hunts, i);
    }
    if (hunts.file.rows > 0) {
        Text text = {0};
        put_hunt_replay(&text, &hunts.view, solvers);
        print_text(&text);
        text_free(&text);
    } else if (hunts.file.keeps_earlier && !plan->quiet) {
        say("%s is from an earlier hunt, and was left as it was.",
            path_join(out, FAILURES_FILE).text);
    }
    solver_list_free(solvers);
    free(given);
    free(repeated_options);
    free(hunt_options);
    text_free(&hunts.file.lines);
    return hunts.file.rows > 0 ? STATUS_CHECK_FAILED : STATUS_OK;
}
