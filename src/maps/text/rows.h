// The lines of a text map, held until their layout is known, and the entries on them.
#ifndef PATHRACE_MAPS_TEXT_ROWS_H
#define PATHRACE_MAPS_TEXT_ROWS_H

#include "maps/text/builder.h"

enum { MOST_MAP_BYTES = 1 << 30 };

typedef struct {
    const char *text;
    size_t length;
} Span;

// Start with zeroes.
typedef struct {
    Buffer bytes;
    Buffer places;
    size_t used;
    size_t count;
} Rows;

// Adds to the row that is being made. The builder is for messages.
bool rows_append(Rows *rows, const MapBuilder *builder, Span span, Error *error);
// It is given the builder's line. An empty row is dropped, and no-break spaces become spaces.
bool rows_end_row(Rows *rows, const MapBuilder *builder, Error *error);
// The text ends in a zero byte.
Span rows_text(const Rows *rows, size_t row);
int64_t rows_line(const Rows *rows, size_t row);
void rows_free(Rows *rows);

// How a row falls into entries.
typedef struct {
    char separators[8]; // are never part of a cell
    char delimiter;     // if not 0, each one ends an entry, which may then be blank
} Separators;

// Takes the next entry from the rest of a row. False at its end.
bool take_entry(Span *rest, const Separators *parting, Span *entry);
// The one of tab, semicolon and comma that parts the row's fields, or 0.
char delimiter_of(Span row, const Separators *parting);
bool row_is_blank(Span row, const Separators *parting);
bool is_made_of(Span entry, const char *characters);

#endif
