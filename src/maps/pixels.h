// What the readers of images share: a pixel is a cell.
#ifndef PATHRACE_MAPS_PIXELS_H
#define PATHRACE_MAPS_PIXELS_H

#include "base/lines.h"
#include "maps/text/builder.h"

enum { MOST_IMAGE_BYTES = 1 << 30 };

// Each from 0 to 255.
typedef struct {
    int32_t red;
    int32_t green;
    int32_t blue;
    int32_t alpha;
} Pixel;

// Gives the builder a cell for each pixel.
typedef struct {
    MapBuilder *builder;
    bool (*add)(void *context, Pixel pixel, Error *error);
    void *context;
} PixelSink;

bool starts_png(const char *bytes, size_t length);
bool read_png(const PixelSink *sink, LineReader *file, Error *error);
bool starts_pgm(const char *bytes);
bool read_pgm(const PixelSink *sink, LineReader *file, Error *error);

#endif
