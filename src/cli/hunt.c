#include "cli/hunting.h"
#include "cli/shared_options.h"

static Status hunt_command(Options *options) {
    SolverList solvers = option_solvers(options, options->values[OPTION_SOLVERS], true);
    const HuntPlan plan = option_full_hunt_plan(options);
    return hunt_and_report(options, &solvers, &plan, "results/hunt", NULL, NULL);
}

const Command command_hunt = {
    "hunt",
    "",
    "Search for the smallest cases on which a solver fails",
    "It tries all pairs on small open boards, then seeded boards that grow, under one rule\n"
    "(default: knight). It shrinks one failure of each kind (ordinary, unreachable, start = goal)\n"
    "and writes them to failures.csv in --out (default: results/hunt). The size options,\n"
    "--walls none and --reachable confine it to what your code is meant for.\n"
    "--costs adds terrain, and --board inf hunts on the plane. Some cases are walks, on which\n"
    "the goal stays and cells change; they trip a search that repairs its last result.\n\n"
    "Example: pathrace hunt --moves octile --program 'mine=python3 solver.py'",
    0,
    0,
    (const OptionId[]){OPTION_MOVES, OPTION_PROGRAM, OPTION_SOLVERS, OPTION_OUT, OPTION_MORE,
                       OPTION_STRICT, OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY, USER_CODE_OPTIONS,
                       HUNT_LIMIT_OPTIONS, OPTION_SECONDS, OPTION_QUIET, OPTION_END},
    hunt_command};
