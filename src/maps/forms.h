// The forms of map that only the program reads, since they need libraries.
#ifndef PATHRACE_MAPS_FORMS_H
#define PATHRACE_MAPS_FORMS_H

#include "maps/text/map_file.h"

// For map_read and map_load.
extern const MapForm program_map_forms[];

bool starts_png(const char *bytes, size_t length, const Legend *legend);
bool read_png(MapBuilder *builder, LineReader *file, const MapOptions *options, Error *error);
bool starts_pgm(const char *bytes, size_t length, const Legend *legend);
bool read_pgm(MapBuilder *builder, LineReader *file, const MapOptions *options, Error *error);
bool starts_tiled(const char *bytes, size_t length, const Legend *legend);
bool read_tiled(MapBuilder *builder, LineReader *file, const MapOptions *options, Error *error);

#endif
