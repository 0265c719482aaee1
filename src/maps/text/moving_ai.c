// Moving AI's maps.
#include "maps/text/readers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static Sense usual_sense(const Symbol *symbol) {
    const char first = symbol->character[0];
    return !first                  ? MEANS_NOTHING
           : strchr(".GS", first)  ? MEANS_FREE
           : strchr("@OTW", first) ? MEANS_WALL
                                   : MEANS_NOTHING;
}

#define DESCRIPTION "a Moving AI map has ., G or S for a free cell and @, O, T or W for a wall"
static const UsualCells squares = {usual_sense, DESCRIPTION, "octile"};
static const UsualCells hexagons = {usual_sense, DESCRIPTION, NULL};

static bool starts_with(const char *text, const char *word) {
    return strncasecmp(text, word, strlen(word)) == 0;
}

bool starts_moving_ai_map(const char *line) {
    line += strspn(line, " \t");
    return starts_with(line, "type") || starts_with(line, "height") || starts_with(line, "width");
}

static bool read_side(const MapBuilder *builder, char *line, const char *word, int32_t *side,
                      Error *error) {
    const char *digits = trim_spaces(line + strlen(word));
    char *end = NULL;
    const int64_t value = strtoll(digits, &end, 10);
    if (*end != '\0' || value < 1) {
        return FAIL_IN_MAP(builder, error, "%s '%.40s' is not a positive whole number", word,
                           digits);
    }
    if (value > MAX_MAP_SIDE) {
        return FAIL_IN_MAP(builder, error, "%s %.40s is past the limit of %d for a map", word,
                           digits, MAX_MAP_SIDE);
    }
    *side = (int32_t)value;
    return true;
}

typedef struct {
    int32_t height;
    bool ended;
} Header;

static bool read_header_line(MapBuilder *builder, char *line, Header *header, Error *error) {
    if (starts_with(line, "height")) {
        return read_side(builder, line, "height", &header->height, error);
    }
    if (starts_with(line, "width")) {
        return read_side(builder, line, "width", &builder->width, error);
    }
    if (starts_with(line, "type")) {
        builder->usual =
            starts_with(trim_spaces(line + strlen("type")), "hex") ? &hexagons : &squares;
        return true;
    }
    header->ended = strcasecmp(line, "map") == 0 && builder->width && header->height;
    return header->ended ||
           FAIL_IN_MAP(
               builder, error,
               "'%.40s' is out of place; a Moving AI map starts with the lines type, height, "
               "width and map",
               line);
}

static bool read_row(MapBuilder *builder, const char *line, int32_t height, Error *error) {
    if (builder->height == height) {
        return FAIL_IN_MAP(builder, error, "more rows than the header's height of %d", height);
    }
    return builder_add_characters(builder, line, strlen(line), "", error) &&
           builder_end_row(builder, error);
}

bool read_moving_ai_map(MapBuilder *builder, LineReader *lines, Error *error) {
    const bool keeps_spaces = legend_names_character(builder->legend, ' ');
    Header header = {0};
    builder->usual = &squares;
    ReadResult result = READ_OK;
    while (result == READ_OK) {
        builder->line = lines->number;
        if (!(header.ended ? !*lines->text || read_row(builder, lines->text, header.height, error)
                           : read_header_line(builder, trim_spaces(lines->text), &header, error))) {
            return false;
        }
        result = (header.ended && keeps_spaces ? lines_next : lines_next_filled)(lines, error);
    }
    builder->line = lines->number;
    return result == READ_END &&
           (builder->height == header.height ||
            FAIL_IN_MAP(builder, error, "the map ends after %d rows, but its header says %d",
                        builder->height, header.height));
}
