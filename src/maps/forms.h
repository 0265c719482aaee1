// The forms of map that only the program reads, since they need libraries.
#ifndef PATHRACE_MAPS_FORMS_H
#define PATHRACE_MAPS_FORMS_H

#include "maps/text/map_file.h"

enum { MOST_LEVEL_FILE_BYTES = 64 << 20 };

// For map_read and map_load.
extern const MapForm program_map_forms[];

// Opens a file that the map names, from the map's folder, and notes it in the map. Close it even
// after a failure.
bool open_other_file(MapBuilder *builder, const char *name, LineReader *lines, Error *error);

bool starts_image(const char *bytes, size_t length, const Legend *legend);
bool read_image(MapBuilder *builder, LineReader *file, Error *error);
bool starts_json_map(const char *bytes, size_t length, const Legend *legend);
bool read_json_map(MapBuilder *builder, LineReader *file, Error *error);
bool starts_xml(const char *bytes, size_t length, const Legend *legend);
bool read_tmx(MapBuilder *builder, LineReader *file, Error *error);
bool starts_ros_map(const char *bytes, size_t length, const Legend *legend);
bool read_ros_map(MapBuilder *builder, LineReader *file, Error *error);

#endif
