// What several commands make of the same options.
#ifndef PATHRACE_CLI_SETTING_H
#define PATHRACE_CLI_SETTING_H

#include "board/map_file.h"
#include "cli/options.h"

// From --board, --map or --grid; the board is NULL if none is given.
Map setting_map(const Options *options);
Map map_of_open_board(Shape shape);
// Under --moves, or the map's default. It takes over the map's reference to its board.
Graph *setting_graph(const Options *options, const Map *map);
Terms setting_terms(const Options *options);
// `list` is as for lineup_add. It warns of user's code that the list leaves out.
Lineup setting_lineup(const Options *options, const char *list, bool with_truth);
// The options that `solve` needs to repeat a case, each after a space. The caller frees it.
char *setting_solve_options(const Options *options);
// Refuses an output file that is one of the command's inputs.
void refuse_overwrite(const Options *options, OptionId output);

#endif
