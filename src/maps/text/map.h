// A board as a file gave it.
#ifndef PATHRACE_MAPS_TEXT_MAP_H
#define PATHRACE_MAPS_TEXT_MAP_H

#include "board/board.h"

// In this order, an index has a bit for the row and a bit for the column. Ended by NULL.
extern const char *const heading_names[];
enum { HEADING_ROW = 1, HEADING_COLUMN = 2 };

// Any may be NULL.
typedef struct {
    const char *legend;
    const char *layer;
    const char *level;
    const char *headings; // one of heading_names
} MapOptions;

// Bits: the options that a map's form has a use for.
enum { USES_LAYER = 1, USES_LEVEL = 2, USES_HEADINGS = 4, USES_LEGEND = 8 };

typedef struct {
    Board *board;             // the caller releases it
    const char *default_rule; // NULL if the file does not tell which of several it means
    bool has_start;
    bool has_goal;
    Point start;
    Point goal;
    bool changed_by_legend; // some cell is a wall or has a cost that it would not have had
    bool walls_are_ones;    // and only by their usual meaning
    uint32_t uses;
    const char *other_file; // NULL, or a second file that its cells came from
    char note[800];         // "" unless the reader made a guess that the user should know of
} Map;

void map_add_note(Map *map, const char *format, ...) PRINTF_LIKE(2);
// Less those that the map had no use for.
MapOptions map_options_used(const Map *map, MapOptions options);
// The rule that is named, or else the map's default. NULL if there is neither.
const char *map_rule(const char *default_rule, const char *named, Error *error);

#endif
