#include "maps/text/map_file.h"

#include "maps/text/readers.h"

#include <stdlib.h>
#include <string.h>

bool starts_json_object(const char *bytes) {
    bytes += strspn(bytes, " \t\r\n");
    return *bytes == '{' && bytes[1 + strspn(bytes + 1, " \t\r\n")] == '"';
}

const char *kind_of_other_file(const char *bytes, size_t length) {
    static const struct {
        const char *start;
        size_t length;
        const char *kind;
    } kinds[] = {{"\x89PNG", 4, "a PNG image"},
                 {"\xff\xd8\xff", 3, "a JPEG image"},
                 {"GIF8", 4, "a GIF image"},
                 {"II*\0", 4, "a TIFF image"},
                 {"MM\0*", 4, "a TIFF image"},
                 {"P2\n", 3, "a PGM image"},
                 {"P5\n", 3, "a PGM image"},
                 {"P1\n", 3, "a PBM image"},
                 {"P4\n", 3, "a PBM image"},
                 {"P3\n", 3, "a PPM image"},
                 {"P6\n", 3, "a PPM image"},
                 {"\x93NUMPY", 6, "a NumPy array"},
                 {"<?xml", 5, "XML"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (length >= kinds[i].length && memcmp(bytes, kinds[i].start, kinds[i].length) == 0) {
            return kinds[i].kind;
        }
    }
    if (starts_json_object(bytes)) {
        return "a JSON object";
    }
    return length > 14 && strncmp(bytes, "BM", 2) == 0 && bytes[9] == '\0' ? "a BMP image" : NULL;
}

static bool read_lines(MapBuilder *builder, LineReader *lines, Error *error) {
    Rows rows = {0};
    ReadResult result = READ_OK;
    bool good = true;
    bool has_text = false;
    while (good && (result = lines_next(lines, error)) == READ_OK) {
        if (!has_text && starts_moving_ai_map(lines->text)) {
            rows_free(&rows);
            return read_moving_ai_map(builder, lines, error);
        }
        has_text |= strspn(lines->text, " \t,;") < lines->length;
        builder->line = lines->number;
        good = rows_append(&rows, builder, (Span){lines->text, lines->length}, error) &&
               rows_end_row(&rows, builder, error);
    }
    builder->line = GREATEST(builder->line, 1);
    good = good && result == READ_END && read_grid(builder, &rows, error);
    rows_free(&rows);
    return good;
}

static bool read_any_form(MapBuilder *builder, LineReader *lines, const MapForm *more,
                          Error *error) {
    size_t length = 0;
    const char *start = lines_peek(lines, &length);
    for (const MapForm *form = more; form && form->starts; form++) {
        if (form->starts(start, length, builder->legend)) {
            return form->read(builder, lines, error);
        }
    }
    const char *kind = kind_of_other_file(start, length);
    if (kind) {
        return FAIL_IN_MAP(builder, error, "this is %s; %s", kind,
                           more ? "save an image as PNG or PGM, and an array with numpy.savetxt"
                                : "the library reads only maps that are text");
    }
    if (!starts_nested_list(start, builder->legend)) {
        return read_lines(builder, lines, error);
    }
    char *text = lines_take_rest(lines, MOST_MAP_BYTES, &length, error);
    const bool good = text && read_nested_list(builder, text, error);
    free(text);
    return good;
}

bool map_read(FILE *file, const char *name, const MapOptions *options, const MapForm *more,
              Map *map, Error *error) {
    *map = (Map){0};
    Legend legend;
    MapBuilder builder = {.name = name, .legend = &legend, .map = map, .options = options};
    LineReader lines = {0};
    const bool good =
        (legend_parse(options->legend, &legend, error) || FAIL_WITHIN(error, "legend: ")) &&
        lines_open(&lines, file, name, error) && read_any_form(&builder, &lines, more, error) &&
        builder_finish(&builder, error);
    lines_close(&lines);
    builder_reset(&builder);
    legend_free(&legend);
    return good;
}

bool map_load(const char *path, const MapOptions *options, const MapForm *more, Map *map,
              Error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return FAIL_READ(error, path);
    }
    const bool good = map_read(file, path, options, more, map, error);
    fclose(file);
    return good;
}

static bool read_inline_rows(MapBuilder *builder, const char *text, Error *error) {
    Rows rows = {0};
    bool good = true;
    while (good && *text) {
        const size_t length = strcspn(text, "/\r\n");
        builder->line = (int64_t)rows.count + 1;
        good = rows_append(&rows, builder, (Span){text, length}, error) &&
               rows_end_row(&rows, builder, error);
        text += length + (text[length] != '\0');
    }
    builder->line = 0;
    good = good && read_grid(builder, &rows, error);
    rows_free(&rows);
    return good;
}

bool map_parse_inline(const char *text, const MapOptions *options, Map *map, Error *error) {
    *map = (Map){0};
    Legend legend;
    MapBuilder builder = {.legend = &legend, .map = map, .options = options};
    const bool good =
        (legend_parse(options->legend, &legend, error) || FAIL_WITHIN(error, "legend: ")) &&
        (is_utf8(text) || FAIL_INPUT(error, "the grid is not UTF-8 text")) &&
        (starts_nested_list(text, &legend) ? read_nested_list : read_inline_rows)(&builder, text,
                                                                                  error) &&
        builder_finish(&builder, error);
    builder_reset(&builder);
    legend_free(&legend);
    return good;
}
