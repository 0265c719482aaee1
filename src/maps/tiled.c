// Maps of the Tiled editor. A TMX file comes here in the shape of its JSON.
#include "maps/level_files.h"

#include "app/memory.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

static Sense no_sense(UNUSED const Symbol *symbol) {
    return MEANS_NOTHING;
}

#define DESCRIPTION "a Tiled map's tile numbers have no usual meanings, and 0 is an empty tile"
static const UsualCells squares = {no_sense, DESCRIPTION, "grid4"};
// By whether columns are staggered, and then by whether the odd ones are.
static const UsualCells hexagons[2][2] = {
    {{no_sense, DESCRIPTION, "hex-even-r"}, {no_sense, DESCRIPTION, "hex-odd-r"}},
    {{no_sense, DESCRIPTION, "hex-even-q"}, {no_sense, DESCRIPTION, "hex-odd-q"}}};

static bool says(const cJSON *object, const char *key, const char *value) {
    return strcmp(json_string(object, key), value) == 0;
}

// Groups nest, though no deeper than cJSON parses.
// NOLINTNEXTLINE(misc-no-recursion)
static void offer_layers(const cJSON *parent, Choice *choice) {
    const cJSON *layer = NULL;
    cJSON_ArrayForEach(layer, json_get(parent, "layers")) {
        if (says(layer, "type", "tilelayer")) {
            choice_offer(choice, json_string(layer, "name"), layer);
        }
        offer_layers(layer, choice);
    }
}

static bool check_settings(const MapBuilder *builder, const cJSON *map, Error *error) {
    const char *problem =
        json_flag(map, "infinite")
            ? "the map is infinite; in Tiled's Map Properties, untick Infinite"
        : says(map, "orientation", "staggered")
            ? "the map is staggered, and no rule has its neighbours; in Tiled's Map Properties, "
              "set Orientation to Isometric, Orthogonal or Hexagonal"
            : NULL;
    return !problem || FAIL_IN_MAP(builder, error, "%s", problem);
}

static bool decode_base64(const char *letters, Text *bytes) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (int32_t count = 0; *letters; letters++) {
        const char *letter = strchr(alphabet, *letters);
        if (!letter && !strchr("= \t\r\n", *letters)) {
            return false;
        }
        if (letter) {
            bits = bits << 6 | (uint32_t)(letter - alphabet);
            count += 6;
        }
        if (count >= 8) {
            count -= 8;
            text_char(bytes, (char)(bits >> count & UINT8_MAX));
        }
    }
    return true;
}

// Four bytes make a tile, the lowest first. The stream refuses the first tile too many, which
// bounds what is inflated.
typedef struct {
    CellStream *stream;
    uint32_t tile;
    uint32_t byte_count;
} TileBytes;

enum { CHUNK_BYTES = 1 << 14 };

static bool add_bytes(TileBytes *tiles, const uint8_t *bytes, size_t count, Error *error) {
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        tiles->tile = tiles->tile >> 8 | (uint32_t)bytes[i] << 24;
        good = ++tiles->byte_count % 4 != 0 || cell_stream_add(tiles->stream, tiles->tile, error);
    }
    return good;
}

static bool refuse_damage(const TileBytes *tiles, const char *cause, Error *error) {
    return FAIL_IN_MAP(tiles->stream->builder, error, "the layer's data is damaged: %s",
                       cause ? cause : "it is cut short");
}

static bool inflate_zlib(TileBytes *tiles, Text *packed, Error *error) {
    enum { ZLIB_OR_GZIP = 32 };
    uint8_t chunk[CHUNK_BYTES];
    z_stream source = {.next_in = (uint8_t *)text_string(packed), .avail_in = (uInt)packed->length};
    int result = inflateInit2(&source, MAX_WBITS + ZLIB_OR_GZIP);
    bool good = true;
    while (good && result == Z_OK) {
        source.next_out = chunk;
        source.avail_out = sizeof chunk;
        result = inflate(&source, Z_NO_FLUSH);
        good = add_bytes(tiles, chunk, sizeof chunk - source.avail_out, error);
    }
    good = good && (result == Z_STREAM_END || refuse_damage(tiles, source.msg, error));
    inflateEnd(&source);
    return good;
}

static bool inflate_zstd(TileBytes *tiles, Text *packed, Error *error) {
    uint8_t chunk[CHUNK_BYTES];
    ZSTD_DStream *source = require_memory(ZSTD_createDStream());
    ZSTD_inBuffer input = {text_string(packed), packed->length, 0};
    bool good = true;
    for (size_t wanted = 1; good && wanted != 0;) {
        ZSTD_outBuffer output = {chunk, sizeof chunk, 0};
        wanted = ZSTD_decompressStream(source, &output, &input);
        good = ZSTD_isError(wanted) ? refuse_damage(tiles, ZSTD_getErrorName(wanted), error)
               : wanted != 0 && output.pos == 0 && input.pos == input.size
                   ? refuse_damage(tiles, NULL, error)
                   : add_bytes(tiles, chunk, output.pos, error);
    }
    ZSTD_freeDStream(source);
    return good;
}

static bool add_base64(CellStream *stream, const char *letters, const char *compression,
                       Error *error) {
    Text packed = {0};
    TileBytes tiles = {.stream = stream};
    const bool good =
        !decode_base64(letters, &packed) ? refuse_damage(&tiles, "it is not Base64", error)
        : !*compression
            ? add_bytes(&tiles, (const uint8_t *)text_string(&packed), packed.length, error)
        : strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0
            ? inflate_zlib(&tiles, &packed, error)
        : strcmp(compression, "zstd") == 0
            ? inflate_zstd(&tiles, &packed, error)
            : FAIL_IN_MAP(stream->builder, error,
                          "the layer's compression '%.40s' is none of zlib, gzip and zstd",
                          compression);
    text_free(&packed);
    return good;
}

static Symbol tile_symbol(UNUSED const void *context, int64_t tile) {
    return symbol_of_tile(tile);
}

bool read_tiled(MapBuilder *builder, const cJSON *map, Error *error) {
    Choice choice = {.what = "tile layer", .option = "--layer", .wanted = builder->options->layer};
    offer_layers(map, &choice);
    const cJSON *layer = choice_finish(&choice, builder, error);
    builder->map->uses |= USES_LAYER;
    builder->usual =
        says(map, "orientation", "hexagonal")
            ? &hexagons[says(map, "staggeraxis", "x")][!says(map, "staggerindex", "even")]
            : &squares;
    builder->line = json_integer(layer, "line");
    const char *data = json_string(layer, "data");
    const bool is_base64 = *data && !says(layer, "encoding", "csv") && !strchr(data, ',');
    CellStream stream = {.builder = builder, .symbol_of = tile_symbol};
    return layer && check_settings(builder, map, error) &&
           cell_stream_open(&stream, layer, "width", "height", error) &&
           (is_base64 ? add_base64(&stream, data, json_string(layer, "compression"), error)
                      : cell_stream_add_list(&stream, json_get(layer, "data"), error)) &&
           cell_stream_close(&stream, error);
}
