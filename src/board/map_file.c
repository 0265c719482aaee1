#include "board/map_file.h"

#include "base/buffer.h"
#include "base/lines.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum { MARK_UNKNOWN, MARK_FREE, MARK_WALL, MARK_START, MARK_GOAL, MARK_SEPARATOR } Mark;

typedef struct {
    const char *default_rule;
    const char *legend;
    uint8_t marks[256];
} Dialect;

// clang-format off
static const Dialect text_grid = {
    "grid4", "a text grid has . or 0 for a free cell and #, @ or 1 for a wall",
    {['.'] = MARK_FREE, ['0'] = MARK_FREE, ['S'] = MARK_START, ['G'] = MARK_GOAL,
     ['#'] = MARK_WALL, ['@'] = MARK_WALL, ['1'] = MARK_WALL,
     [' '] = MARK_SEPARATOR, ['\t'] = MARK_SEPARATOR, [','] = MARK_SEPARATOR, [';'] = MARK_SEPARATOR}};

static const Dialect moving_ai = {
    "octile", "a Moving AI map has ., G or S for a free cell and @, O, T or W for a wall",
    {['.'] = MARK_FREE, ['G'] = MARK_FREE, ['S'] = MARK_FREE,
     ['@'] = MARK_WALL, ['O'] = MARK_WALL, ['T'] = MARK_WALL, ['W'] = MARK_WALL}};
// clang-format on

typedef struct {
    const Dialect *dialect;
    Map *map;
    Buffer walls;
    int32_t width; // 0 until a header or the first row sets it
    int32_t height;
    int32_t stated_height;
} Builder;

static bool place_end(Builder *builder, Mark mark, int32_t x, Error *error) {
    Map *map = builder->map;
    bool *placed = mark == MARK_START ? &map->has_start : &map->has_goal;
    if (*placed) {
        return FAIL_INPUT(error, "a second '%c'; a grid has at most one",
                          mark == MARK_START ? 'S' : 'G');
    }
    *placed = true;
    *(mark == MARK_START ? &map->start : &map->goal) = (Point){x, builder->height};
    return true;
}

static bool add_row(Builder *builder, const char *text, size_t length, Error *error) {
    if (builder->stated_height > 0 && builder->height == builder->stated_height) {
        return FAIL_INPUT(error, "more rows than the header's height of %d", builder->height);
    }
    const size_t filled = (size_t)builder->width * (size_t)builder->height;
    if (!buffer_reserve(&builder->walls, filled + length, &(Budget){.limit = SIZE_MAX})) {
        return FAIL_MEMORY(error);
    }
    uint8_t *row = (uint8_t *)builder->walls.data + filled;
    int32_t count = 0;
    for (size_t i = 0; i < length && count <= MAX_MAP_SIDE; i++) {
        const Mark mark = builder->dialect->marks[(uint8_t)text[i]];
        if (mark == MARK_UNKNOWN) {
            return FAIL_INPUT(error, "column %zu: '%.*s' is no cell; %s", i + 1,
                              (int)utf8_length(text + i), text + i, builder->dialect->legend);
        }
        if ((mark == MARK_START || mark == MARK_GOAL) && !place_end(builder, mark, count, error)) {
            return false;
        }
        row[count] = mark == MARK_WALL;
        count += mark != MARK_SEPARATOR;
    }
    if (count > MAX_MAP_SIDE || builder->height == MAX_MAP_SIDE) {
        return FAIL_INPUT(error, "the map is larger than the limit of %d cells a side",
                          MAX_MAP_SIDE);
    }
    if (builder->width > 0 && count != builder->width) {
        return FAIL_INPUT(error, "the row has %d cells, but the map is %d wide", count,
                          builder->width);
    }
    builder->width = count;
    builder->height += count > 0;
    return true;
}

static bool finish(Builder *builder, Error *error) {
    if (builder->height < builder->stated_height) {
        return FAIL_INPUT(error, "the map ends after %d rows, but its header says %d",
                          builder->height, builder->stated_height);
    }
    if (builder->height == 0) {
        return FAIL_INPUT(error, "the map has no cells");
    }
    builder->map->default_rule = builder->dialect->default_rule;
    builder->map->board = board_create(builder->width, builder->height, builder->walls.data);
    builder->walls = (Buffer){0};
    return builder->map->board || FAIL_MEMORY(error);
}

static bool starts_with(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0;
}

static bool read_side(char *line, const char *word, int32_t *side, Error *error) {
    const char *digits = trim_spaces(line + strlen(word));
    char *end = NULL;
    const int64_t value = strtoll(digits, &end, 10);
    if (*end != '\0' || value < 1) {
        return FAIL_INPUT(error, "%s '%.40s' is not a positive whole number", word, digits);
    }
    if (value > MAX_MAP_SIDE) {
        return FAIL_INPUT(error, "%s %.40s is past the limit of %d for a map", word, digits,
                          MAX_MAP_SIDE);
    }
    *side = (int32_t)value;
    return true;
}

static bool read_header_line(Builder *builder, char *line, bool *in_header, Error *error) {
    if (starts_with(line, "height")) {
        return read_side(line, "height", &builder->stated_height, error);
    }
    if (starts_with(line, "width")) {
        return read_side(line, "width", &builder->width, error);
    }
    *in_header = strcasecmp(line, "map") != 0;
    if (*in_header ? !starts_with(line, "type") : !builder->width || !builder->stated_height) {
        return FAIL_INPUT(error,
                          "'%.40s' is out of place; a Moving AI map starts with the lines type, "
                          "height, width and map",
                          line);
    }
    return true;
}

static bool read_rows(Builder *builder, LineReader *lines, Error *error) {
    ReadResult result = lines_next_filled(lines, error);
    bool in_header = result == READ_OK &&
                     (starts_with(lines->text, "type") || starts_with(lines->text, "height") ||
                      starts_with(lines->text, "width"));
    builder->dialect = in_header ? &moving_ai : &text_grid;
    bool good = true;
    while (good && result == READ_OK) {
        good = in_header ? read_header_line(builder, lines->text, &in_header, error)
                         : add_row(builder, lines->text, lines->length, error);
        result = good ? lines_next_filled(lines, error) : result;
    }
    if (result == READ_FAILED) {
        return false;
    }
    if (!good || !finish(builder, error)) {
        lines_locate(lines, error);
        return false;
    }
    return true;
}

bool map_read(FILE *file, const char *name, Map *map, Error *error) {
    *map = (Map){0};
    Builder builder = {.map = map};
    LineReader lines;
    const bool good = lines_open(&lines, file, name, error) && read_rows(&builder, &lines, error);
    lines_close(&lines);
    buffer_free(&builder.walls);
    return good;
}

bool map_load(const char *path, Map *map, Error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return FAIL_READ(error, path);
    }
    const bool good = map_read(file, path, map, error);
    fclose(file);
    return good;
}

bool map_parse_inline(const char *text, Map *map, Error *error) {
    *map = (Map){0};
    Builder builder = {.dialect = &text_grid, .map = map};
    bool good = true;
    while (good && *text) {
        const size_t length = strcspn(text, "/\r\n");
        good = length == 0 || add_row(&builder, text, length, error) ||
               FAIL_WITHIN(error, "row %d of the grid: ", builder.height + 1);
        text += length + (text[length] != '\0');
    }
    good = good && finish(&builder, error);
    buffer_free(&builder.walls);
    return good;
}
