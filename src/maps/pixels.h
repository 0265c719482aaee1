// What the readers of images share: a pixel is a cell, and a dark one a wall.
#ifndef PATHRACE_MAPS_PIXELS_H
#define PATHRACE_MAPS_PIXELS_H

#include "maps/text/builder.h"

enum { MOST_IMAGE_BYTES = 1 << 30, MOST_COLOURS_LISTED = 8 };

typedef struct {
    MapBuilder *builder;
    int32_t dark[MOST_COLOURS_LISTED + 1];
    size_t dark_count;
    int32_t light[3];
    size_t light_count;
} Pixels;

Pixels pixels_begin(MapBuilder *builder);
// Each from 0 to 255.
bool pixels_add(Pixels *pixels, int32_t red, int32_t green, int32_t blue, Error *error);
// Notes in the map which colours were taken for walls, if that was a guess.
void pixels_end(const Pixels *pixels);

#endif
