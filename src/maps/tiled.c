// Maps of the Tiled editor, saved as JSON.
#include "app/json.h"
#include "maps/forms.h"

#include <math.h>
#include <stdlib.h>

// A tile takes some 70 bytes once it is parsed.
enum { MOST_TILED_BYTES = 64 << 20, TILE_BITS = 0x0fffffff };

static Sense no_sense(UNUSED const Symbol *symbol) {
    return MEANS_NOTHING;
}

#define DESCRIPTION "a Tiled map's tile numbers have no usual meanings, and 0 is an empty tile"
static const UsualCells squares = {no_sense, DESCRIPTION, "grid4"};
// By whether columns are staggered, and then by whether the odd ones are.
static const UsualCells hexagons[2][2] = {
    {{no_sense, DESCRIPTION, "hex-even-r"}, {no_sense, DESCRIPTION, "hex-odd-r"}},
    {{no_sense, DESCRIPTION, "hex-even-q"}, {no_sense, DESCRIPTION, "hex-odd-q"}}};

bool starts_tiled(const char *bytes, UNUSED size_t length, const Legend *legend) {
    return starts_json_object(bytes) && !legend_names_character(legend, '{');
}

static bool says(const cJSON *object, const char *key, const char *value) {
    return strcmp(json_string(object, key), value) == 0;
}

typedef struct {
    const char *wanted; // NULL for any
    const cJSON *layer;
    size_t matches;
    Text names;
} LayerSearch;

// Groups nest, though no deeper than cJSON parses.
// NOLINTNEXTLINE(misc-no-recursion)
static void find_layers(const cJSON *parent, LayerSearch *search) {
    const cJSON *layer = NULL;
    cJSON_ArrayForEach(layer, json_get(parent, "layers")) {
        if (says(layer, "type", "tilelayer")) {
            text_format(&search->names, "%s'%.60s'", search->names.length > 0 ? ", " : "",
                        json_string(layer, "name"));
            if (!search->wanted || says(layer, "name", search->wanted)) {
                search->layer = layer;
                search->matches++;
            }
        }
        find_layers(layer, search);
    }
}

static const cJSON *choose_layer(const MapBuilder *builder, const cJSON *map, const char *wanted,
                                 Error *error) {
    LayerSearch search = {.wanted = wanted};
    find_layers(map, &search);
    const char *names = text_string(&search.names);
    if (!*names) {
        error_set(error, STATUS_BAD_INPUT,
                  "the JSON object is no Tiled map with a tile layer; "
                  "a plain map in JSON is a list of rows");
    } else if (search.matches == 0) {
        error_set(error, STATUS_BAD_INPUT, "no tile layer is named '%.60s'; there are %s", wanted,
                  names);
    } else if (search.matches > 1) {
        error_set(error, STATUS_BAD_INPUT, "%s: %s",
                  wanted ? "several tile layers have that name, so rename one"
                         : "there are several tile layers, so pick one with --layer NAME",
                  names);
    }
    if (search.matches != 1) {
        builder_locate(builder, error);
    }
    text_free(&search.names);
    return search.matches == 1 ? search.layer : NULL;
}

static bool check_settings(const MapBuilder *builder, const cJSON *map, const cJSON *layer,
                           Error *error) {
    const char *problem =
        json_flag(map, "infinite")
            ? "the map is infinite; in Tiled's Map Properties, untick Infinite"
        : says(map, "orientation", "staggered")
            ? "the map is staggered, and no rule has its neighbours; in Tiled's Map Properties, "
              "set "
              "Orientation to Isometric, Orthogonal or Hexagonal"
        : *json_string(layer, "compression")
            ? "the layer is compressed; in Tiled's Map Properties, set Tile Layer Format to CSV"
            : NULL;
    return !problem || FAIL_IN_MAP(builder, error, "%s", problem);
}

// A layer's tiles are a list of numbers, or four bytes each in Base64.
typedef struct {
    const cJSON *item;
    const char *letters;
    uint32_t bits;
    int32_t bit_count;
} Tiles;

static int64_t take_tile(Tiles *tiles) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (!tiles->letters) {
        const double number = cJSON_GetNumberValue(tiles->item);
        tiles->item = tiles->item ? tiles->item->next : NULL;
        return number >= 0 && number <= UINT32_MAX && number == floor(number) ? (int64_t)number
                                                                              : -1;
    }
    int64_t tile = 0;
    for (int32_t byte = 0; byte < 4; byte++) {
        for (; tiles->bit_count < 8; tiles->bit_count += 6) {
            const char *letter = *tiles->letters ? strchr(alphabet, *tiles->letters++) : NULL;
            if (!letter) {
                return -1;
            }
            tiles->bits = tiles->bits << 6 | (uint32_t)(letter - alphabet);
        }
        tiles->bit_count -= 8;
        tile |= (int64_t)(tiles->bits >> tiles->bit_count & UINT8_MAX) << 8 * byte;
    }
    return tile;
}

static bool add_tiles(MapBuilder *builder, const cJSON *layer, Error *error) {
    const cJSON *data = json_get(layer, "data");
    if (!builder_check_size(builder, json_number(layer, "width"), json_number(layer, "height"),
                            error)) {
        return false;
    }
    const int64_t width = json_integer(layer, "width");
    const int64_t count = width * json_integer(layer, "height");
    Tiles tiles = {.item = data ? data->child : NULL, .letters = cJSON_GetStringValue(data)};
    for (int64_t taken = 0; taken <= count; taken++) {
        const int64_t tile = take_tile(&tiles);
        if ((tile < 0) != (taken == count)) {
            return FAIL_IN_MAP(
                builder, error,
                "the layer's data is not its width times its height in tile numbers");
        }
        const Symbol symbol = symbol_of_number((double)(tile & TILE_BITS));
        if (taken < count && (!builder_add(builder, &symbol, (size_t)builder->filled + 1, error) ||
                              (builder->filled == width && !builder_end_row(builder, error)))) {
            return false;
        }
    }
    return true;
}

bool read_tiled(MapBuilder *builder, LineReader *file, const MapOptions *options, Error *error) {
    size_t length = 0;
    char *text = lines_take_rest(file, MOST_TILED_BYTES, &length, error);
    const char *end = text;
    cJSON *map = text ? cJSON_ParseWithOpts(text, &end, true) : NULL;
    if (text && !map) {
        builder->line = 1;
        for (const char *each = text; each < end; each++) {
            builder->line += *each == '\n';
        }
        error_set(error, STATUS_BAD_INPUT,
                  "this starts as a Tiled map does, but is not valid JSON");
        builder_locate(builder, error);
    }
    free(text);
    const cJSON *layer = map ? choose_layer(builder, map, options->layer, error) : NULL;
    builder->map->has_layers = true;
    builder->usual =
        says(map, "orientation", "hexagonal")
            ? &hexagons[says(map, "staggeraxis", "x")][!says(map, "staggerindex", "even")]
            : &squares;
    const bool good =
        layer && check_settings(builder, map, layer, error) && add_tiles(builder, layer, error);
    cJSON_Delete(map);
    return good;
}
