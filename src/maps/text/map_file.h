// Reads a map in whichever form it has.
#ifndef PATHRACE_MAPS_TEXT_MAP_FILE_H
#define PATHRACE_MAPS_TEXT_MAP_FILE_H

#include "base/lines.h"
#include "maps/text/builder.h"

// A form that is told by its first bytes, and is not read by lines.
typedef struct {
    bool (*starts)(const char *bytes, size_t length, const Legend *legend);
    bool (*read)(MapBuilder *builder, LineReader *file, Error *error);
} MapForm;

// The text forms, and any `more`, which is NULL or ends in zeroes. `name` starts each message.
bool map_read(FILE *file, const char *name, const MapOptions *options, const MapForm *more,
              Map *map, Error *error);
bool map_load(const char *path, const MapOptions *options, const MapForm *more, Map *map,
              Error *error);
// A text map whose rows are joined by slashes or line ends.
bool map_parse_inline(const char *text, const MapOptions *options, Map *map, Error *error);

bool starts_json_object(const char *bytes);
// What the file is if it starts like a picture, XML or a JSON object, as in "a PNG image"; else
// NULL.
const char *kind_of_other_file(const char *bytes, size_t length);

#endif
