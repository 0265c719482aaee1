// Finds the header of a case file and what its columns mean.
#ifndef PATHRACE_INPUT_HEADER_H
#define PATHRACE_INPUT_HEADER_H

#include "input/csv.h"

typedef enum {
    COLUMN_ID,
    COLUMN_MOVES,
    COLUMN_WIDTH,
    COLUMN_HEIGHT,
    COLUMN_MAP,
    COLUMN_GRID,
    COLUMN_START_X,
    COLUMN_START_Y,
    COLUMN_GOAL_X,
    COLUMN_GOAL_Y,
    COLUMN_START,
    COLUMN_GOAL,
    COLUMN_EXPECTED,
    COLUMN_FOLLOWS,
    COLUMN_LEGEND,
    COLUMN_CHANGES,
    COLUMN_START_COL, // these four stand in for the four from COLUMN_START_X on
    COLUMN_START_ROW,
    COLUMN_GOAL_COL,
    COLUMN_GOAL_ROW,
    COLUMN_COUNT // also stands for a column that we do not know
} Column;

extern const char *const column_names[COLUMN_COUNT];

typedef struct {
    size_t places[COLUMN_COUNT]; // MAX_COLUMNS where the file has no such column
    size_t width;
    char delimiter;
} Header;

static inline bool header_has(const Header *header, Column column) {
    return header->places[column] != MAX_COLUMNS;
}

// The column itself, or the one that stands in for it.
static inline Column header_name_of(const Header *header, Column column) {
    const Column other = column + (COLUMN_START_COL - COLUMN_START_X);
    const bool is_end = column >= COLUMN_START_X && column <= COLUMN_GOAL_Y;
    return is_end && header_has(header, other) && header->places[other] == header->places[column]
               ? other
               : column;
}

// Starts at the current line and passes over titles. On success `reader` is open.
bool header_read(Header *header, CsvReader *reader, LineReader *lines, Error *error);
// Whether the reader's record is the header again, as in files that were joined.
bool header_repeats(const Header *header, CsvReader *reader);

#endif
