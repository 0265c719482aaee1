// A bare image, in which a dark pixel is a wall.
#include "maps/forms.h"

#include "app/text.h"
#include "maps/pixels.h"

#include <stdio.h>

enum { LEAST_LIGHT = 128, MOST_COLOURS_LISTED = 8, ROS_UNKNOWN = 0xcdcdcd };

typedef struct {
    MapBuilder *builder;
    int32_t dark[MOST_COLOURS_LISTED + 1];
    size_t dark_count;
    int32_t light[3];
    size_t light_count;
    bool has_unknown_grey;
} Pixels;

static Sense usual_sense(const Symbol *symbol) {
    return symbol->number < (double)LEAST_LIGHT ? MEANS_WALL : MEANS_FREE;
}

static const UsualCells usual_cells = {usual_sense, "", "grid4"};

bool starts_image(const char *bytes, size_t length, const Legend *legend) {
    return starts_png(bytes, length) || (starts_pgm(bytes) && !legend_names_character(legend, 'P'));
}

static int32_t on_white(int32_t level, int32_t alpha) {
    return (level * alpha + 255 * (255 - alpha) + 127) / 255;
}

static void note_colour(int32_t *colours, size_t *count, size_t most, int32_t colour) {
    size_t place = 0;
    while (place < *count && colours[place] != colour) {
        place++;
    }
    if (place == *count && place < most) {
        colours[(*count)++] = colour;
    }
}

static bool add_pixel(void *context, Pixel pixel, Error *error) {
    Pixels *pixels = context;
    const int32_t red = on_white(pixel.red, pixel.alpha);
    const int32_t green = on_white(pixel.green, pixel.alpha);
    const int32_t blue = on_white(pixel.blue, pixel.alpha);
    const int32_t grey = (299 * red + 587 * green + 114 * blue + 500) / 1000; // ITU-R BT.601
    const Symbol symbol = {.number = grey, .colour = red << 16 | green << 8 | blue};
    if (grey < (double)LEAST_LIGHT) {
        note_colour(pixels->dark, &pixels->dark_count, COUNT_OF(pixels->dark), symbol.colour);
    } else {
        note_colour(pixels->light, &pixels->light_count, COUNT_OF(pixels->light), symbol.colour);
    }
    pixels->has_unknown_grey |=
        symbol.colour == ROS_UNKNOWN &&
        legend_named(pixels->builder->legend, &symbol).sense == MEANS_NOTHING &&
        builder_meaning(pixels->builder, &symbol).sense == MEANS_FREE;
    return builder_add(pixels->builder, &symbol, (size_t)pixels->builder->filled + 1, error);
}

// Which colours were taken for walls, if that was a guess.
static void note_walls(const Pixels *pixels) {
    if (pixels->dark_count + pixels->light_count <= 2 ||
        !legend_is_empty(pixels->builder->legend)) {
        return;
    }
    Text walls = {0};
    for (size_t i = 0; i < LEAST(pixels->dark_count, MOST_COLOURS_LISTED); i++) {
        text_format(&walls, "%s#%06x", i > 0 ? ", " : "", (uint32_t)pixels->dark[i]);
    }
    map_add_note(
        pixels->builder->map,
        "the image has more than two colours, and those with a grey level under %d were taken "
        "for walls: %s%s; a legend can say otherwise, as in --legend '#000000=wall,other=free'",
        LEAST_LIGHT, pixels->dark_count > 0 ? text_string(&walls) : "none",
        pixels->dark_count > MOST_COLOURS_LISTED ? " and more" : "");
    text_free(&walls);
}

bool read_image(MapBuilder *builder, LineReader *file, Error *error) {
    Pixels pixels = {.builder = builder};
    builder->usual = &usual_cells;
    const bool good = (starts_pgm(file->buffer + file->next) ? read_pgm : read_png)(
        &(PixelSink){builder, add_pixel, &pixels}, file, error);
    if (pixels.has_unknown_grey) {
        map_add_note(builder->map, "the grey 205 was read as free, but in a ROS map it is unknown "
                                   "space; give the map's .yaml file, or --legend 205=wall");
    }
    note_walls(&pixels);
    return good;
}
