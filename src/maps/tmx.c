// Tiled's TMX. It is turned into the shape of Tiled's JSON, with the layers of all groups in one
// list.
#include "maps/level_files.h"

#include "app/memory.h"

#include <ctype.h>
#include <expat.h>
#include <stdlib.h>

enum { MOST_LAYERS = 10000 };

typedef struct {
    XML_Parser parser;
    MapBuilder *builder;
    cJSON *map;
    cJSON *layer; // NULL outside one
    size_t layer_count;
    bool is_in_data;
    Text data;
    Error *error;
    bool is_refused;
} TmxReader;

bool starts_xml(const char *bytes, UNUSED size_t length, const Legend *legend) {
    bytes += strspn(bytes, " \t\r\n");
    return bytes[0] == '<' && (bytes[1] == '?' || bytes[1] == '!' || islower((uint8_t)bytes[1])) &&
           strchr(bytes, '>') && !legend_names_character(legend, '<') &&
           (legend->other.sense == MEANS_NOTHING || strstr(bytes, "=\""));
}

static void refuse(TmxReader *reader) {
    reader->builder->line = (int64_t)XML_GetCurrentLineNumber(reader->parser);
    builder_locate(reader->builder, reader->error);
    reader->is_refused = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void refuse_root(TmxReader *reader, const char *name) {
    static const char *const kinds[][2] = {
        {"tileset", "a Tiled tileset"}, {"template", "a Tiled template"},
        {"svg", "an SVG picture"},      {"html", "a web page"},
        {"osm", "OpenStreetMap data"},  {"Workbook", "a spreadsheet"}};
    const char *kind = "XML of another kind";
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        kind = strcmp(name, kinds[i][0]) == 0 ? kinds[i][1] : kind;
    }
    error_set(reader->error, STATUS_BAD_INPUT,
              "this seems to be %s, as it starts with <%.40s>; the only XML that is read is a "
              "Tiled map (TMX)",
              kind, name);
    refuse(reader);
}

// Of a pair of strings for each attribute; "" if it is not there.
static const char *attribute(const XML_Char **attributes, const char *name) {
    while (*attributes && strcmp(*attributes, name) != 0) {
        attributes += 2;
    }
    return *attributes ? attributes[1] : "";
}

static void copy_attributes(cJSON *object, const XML_Char **attributes, const char *const *names) {
    for (; *names; names++) {
        json_set(object, *names, json_text(attribute(attributes, *names)));
    }
}

static void begin_layer(TmxReader *reader, const XML_Char **attributes) {
    if (reader->layer_count++ == MOST_LAYERS) {
        error_set(reader->error, STATUS_BAD_INPUT, "the map has more layers than the limit of %d",
                  MOST_LAYERS);
        refuse(reader);
        return;
    }
    cJSON *layer = reader->layer = json_append_object(json_get(reader->map, "layers"));
    json_add_text(layer, "type", "tilelayer");
    json_add_text(layer, "name", attribute(attributes, "name"));
    cJSON_AddNumberToObject(layer, "width", strtod(attribute(attributes, "width"), NULL));
    cJSON_AddNumberToObject(layer, "height", strtod(attribute(attributes, "height"), NULL));
    cJSON_AddNumberToObject(layer, "line", (double)XML_GetCurrentLineNumber(reader->parser));
}

static void start_element(void *context, const XML_Char *name, const XML_Char **attributes) {
    TmxReader *reader = context;
    if (!reader->map && (strcmp(name, "map") != 0 || !*attribute(attributes, "orientation"))) {
        refuse_root(reader, name);
    } else if (!reader->map) {
        reader->map = cJSON_CreateObject();
        copy_attributes(reader->map, attributes,
                        (const char *const[]){"orientation", "staggeraxis", "staggerindex", NULL});
        cJSON_AddBoolToObject(reader->map, "infinite",
                              strcmp(attribute(attributes, "infinite"), "1") == 0);
        cJSON_AddArrayToObject(reader->map, "layers");
    } else if (strcmp(name, "layer") == 0) {
        begin_layer(reader, attributes);
    } else if (reader->layer && strcmp(name, "data") == 0) {
        copy_attributes(reader->layer, attributes,
                        (const char *const[]){"encoding", "compression", NULL});
        reader->is_in_data = true;
    } else if (reader->is_in_data && strcmp(name, "tile") == 0) {
        const char *tile = attribute(attributes, "gid");
        text_put(&reader->data, *tile ? tile : "0");
        text_char(&reader->data, ',');
    }
}

static void end_element(void *context, const XML_Char *name) {
    TmxReader *reader = context;
    if (reader->is_in_data && reader->layer && strcmp(name, "data") == 0) {
        json_set(reader->layer, "data", cJSON_CreateString(text_string(&reader->data)));
        text_free(&reader->data);
        reader->is_in_data = false;
    } else if (strcmp(name, "layer") == 0) {
        reader->layer = NULL;
    }
}

static void take_text(void *context, const XML_Char *text, int length) {
    TmxReader *reader = context;
    if (reader->is_in_data) {
        text_add(&reader->data, text, (size_t)length);
    }
}

// Entities could make a small file stand for a huge one.
static void start_document_type(void *context, UNUSED const XML_Char *name,
                                UNUSED const XML_Char *system, UNUSED const XML_Char *public,
                                int has_declarations) {
    TmxReader *reader = context;
    if (has_declarations) {
        error_set(reader->error, STATUS_BAD_INPUT,
                  "this XML has declarations of its own, which no Tiled map has");
        refuse(reader);
    }
}

bool read_tmx(MapBuilder *builder, LineReader *file, Error *error) {
    size_t length = 0;
    char *text = lines_take_rest(file, MOST_LEVEL_FILE_BYTES, &length, error);
    if (!text) {
        return false;
    }
    TmxReader reader = {.parser = require_memory(XML_ParserCreate(is_utf8(text) ? "UTF-8" : NULL)),
                        .builder = builder,
                        .error = error};
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, start_element, end_element);
    XML_SetCharacterDataHandler(reader.parser, take_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, start_document_type);
    if (XML_Parse(reader.parser, text, (int)length, XML_TRUE) != XML_STATUS_OK &&
        !reader.is_refused) {
        error_set(error, STATUS_BAD_INPUT, "this starts as XML does, but is damaged: %s",
                  XML_ErrorString(XML_GetErrorCode(reader.parser)));
        refuse(&reader);
    }
    XML_ParserFree(reader.parser);
    free(text);
    text_free(&reader.data);
    const bool good = !reader.is_refused && read_tiled(builder, reader.map, error);
    cJSON_Delete(reader.map);
    return good;
}
