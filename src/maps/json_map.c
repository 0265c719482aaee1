// A JSON object: a map of Tiled or LDtk, or one that holds a list of rows.
#include "maps/forms.h"

#include "app/memory.h"
#include "maps/level_files.h"
#include "maps/text/readers.h"

#include <stdlib.h>

#define SPACES " \t\r\n"

bool starts_json_map(const char *bytes, UNUSED size_t length, const Legend *legend) {
    return starts_json_object(bytes) && !legend_names_character(legend, '{');
}

static char *past_string(char *quote) {
    for (quote++; *quote && *quote != '"'; quote++) {
        quote += *quote == '\\' && quote[1];
    }
    return quote + (*quote == '"');
}

static char *past_list(char *at) {
    for (int64_t depth = 0; *at;) {
        depth += (*at == '[') - (*at == ']');
        at = *at == '"' ? past_string(at) : at + 1;
        if (depth == 0) {
            break;
        }
    }
    return at;
}

// It looks at the text, as a tree of it would take many times the memory.
static bool read_only_list_of_rows(MapBuilder *builder, char *text, Error *error) {
    Text keys = {0};
    char *list = NULL;
    size_t count = 0;
    for (char *at = text; (at = strchr(at, '"')) != NULL;) {
        const char *key = at;
        at = past_string(at);
        char *value = at + strspn(at, SPACES ":");
        // pandas keeps its labels under these two.
        const bool is_labels = strncmp(key, "\"columns\"", strlen("\"columns\"")) == 0 ||
                               strncmp(key, "\"index\"", strlen("\"index\"")) == 0;
        const int32_t first = *value == '[' ? value[1 + strspn(value + 1, SPACES)] : '\0';
        if ((first == '[' || first == '"') && !is_labels) {
            if (count++ <= 10) {
                text_format(&keys, "%s%.*s", keys.length > 0 ? ", " : "", (int)LEAST(at - key, 60),
                            key);
            }
            list = value;
            at = past_list(value);
        }
    }
    bool good =
        count == 1 ||
        (count == 0
             ? FAIL_IN_MAP(builder, error,
                           "the JSON object is no map of Tiled or LDtk, and holds no list of rows; "
                           "from pandas, save it with to_json(orient='values')")
             : FAIL_IN_MAP(builder, error,
                           "the JSON object holds several lists of rows (%s); save the map's alone",
                           text_string(&keys)));
    if (good) {
        builder->line = 1;
        for (const char *each = text; each < list; each++) {
            builder->line += *each == '\n';
        }
        *past_list(list) = '\0';
        good = read_nested_list(builder, list, error);
        map_add_note(builder->map,
                     "the map is the list under %s, and the rest of the object was left out",
                     text_string(&keys));
    }
    text_free(&keys);
    return good;
}

bool read_json_map(MapBuilder *builder, LineReader *file, Error *error) {
    size_t length = 0;
    char *text = lines_take_rest(file, MOST_LEVEL_FILE_BYTES, &length, error);
    const bool is_ldtk = text && (strstr(text, "\"layerInstances\"") || strstr(text, "\"LDtk\""));
    if (!text || !(is_ldtk || strstr(text, "\"tilelayer\"") || strstr(text, "\"tiledversion\""))) {
        const bool good = text && read_only_list_of_rows(builder, text, error);
        free(text);
        return good;
    }
    cJSON *json = parse_level_json(builder, text, error);
    free(text);
    const bool good = json && (is_ldtk ? read_ldtk : read_tiled)(builder, json, error);
    cJSON_Delete(json);
    return good;
}
