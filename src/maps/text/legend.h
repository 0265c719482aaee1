// What the user says a map's cells mean. Every form of map asks here.
#ifndef PATHRACE_MAPS_TEXT_LEGEND_H
#define PATHRACE_MAPS_TEXT_LEGEND_H

#include "base/error.h"
#include "maps/text/symbol.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_LEGEND_BYTES = 1 << 16 };

typedef enum { MEANS_NOTHING, MEANS_FREE, MEANS_WALL, MEANS_START, MEANS_GOAL, MEANS_VALUE } Sense;

typedef struct {
    Sense sense;
    double cost; // 1 unless the legend gives another
} Meaning;

typedef struct {
    Symbol first;
    double last; // of a range of numbers
    Meaning meaning;
    const char *cell; // as it was written
    bool is_name;     // and no character, number or colour
} LegendEntry;

// Which entry first covers each number. Piece 2i is edge i itself, and 2i + 1 lies past it.
typedef struct {
    double *edges;
    int32_t *entries; // from 1; 0 for none
    size_t edge_count;
} LegendIndex;

enum { BY_NUMBER, BY_COLOUR, BY_CHARACTER, INDEX_COUNT };
// What a ROS map calls the space that was never seen. Any legend may name it.
#define UNKNOWN_NAME "unknown"

// All zeroes is the empty legend.
typedef struct {
    LegendEntry *entries;
    size_t count;
    Meaning other;
    char *text;
    LegendIndex indexes[INDEX_COUNT];
} Legend;

// Reads CELL=MEANING,...; NULL and "" are the empty legend. Free it even after a failure.
bool legend_parse(const char *text, Legend *legend, Error *error);
// Always false.
bool refuse_cell_name(const char *text, Error *error);
void legend_free(Legend *legend);

static inline bool legend_is_empty(const Legend *legend) {
    return legend->count == 0 && legend->other.sense == MEANS_NOTHING;
}

// By the first entry that names the cell; `other` names none.
Meaning legend_named(const Legend *legend, const Symbol *symbol);
// The first entry that is written so, in any letter case, from 1; 0 for none.
int32_t legend_find_name(const Legend *legend, const char *name);
bool legend_names_character(const Legend *legend, char character);
// With `other`, and with `value` turned into the cell's number, which may be no fit cost.
Meaning legend_meaning(const Legend *legend, const Symbol *symbol);

// Of a spreadsheet: a space, or the NaN that a data frame saves so, if the legend names only that.
Symbol symbol_of_empty_field(const Legend *legend);

#endif
