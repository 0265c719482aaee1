// Reads boards from text grids and Moving AI maps.
#ifndef PATHRACE_BOARD_MAP_FILE_H
#define PATHRACE_BOARD_MAP_FILE_H

#include "board/board.h"

#include <stdio.h>

typedef struct {
    Board *board; // the caller releases it
    const char *default_rule;
    bool has_start; // from an S in a text grid
    bool has_goal;  // from a G
    Point start;
    Point goal;
} Map;

// Either format, told apart by the first line. `name` starts each message.
bool map_read(FILE *file, const char *name, Map *map, Error *error);
bool map_load(const char *path, Map *map, Error *error);
// A text grid whose rows are joined by slashes or line ends.
bool map_parse_inline(const char *text, Map *map, Error *error);

#endif
