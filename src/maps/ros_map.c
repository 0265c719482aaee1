// A ROS map: a YAML file that names an image, and says what its greys mean.
#include "maps/forms.h"

#include "base/number.h"
#include "base/spelling.h"
#include "maps/pixels.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum { MOST_YAML_BYTES = 1 << 16, OCCUPIED = 100 };
typedef enum { MODE_TRINARY, MODE_SCALE, MODE_RAW } Mode;

typedef struct {
    MapBuilder *builder;
    Mode mode;
    bool negate;
    double occupied_from;
    double free_up_to;
    int32_t unknown_named_by;
    bool has_unknown_walls;
    bool has_partly_occupied;
} RosMap;

bool starts_ros_map(const char *bytes, UNUSED size_t length, UNUSED const Legend *legend) {
    for (const char *key = bytes; (key = strstr(key, "image:")) != NULL; key++) {
        const char *before = key;
        while (before > bytes && before[-1] == ' ') {
            before--;
        }
        if (before == bytes || strchr("\r\n{", before[-1]) ||
            (before[-1] == ',' && *bytes == '{')) {
            return true;
        }
    }
    return false;
}

static Sense as_wall(UNUSED const Symbol *symbol) {
    return MEANS_WALL;
}

static Sense as_free(UNUSED const Symbol *symbol) {
    return MEANS_FREE;
}

static const UsualCells walls = {as_wall, "", "grid4"};
static const UsualCells free_cells = {as_free, "", "grid4"};

// From 0 to 100 as the map server has it, or -1 for unknown space.
static int32_t occupancy_of(const RosMap *map, int32_t grey, int32_t alpha) {
    if (map->mode == MODE_RAW) {
        return grey <= OCCUPIED ? grey : -1;
    }
    const double share = (map->negate ? grey : UINT8_MAX - grey) / (double)UINT8_MAX;
    return alpha < UINT8_MAX             ? -1
           : share <= map->free_up_to    ? 0
           : share >= map->occupied_from ? OCCUPIED
           : map->mode == MODE_SCALE     ? OCCUPIED / 2
                                         : -1;
}

static bool add_pixel(void *context, Pixel pixel, Error *error) {
    RosMap *map = context;
    MapBuilder *builder = map->builder;
    const int32_t grey = (pixel.red + pixel.green + pixel.blue + 1) / 3;
    const int32_t occupancy = occupancy_of(map, grey, pixel.alpha);
    const Symbol symbol = {.number = grey,
                           .colour = pixel.red << 16 | pixel.green << 8 | pixel.blue,
                           .named_by = occupancy < 0 ? map->unknown_named_by : 0};
    if (occupancy != 0 && occupancy != OCCUPIED &&
        legend_meaning(builder->legend, &symbol).sense == MEANS_NOTHING) {
        *(occupancy < 0 ? &map->has_unknown_walls : &map->has_partly_occupied) = true;
    }
    builder->usual = occupancy < 0 || occupancy == OCCUPIED ? &walls : &free_cells;
    return builder_add(builder, &symbol, (size_t)builder->filled + 1, error);
}

// The text under a key of the top mapping, or NULL. It sets the builder's line.
static const char *setting(yaml_document_t *document, const char *key, MapBuilder *builder) {
    const yaml_node_t *root = yaml_document_get_root_node(document);
    builder->line = 0;
    if (!root || root->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(document, pair->key);
        const yaml_node_t *value = yaml_document_get_node(document, pair->value);
        if (name->type == YAML_SCALAR_NODE && value->type == YAML_SCALAR_NODE &&
            strcmp((const char *)name->data.scalar.value, key) == 0) {
            builder->line = (int64_t)name->start_mark.line + 1;
            return (const char *)value->data.scalar.value;
        }
    }
    return NULL;
}

static bool read_threshold(yaml_document_t *document, const char *key, MapBuilder *builder,
                           double *share, Error *error) {
    const char *text = setting(document, key, builder);
    return (text && parse_decimal(text, share)) ||
           FAIL_IN_MAP(builder, error, "a ROS map needs a number for %s, such as 0.65 or 0.196",
                       key);
}

static bool read_settings(yaml_document_t *document, RosMap *map, Error *error) {
    static const char *const modes[] = {"trinary", "scale", "raw", NULL};
    static const char *const flags[] = {"0", "1", "false", "true", "no", "yes", "off", "on", NULL};
    MapBuilder *builder = map->builder;
    const char *text = setting(document, "mode", builder);
    const int32_t mode = text ? spelling_choose("mode", text, modes, error) : 0;
    text = mode < 0 ? NULL : setting(document, "negate", builder);
    const int32_t negate = text ? spelling_choose("value of negate", text, flags, error) : 0;
    if (mode < 0 || negate < 0) {
        builder_locate(builder, error);
        return false;
    }
    map->mode = (Mode)mode;
    map->negate = negate % 2;
    return read_threshold(document, "occupied_thresh", builder, &map->occupied_from, error) &&
           read_threshold(document, "free_thresh", builder, &map->free_up_to, error);
}

static bool read_its_image(RosMap *map, const char *name, Error *error) {
    MapBuilder *builder = map->builder;
    const char *yaml_name = builder->name;
    LineReader image = {0};
    bool good =
        (name && *name ? open_other_file(builder, name, &image, error)
                       : FAIL_IN_MAP(builder, error, "a ROS map names its file under image"));
    if (good) {
        const char *start = image.buffer + image.next;
        const char *kind = kind_of_other_file(start, image.end - image.next);
        builder->name = builder->map->other_file;
        builder->line = 0;
        good = starts_pgm(start) || starts_png(start, image.end - image.next)
                   ? (starts_pgm(start) ? read_pgm : read_png)(
                         &(PixelSink){builder, add_pixel, map}, &image, error)
                   : FAIL_IN_MAP(builder, error, "this is %s; save the map's image as PNG or PGM",
                                 kind ? kind : "no image");
        builder->name = yaml_name;
    }
    lines_close(&image);
    return good;
}

bool read_ros_map(MapBuilder *builder, LineReader *file, Error *error) {
    size_t length = 0;
    char *text = lines_take_rest(file, MOST_YAML_BYTES, &length, error);
    yaml_parser_t parser;
    yaml_document_t document;
    if (!text || !(yaml_parser_initialize(&parser) || FAIL_MEMORY(error))) {
        free(text);
        return false;
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, length);
    RosMap map = {.builder = builder,
                  .unknown_named_by = legend_find_name(builder->legend, UNKNOWN_NAME)};
    bool good = yaml_parser_load(&parser, &document);
    if (good) {
        good = read_settings(&document, &map, error) &&
               read_its_image(&map, setting(&document, "image", builder), error);
        yaml_document_delete(&document);
    } else {
        builder->line = (int64_t)parser.problem_mark.line + 1;
        good =
            FAIL_IN_MAP(builder, error, "this starts as a ROS map does, but is not valid YAML: %s",
                        parser.problem ? parser.problem : "out of memory");
    }
    yaml_parser_delete(&parser);
    free(text);
    if (map.has_unknown_walls) {
        map_add_note(builder->map,
                     "unknown space was read as walls; --legend " UNKNOWN_NAME "=free opens it");
    }
    if (map.has_partly_occupied) {
        map_add_note(builder->map, "cells that are partly occupied were read as free; a legend can "
                                   "name their grey levels, as in --legend 90..200=wall");
    }
    return good;
}
