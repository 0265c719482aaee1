#include "maps/level_files.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NAMES_BYTES = 600 };

void choice_offer(Choice *choice, const char *name, const cJSON *item) {
    if (choice->names.length < MOST_NAMES_BYTES) {
        text_format(&choice->names, "%s'%.60s'", choice->names.length > 0 ? ", " : "", name);
        text_put(&choice->names, choice->names.length < MOST_NAMES_BYTES ? "" : ", ...");
    }
    // NAME#2 is the second of that name.
    const size_t length = strlen(name);
    const bool is_numbered = choice->wanted && strncmp(name, choice->wanted, length) == 0 &&
                             choice->wanted[length] == '#' &&
                             ++choice->namesakes == strtoull(choice->wanted + length + 1, NULL, 10);
    if (!choice->wanted || strcmp(name, choice->wanted) == 0 || is_numbered) {
        choice->found = item;
        choice->matches++;
    }
}

const cJSON *choice_finish(Choice *choice, const MapBuilder *builder, Error *error) {
    const char *names = text_string(&choice->names);
    const bool good =
        choice->matches == 1 ||
        (!*names ? FAIL_IN_MAP(builder, error, "the map has no %s", choice->what)
         : choice->matches == 0
             ? FAIL_IN_MAP(builder, error, "no %s is named '%.60s'; there are %s", choice->what,
                           choice->wanted, names)
         : choice->wanted
             ? FAIL_IN_MAP(
                   builder, error,
                   "several %ss have that name, so pick one by its place, as in '%.60s#2': %s",
                   choice->what, choice->wanted, names)
             : FAIL_IN_MAP(builder, error, "there are several %ss, so pick one with %s NAME: %s",
                           choice->what, choice->option, names));
    text_free(&choice->names);
    return good ? choice->found : NULL;
}

// The line ends move behind the string, so that later lines keep their numbers.
static void turn_into_string(char *list, size_t length) {
    size_t kept = 1;
    size_t lines = 0;
    for (size_t i = 1; i + 1 < length; i++) {
        lines += list[i] == '\n';
        list[kept] = list[i];
        kept += list[i] > ' ' ||
                (list[kept - 1] != ',' && list[kept - 1] != ' ' && list[i] == ' ' && kept > 1);
    }
    list[0] = list[kept++] = '"';
    memset(list + kept, ' ', length - kept);
    memset(list + kept, '\n', lines);
}

static void pack_lists(char *text, const char *key) {
    for (char *at = text; (at = strstr(at, key)) != NULL;) {
        const bool is_in_string = at > text && at[-1] == '\\';
        at += strlen(key);
        at += strspn(at, " \t\r\n:");
        const size_t length = *at == '[' ? 1 + strspn(at + 1, "0123456789, \t\r\n") : 0;
        if (!is_in_string && length > 0 && at[length] == ']' && memchr(at, ',', length)) {
            turn_into_string(at, length + 1);
        }
    }
}

cJSON *parse_level_json(MapBuilder *builder, char *text, Error *error) {
    pack_lists(text, "\"data\"");
    pack_lists(text, "\"intGridCsv\"");
    const char *end = text;
    cJSON *json = cJSON_ParseWithOpts(text, &end, true);
    if (!json) {
        builder->line = 1;
        for (const char *each = text; each < end; each++) {
            builder->line += *each == '\n';
        }
        error_set(error, STATUS_BAD_INPUT,
                  "this starts as a level file does, but is not valid JSON");
        builder_locate(builder, error);
    }
    return json;
}

bool cell_stream_open(CellStream *stream, const cJSON *layer, const char *width_key,
                      const char *height_key, Error *error) {
    if (!builder_check_size(stream->builder, json_number(layer, width_key),
                            json_number(layer, height_key), error)) {
        return false;
    }
    stream->width = json_integer(layer, width_key);
    stream->left = stream->width * json_integer(layer, height_key);
    return true;
}

static bool refuse_data(const CellStream *stream, Error *error) {
    return FAIL_IN_MAP(stream->builder, error,
                       "the layer's data is not its width times its height in whole numbers");
}

bool cell_stream_add(CellStream *stream, int64_t value, Error *error) {
    MapBuilder *builder = stream->builder;
    if (stream->left-- == 0) {
        return refuse_data(stream, error);
    }
    const Symbol symbol = stream->symbol_of(stream->context, value);
    return builder_add(builder, &symbol, (size_t)builder->filled + 1, error) &&
           (builder->filled < stream->width || builder_end_row(builder, error));
}

bool cell_stream_add_list(CellStream *stream, const cJSON *list, Error *error) {
    bool good = true;
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; good && item;
         item = item->next) {
        const double number = cJSON_GetNumberValue(item);
        good = number >= 0 && number <= UINT32_MAX && number == floor(number)
                   ? cell_stream_add(stream, (int64_t)number, error)
                   : refuse_data(stream, error);
    }
    for (const char *next = cJSON_GetStringValue(list);
         good && next && next[strspn(next, " \t\r\n")];) {
        char *end = NULL;
        const int64_t number = strtoll(next, &end, 10);
        const bool is_number = end > next && number >= 0 && number <= UINT32_MAX;
        end += strspn(end, " \t\r\n");
        good = is_number && (*end == ',' || !*end) ? cell_stream_add(stream, number, error)
                                                   : refuse_data(stream, error);
        next = end + (*end == ',');
    }
    return good;
}

bool cell_stream_close(const CellStream *stream, Error *error) {
    return stream->left == 0 || refuse_data(stream, error);
}
