// A board as a file gave it.
#ifndef PATHRACE_MAPS_TEXT_MAP_H
#define PATHRACE_MAPS_TEXT_MAP_H

#include "board/board.h"

// Both may be NULL.
typedef struct {
    const char *legend;
    const char *layer; // of a Tiled map
} MapOptions;

typedef struct {
    Board *board;             // the caller releases it
    const char *default_rule; // NULL if the file does not tell which of several it means
    bool has_start;
    bool has_goal;
    Point start;
    Point goal;
    bool changed_by_legend; // some cell is a wall or has a cost that it would not have had
    bool walls_are_ones;    // and only by their usual meaning
    bool has_layers;
    char note[320]; // "" unless the reader made a guess that the user should know of
} Map;

// The rule that is named, or else the map's default. NULL if there is neither.
const char *map_rule(const char *default_rule, const char *named, Error *error);

#endif
