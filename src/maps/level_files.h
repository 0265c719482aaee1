// What the readers of level editors' files share.
#ifndef PATHRACE_MAPS_LEVEL_FILES_H
#define PATHRACE_MAPS_LEVEL_FILES_H

#include "app/json.h"
#include "maps/forms.h"

// Picks one of a file's layers or levels. Set the first three fields.
typedef struct {
    const char *what;   // "tile layer"
    const char *option; // that names it
    const char *wanted; // NULL for any
    const cJSON *found;
    size_t matches;
    size_t namesakes;
    Text names;
} Choice;

void choice_offer(Choice *choice, const char *name, const cJSON *item);
// NULL, with the names to choose from, unless exactly one matched.
const cJSON *choice_finish(Choice *choice, const MapBuilder *builder, Error *error);

// Parses the text, which it changes. So that a cell takes a few bytes and not a node of the tree,
// a long list of whole numbers under "data" or "intGridCsv" becomes a string with commas.
cJSON *parse_level_json(MapBuilder *builder, char *text, Error *error);

// Takes a layer's cells, row by row.
typedef struct {
    MapBuilder *builder;
    int64_t width;
    int64_t left;
    Symbol (*symbol_of)(const void *context, int64_t value);
    const void *context;
} CellStream;

// Of the size that the layer's two keys state.
bool cell_stream_open(CellStream *stream, const cJSON *layer, const char *width_key,
                      const char *height_key, Error *error);
bool cell_stream_add(CellStream *stream, int64_t value, Error *error);
// A list of numbers, or such a string.
bool cell_stream_add_list(CellStream *stream, const cJSON *list, Error *error);
bool cell_stream_close(const CellStream *stream, Error *error);

// Both take the file as JSON.
bool read_tiled(MapBuilder *builder, const cJSON *map, Error *error);
bool read_ldtk(MapBuilder *builder, const cJSON *project, Error *error);

#endif
