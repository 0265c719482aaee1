// Projects of the LDtk editor, and the files in which it can save each level.
#include "maps/level_files.h"

#include "app/lookup.h"
#include "app/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_NAMED_VALUES = 4096, MOST_NAMES_BYTES = 240 };

static Sense usual_sense(const Symbol *symbol) {
    return symbol->number == 0 ? MEANS_FREE : MEANS_NOTHING;
}

static const UsualCells usual_cells = {usual_sense,
                                       "in an LDtk map, 0 is an empty cell and is free", "grid4"};

// `context` has, for each value, the legend's entry for its name.
static Symbol value_symbol(const void *context, int64_t value) {
    Symbol symbol = symbol_of_number((double)value);
    symbol.named_by = value < MOST_NAMED_VALUES ? ((const int32_t *)context)[value] : 0;
    return symbol;
}

static const cJSON *values_of_layer(const cJSON *project, const cJSON *layer) {
    const cJSON *definition = NULL;
    cJSON_ArrayForEach(definition, json_get(json_get(project, "defs"), "layers")) {
        if (json_number(definition, "uid") == json_number(layer, "layerDefUid")) {
            return json_get(definition, "intGridValues");
        }
    }
    return NULL;
}

static bool bind_names(MapBuilder *builder, const cJSON *values, int32_t *named_by, Error *error) {
    const Legend *legend = builder->legend;
    bool *is_bound = allocate(legend->count + 1, sizeof *is_bound);
    Text names = {0};
    int64_t place = 0;
    // Before version 0.8, a value was its place in the list.
    for (const cJSON *each = values ? values->child : NULL; each && place++ < MOST_NAMED_VALUES;
         each = each->next) {
        const int64_t value = json_get(each, "value") ? json_integer(each, "value") : place;
        const char *name = json_string(each, "identifier");
        if (*name && value > 0 && value < MOST_NAMED_VALUES) {
            named_by[value] = legend_find_name(legend, name);
            is_bound[named_by[value]] = true;
            if (names.length <= MOST_NAMES_BYTES) {
                text_format(&names, ", %" PRId64 " is %.40s", value, name);
            }
        }
    }
    builder->value_names = intern(text_string(&names));
    bool good = true;
    for (size_t i = 0; good && i < legend->count; i++) {
        const char *cell = legend->entries[i].cell;
        good =
            !legend->entries[i].is_name || is_bound[legend_find_name(legend, cell)] ||
            strcasecmp(cell, UNKNOWN_NAME) == 0 ||
            FAIL_IN_MAP(
                builder, error,
                "the legend names '%.40s', but no value of the layer has that name: 0 is empty%s",
                cell, builder->value_names);
    }
    text_free(&names);
    free(is_bound);
    return good;
}

// Before version 0.8, a layer listed its filled cells in order, and counted values from 0.
static bool add_filled_cells(CellStream *stream, const cJSON *cells, Error *error) {
    const int64_t count = stream->left;
    const cJSON *next = cells->child;
    bool good = true;
    for (int64_t cell = 0; good && cell < count; cell++) {
        const bool is_filled = next && json_integer(next, "coordId") == cell;
        good = cell_stream_add(
            stream, is_filled ? LEAST(GREATEST(json_integer(next, "v"), -1), INT32_MAX) + 1 : 0,
            error);
        next = is_filled ? next->next : next;
    }
    return good &&
           (!next ||
            FAIL_IN_MAP(stream->builder, error,
                        "the layer's cells are out of order; save the project with a newer LDtk"));
}

static bool read_level(MapBuilder *builder, const cJSON *project, const cJSON *level,
                       Error *error) {
    Choice choice = {
        .what = "IntGrid layer", .option = "--layer", .wanted = builder->options->layer};
    const cJSON *layer = NULL;
    cJSON_ArrayForEach(layer, json_get(level, "layerInstances")) {
        if (strcmp(json_string(layer, "__type"), "IntGrid") == 0) {
            choice_offer(&choice, json_string(layer, "__identifier"), layer);
        }
    }
    layer = choice_finish(&choice, builder, error);
    int32_t named_by[MOST_NAMED_VALUES] = {0};
    CellStream stream = {.builder = builder, .symbol_of = value_symbol, .context = named_by};
    const cJSON *list = json_get(layer, "intGridCsv");
    const cJSON *filled = list ? NULL : json_get(layer, "intGrid");
    return layer && bind_names(builder, values_of_layer(project, layer), named_by, error) &&
           cell_stream_open(&stream, layer, "__cWid", "__cHei", error) &&
           (filled ? add_filled_cells(&stream, filled, error)
                   : cell_stream_add_list(&stream, list, error)) &&
           cell_stream_close(&stream, error);
}

static bool read_level_file(MapBuilder *builder, const cJSON *project, const char *name,
                            Error *error) {
    const char *project_name = builder->name;
    LineReader lines = {0};
    size_t length = 0;
    char *text = open_other_file(builder, name, &lines, error)
                     ? lines_take_rest(&lines, MOST_LEVEL_FILE_BYTES, &length, error)
                     : NULL;
    lines_close(&lines);
    builder->name = builder->map->other_file;
    cJSON *level = text ? parse_level_json(builder, text, error) : NULL;
    builder->name = project_name;
    free(text);
    const bool good = level && read_level(builder, project, level, error);
    cJSON_Delete(level);
    return good;
}

static void offer_levels(Choice *choice, const cJSON *world) {
    const cJSON *level = NULL;
    cJSON_ArrayForEach(level, json_get(world, "levels")) {
        choice_offer(choice, json_string(level, "identifier"), level);
    }
}

bool read_ldtk(MapBuilder *builder, const cJSON *project, Error *error) {
    builder->map->uses |= USES_LAYER | USES_LEVEL;
    builder->usual = &usual_cells;
    Choice choice = {.what = "level", .option = "--level", .wanted = builder->options->level};
    // A level's own file.
    if (json_get(project, "layerInstances")) {
        choice_offer(&choice, json_string(project, "identifier"), project);
    }
    offer_levels(&choice, project);
    const cJSON *world = NULL;
    cJSON_ArrayForEach(world, json_get(project, "worlds")) {
        offer_levels(&choice, world);
    }
    const cJSON *level = choice_finish(&choice, builder, error);
    const char *file = json_string(level, "externalRelPath");
    return level && (*file && !cJSON_IsArray(json_get(level, "layerInstances"))
                         ? read_level_file(builder, project, file, error)
                         : read_level(builder, project, level, error));
}
