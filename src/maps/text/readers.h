// The readers of the text forms. Each adds its cells to the builder, and leaves it to be finished.
#ifndef PATHRACE_MAPS_TEXT_READERS_H
#define PATHRACE_MAPS_TEXT_READERS_H

#include "base/lines.h"
#include "maps/text/builder.h"
#include "maps/text/rows.h"

bool starts_moving_ai_map(const char *line);
// From the current line on.
bool read_moving_ai_map(MapBuilder *builder, LineReader *lines, Error *error);

bool starts_nested_list(const char *text, const Legend *legend);
bool read_nested_list(MapBuilder *builder, const char *text, Error *error);

// Characters or numbers, in whichever layout the rows turn out to have.
bool read_grid(MapBuilder *builder, const Rows *rows, Error *error);
// Rows whose cells are known to be parted by tabs.
bool read_entries(MapBuilder *builder, const Rows *rows, Error *error);

#endif
