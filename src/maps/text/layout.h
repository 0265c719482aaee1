// Works out how the rows of a text map hold their cells. docs/reference/maps.md states the rules.
#ifndef PATHRACE_MAPS_TEXT_LAYOUT_H
#define PATHRACE_MAPS_TEXT_LAYOUT_H

#include "maps/text/rows.h"

#define DIGITS "0123456789"
#define USUAL_CHARACTERS "#@.01SGE"

typedef struct {
    Separators parting;
    size_t first_row; // those before it, and from `end_row` on, are headings and comments
    size_t end_row;
    bool has_index;            // each row's first entry only numbers it
    bool by_entries;           // one cell for each entry, and not for each character
    size_t width;              // 0 unless blanks are cells; then a row's blanks past it are not
    uint32_t guessed_headings; // those that were left out unasked
    bool may_have_headings;    // its first row or column counts up, and was read as cells
    bool looks_labelled;       // so much so that a note is due
    const char *doubt;         // NULL unless the user should know of another way to read it
} Layout;

// The builder gives the cells' meanings, and is not changed.
Layout layout_of(const MapBuilder *builder, const Rows *rows, size_t first_row);
// Two steps of that: which row and column are labels, and whether blanks are cells.
void layout_skip_headings(Layout *layout, const MapBuilder *builder, const Rows *rows);
void layout_find_blanks(Layout *layout, const MapBuilder *builder, const Rows *rows);

#endif
