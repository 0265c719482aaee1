#include <stdlib.h>

#include "app/memory.h"
#include "cli/function_options.h"
#include "cli/hunting.h"
#include "cli/shared_options.h"
#include "report/text/mark_text.h"

// Where no option says how long to wait or to go on.
static const double USUAL_TIMEOUT_SECONDS = 1;
static const double USUAL_SECONDS = 6;

static void put_opening(Text *text, const void *inference, const HuntView *view) {
    put_calling(text, inference, view);
    if (view->plan->rival_count > 0) {
        put_rivals(text, view->plan);
    }
}

// Where cells have costs, each rule comes with each way of charging them.
static void add_rivals(HuntPlan *plan, const Inference *inference) {
    for (size_t charge = 0; charge <= (plan->limits.costs.count > 0 ? CHARGE_MEAN : CHARGE_ENTER);
         charge++) {
        for (size_t i = 0; i < inference->rule_count; i++) {
            char *name = format_string(charge == CHARGE_ENTER ? "%s%.0s" : "%s:charge=%s",
                                       inference->rules[i].name.text, charge_names[charge]);
            Rival rival = {0};
            if (rule_parse(name, &rival.rule, &(Error){0})) {
                APPEND(plan->rivals, plan->rival_count, rival);
            }
            free(name);
        }
    }
    plan->limits.rule = inference->rules[0];
}

static Status check_command(Options *options) {
    HuntPlan plan = option_full_hunt_plan(options);
    Rule rule;
    const Expectation expected = option_expectation(options, &rule);
    Inference inference = {.function = option_function(options, options->operands[0])};
    require_inference(&inference, &expected, !expected.rule);
    if (!expected.rule) {
        add_rivals(&plan, &inference);
    }
    plan.patient = !option_given(options, OPTION_TIMEOUT);
    if (plan.patient) {
        plan.timeouts->timeout_seconds = USUAL_TIMEOUT_SECONDS;
    }
    if (!option_given(options, OPTION_CASES) && !option_given(options, OPTION_SECONDS)) {
        plan.seconds = USUAL_SECONDS;
        // Each of those needs a board of its own, and a search right across it.
        plan.cases /= inference.function.inputs.ends ? 1 : 4;
    }
    Error error;
    require(extensions_add_function(&options->extensions, solver_name_of(inference.function.source),
                                    &inference.function, &error),
            &error);
    SolverList solvers = option_solvers(options, options->values[OPTION_SOLVERS], true);
    const Status status =
        hunt_and_report(options, &solvers, &plan, "results/check", put_opening, &inference);
    for (size_t i = 0; i < plan.rival_count; i++) {
        judge_free(&plan.rivals[i].judge);
    }
    free(plan.rivals);
    inference_free(&inference);
    return status;
}

const Command command_check = {
    "check",
    "FILE[:CALL]",
    "Say whether your search is right, and if not, show the smallest board that breaks it",
    "FILE is Python (.py, .ipynb) or JavaScript (.js, .mjs), as it stands. check finds the search "
    "in it,\n"
    "works out how to call it and which rule it follows, and hunts. CALL is a function's name, or "
    "an\n"
    "expression that uses grid, start, goal, width and height. With --template, FILE is a program "
    "that\n"
    "reads one case. The code runs with your rights.\n"
    "Exit status: 0 no fault was found, 1 a fault was, 2 it cannot tell how to call the code.\n\n"
    "Example: pathrace check astar.py",
    1,
    1,
    (const OptionId[]){OPTION_MOVES, OPTION_READING, OPTION_OUT, OPTION_MORE, OPTION_TEMPLATE,
                       OPTION_ANSWER, OPTION_NO_PATH, OPTION_TIMEOUT, OPTION_BLOCKED_ENDS,
                       OPTION_SOLVERS, OPTION_STRICT, OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY,
                       HUNT_LIMIT_OPTIONS, OPTION_SECONDS, OPTION_QUIET, OPTION_END},
    check_command};
