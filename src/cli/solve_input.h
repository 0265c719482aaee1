// The one case that `solve` is given.
#ifndef PATHRACE_CLI_SOLVE_INPUT_H
#define PATHRACE_CLI_SOLVE_INPUT_H

#include "cli/options.h"

// From the options or, if they name no part of a case, from standard input. The caller releases
// the task's graph.
Task solve_input(const Options *options);

// After solve_input: whether either end was given as a chess square.
bool ends_are_squares(const Options *options);

// The cell that --from or --to names, or else the one that is `marked` in the map, which may be
// NULL.
Point option_end(const Options *options, OptionId option, const Shape *shape, const Point *marked);

#endif
