// What the user says a map's cells mean. Every form of map asks here.
#ifndef PATHRACE_MAPS_TEXT_LEGEND_H
#define PATHRACE_MAPS_TEXT_LEGEND_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_LEGEND_BYTES = 1 << 16, NO_COLOUR = -1 };

// A matrix's NaN is held as a character, since it is equal to no number.
#define NAN_NAME "nan"

// A cell as its file has it. A digit is both a character and a number, and a pixel both a number
// and a colour.
typedef struct {
    char character[5]; // UTF-8; "" for none
    double number;     // NaN for none
    int32_t colour;    // 0xrrggbb
} Symbol;

typedef enum { MEANS_NOTHING, MEANS_FREE, MEANS_WALL, MEANS_START, MEANS_GOAL, MEANS_VALUE } Sense;

typedef struct {
    Sense sense;
    double cost; // 1 unless the legend gives another
} Meaning;

typedef struct {
    Symbol first;
    double last; // of a range of numbers
    Meaning meaning;
} LegendEntry;

// All zeroes is the empty legend.
typedef struct {
    LegendEntry *entries;
    size_t count;
    Meaning other;
} Legend;

// Reads CELL=MEANING,...; NULL and "" are the empty legend. Free it even after a failure.
bool legend_parse(const char *text, Legend *legend, Error *error);
void legend_free(Legend *legend);

static inline bool legend_is_empty(const Legend *legend) {
    return legend->count == 0 && legend->other.sense == MEANS_NOTHING;
}

// By the first entry that names the cell; `other` names none.
Meaning legend_named(const Legend *legend, const Symbol *symbol);
bool legend_names_character(const Legend *legend, char character);
// With `other`, and with `value` turned into the cell's number, which may be no fit cost.
Meaning legend_meaning(const Legend *legend, const Symbol *symbol);

// The first character of the text, which is valid UTF-8.
Symbol symbol_of_character(const char *text);
Symbol symbol_of_number(double number);
// Of a spreadsheet: a space, or the NaN that a data frame saves so, if the legend names only that.
Symbol symbol_of_empty_field(const Legend *legend);
// A character, a number or both. False if the text is neither. A comma in a number is its point.
// True and false are 1 and 0.
bool symbol_parse(const char *text, size_t length, Symbol *symbol);
// As a legend would name it.
enum { SYMBOL_NAME_SIZE = 32 };
void symbol_name(const Symbol *symbol, char name[SYMBOL_NAME_SIZE]);

#endif
