#include "maps/pixels.h"

#include "app/text.h"

#include <stdio.h>

enum { LEAST_LIGHT = 128 };

static Sense usual_sense(const Symbol *symbol) {
    return symbol->number < (double)LEAST_LIGHT ? MEANS_WALL : MEANS_FREE;
}

static const UsualCells usual_cells = {usual_sense, "", "grid4"};

Pixels pixels_begin(MapBuilder *builder) {
    builder->usual = &usual_cells;
    return (Pixels){.builder = builder};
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

bool pixels_add(Pixels *pixels, int32_t red, int32_t green, int32_t blue, Error *error) {
    const int32_t grey = (299 * red + 587 * green + 114 * blue + 500) / 1000; // ITU-R BT.601
    const Symbol symbol = {.number = grey, .colour = red << 16 | green << 8 | blue};
    if (grey < (double)LEAST_LIGHT) {
        note_colour(pixels->dark, &pixels->dark_count, COUNT_OF(pixels->dark), symbol.colour);
    } else {
        note_colour(pixels->light, &pixels->light_count, COUNT_OF(pixels->light), symbol.colour);
    }
    return builder_add(pixels->builder, &symbol, (size_t)pixels->builder->filled + 1, error);
}

void pixels_end(const Pixels *pixels) {
    if (pixels->dark_count + pixels->light_count <= 2 ||
        !legend_is_empty(pixels->builder->legend)) {
        return;
    }
    Text walls = {0};
    for (size_t i = 0; i < LEAST(pixels->dark_count, MOST_COLOURS_LISTED); i++) {
        text_format(&walls, "%s#%06x", i > 0 ? ", " : "", (uint32_t)pixels->dark[i]);
    }
    Map *map = pixels->builder->map;
    snprintf(
        map->note, sizeof map->note,
        "the image has more than two colours, and those with a grey level under %d were taken "
        "for walls: %s%s; a legend can say otherwise, as in --legend '#000000=wall,other=free'",
        LEAST_LIGHT, pixels->dark_count > 0 ? text_string(&walls) : "none",
        pixels->dark_count > MOST_COLOURS_LISTED ? " and more" : "");
    text_free(&walls);
}
