// What several commands make of the same options.
#ifndef PATHRACE_CLI_SHARED_OPTIONS_H
#define PATHRACE_CLI_SHARED_OPTIONS_H

#include "cli/options.h"
#include "input/generate.h"
#include "maps/text/map_file.h"

// From --legend, --layer, --level and --headings.
MapOptions option_map_options(const Options *options);
// Of those, if the boards gave them nothing to do.
void warn_of_unused_map_options(const Options *options, uint32_t uses);
CostList option_costs(const Options *options);
// From --board, --map or --grid; the board is NULL if none is given.
Map option_map(const Options *options);
Map map_of_open_board(Shape shape);
// From --moves, or else the one named.
Rule option_rule(const Options *options, const char *usual);
// Under --moves, or the map's default. It takes over the map's reference to its board.
Graph *option_graph(const Options *options, const Map *map);
CheckOptions option_checks(const Options *options);
// `list` is as for solver_list_add. It warns of user's code that the list leaves out.
SolverList option_solvers(const Options *options, const char *list, bool with_uninformed);
// Those of the list that were given, each after a space. The caller frees it.
char *options_as_given(const Options *options, const OptionId *wanted);
// The same, of those that `solve` needs to repeat a case.
char *options_to_repeat(const Options *options);

#endif
