// Makes a board of the cells that a reader finds, row by row, through the legend.
#ifndef PATHRACE_MAPS_TEXT_BUILDER_H
#define PATHRACE_MAPS_TEXT_BUILDER_H

#include "base/buffer.h"
#include "maps/text/legend.h"
#include "maps/text/map.h"

enum { MOST_UNKNOWN_LISTED = 12 };

// What a form's cells mean where the legend is silent.
typedef struct {
    Sense (*sense)(const Symbol *symbol);
    const char *description;
    const char *default_rule;
} UsualCells;

// Start with the first four fields.
typedef struct {
    const char *name; // starts each message; NULL for an inline grid
    const Legend *legend;
    Map *map;
    const MapOptions *options;
    // The reader keeps these.
    const UsualCells *usual;
    const char *value_names; // NULL unless the file names its values, as in "1 is Walls"
    bool has_dropped_flips;
    int64_t line;  // 0 in a file that has none
    int32_t width; // 0 until the reader or the first row sets it

    int32_t height;
    int32_t filled; // cells of the current row
    Buffer walls;
    Buffer costs; // empty while every cell has cost 1
    bool has_other_walls;
    uint8_t plain_characters[128]; // 1 + the wall byte, for those that need no more than that
    char unknown[MOST_UNKNOWN_LISTED + 1][SYMBOL_NAME_SIZE];
    size_t unknown_count;
    int64_t unknown_line; // these two are of the first
    size_t unknown_column;
} MapBuilder;

Meaning builder_meaning(const MapBuilder *builder, const Symbol *symbol);
// `column` counts from 1, for messages.
bool builder_add(MapBuilder *builder, const Symbol *symbol, size_t column, Error *error);
// Each character that is not among the separators is a cell.
bool builder_add_characters(MapBuilder *builder, const char *text, size_t length,
                            const char *separators, Error *error);
bool builder_end_row(MapBuilder *builder, Error *error);
bool builder_finish(MapBuilder *builder, Error *error);
// Leaves it as it was started, and the map empty unless it was finished.
void builder_reset(MapBuilder *builder);

// Refuses a size that a header states, before any cell is read.
bool builder_check_size(const MapBuilder *builder, double width, double height, Error *error);
// Puts the file and line before the message.
void builder_locate(const MapBuilder *builder, Error *error);

#define FAIL_IN_MAP(builder, error, ...) \
    (error_set((error), STATUS_BAD_INPUT, __VA_ARGS__), builder_locate((builder), (error)), false)

#endif
