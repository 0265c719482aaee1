// Moving AI scenario files.
#include "input/case_set.h"

#include "input/values.h"
#include "support/files.h"

#include <strings.h>

enum { BUCKET, MAP, WIDTH, HEIGHT, START_X, START_Y, GOAL_X, GOAL_Y, LENGTH, FIELD_COUNT };

static const char *const field_names[] = {"bucket",  "map",    "width",  "height", "start x",
                                          "start y", "goal x", "goal y", "length"};

// The numbers are taken from both ends, so the map's name may hold spaces.
static bool split_fields(char *line, char *fields[FIELD_COUNT]) {
    fields[BUCKET] = strsep(&line, " \t");
    for (size_t field = LENGTH; field > MAP; field--) {
        line = line ? trim_spaces(line) : NULL;
        size_t start = line ? strlen(line) : 0;
        while (start > 0 && line[start - 1] != ' ' && line[start - 1] != '\t') {
            start--;
        }
        if (start == 0) {
            return false;
        }
        line[start - 1] = '\0';
        fields[field] = line + start;
    }
    fields[MAP] = trim_spaces(line);
    return true;
}

// Published prefixes can name another map of the same name, so the one beside the file comes first,
// and only a map of the stated size will do.
static bool find_map(CaseSet *set, const char *written, const int64_t size[2], Case *each,
                     Error *error) {
    const char *backslash = strrchr(written, '\\');
    const char *const places[] = {path_base(backslash ? backslash + 1 : written), written};
    int32_t tried[2];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        each->map = tried[i] = case_set_map(set, places[i]);
        const MapEntry *map = &set->maps[each->map];
        if (!map->problem && map->shape.width == size[0] && map->shape.height == size[1]) {
            return true;
        }
    }
    const MapEntry *nearest = &set->maps[tried[path_exists(set->maps[tried[1]].path)]];
    if (nearest->problem) {
        return FAIL_INPUT(error, "column map: %s", nearest->problem);
    }
    return FAIL_INPUT(error, "column map: %s is %dx%d, but the row says %dx%d", nearest->path,
                      nearest->shape.width, nearest->shape.height, (int32_t)size[0],
                      (int32_t)size[1]);
}

static bool in_field(size_t field, bool good, Error *error) {
    return good || FAIL_WITHIN(error, "column %s: ", field_names[field]);
}

static bool read_row(CaseSet *set, LineReader *lines, Error *error) {
    char *fields[FIELD_COUNT];
    if (!split_fields(lines->text, fields)) {
        return FAIL_INPUT(error, "a scenario's row has nine fields: bucket, map, width, height, "
                                 "start x, start y, goal x, goal y, length");
    }
    Case each = {.line = lines->number, .id = "", .grid = ""};
    int64_t size[2] = {0};
    bool good =
        in_field(BUCKET, read_whole(fields[BUCKET], 0, INT32_MAX, &each.bucket, error), error);
    for (size_t i = 0; good && i < 2; i++) {
        good = in_field(WIDTH + i, read_whole(fields[WIDTH + i], 1, MAX_MAP_SIDE, &size[i], error),
                        error);
    }
    int32_t *const coordinates[] = {&each.start.x, &each.start.y, &each.goal.x, &each.goal.y};
    for (size_t i = 0; good && i < 4; i++) {
        // The format counts from 0, so the hint about --origin would mislead.
        int64_t value = 0;
        good = in_field(START_X + i,
                        read_whole(fields[START_X + i], 0, size[i % 2] - 1, &value, error), error);
        *coordinates[i] = (int32_t)value;
    }
    good =
        good &&
        in_field(LENGTH,
                 read_number(fields[LENGTH], MARKS_POINT_OR_COMMA, &each.expected, error) &&
                     (each.expected >= 0 || FAIL_INPUT(error, "'%s' is negative", fields[LENGTH])),
                 error);
    each.rule =
        good ? case_set_rule(set, set->options.moves ? set->options.moves : "octile", error) : -1;
    if (each.rule < 0 || !find_map(set, fields[MAP], size, &each, error)) {
        return false;
    }
    if (strcmp(set->rules[each.rule].name.text, "octile") != 0) {
        each.expected = EXPECTED_UNKNOWN;
    } else if (each.expected == 0 && !point_equal(each.start, each.goal)) {
        each.expected = EXPECTED_NO_PATH;
    }
    return case_set_add(set, &each, &set->maps[each.map].shape, error);
}

bool read_scenario(CaseSet *set, LineReader *lines, Error *error) {
    ReadResult result = READ_OK;
    for (; result == READ_OK; result = lines_next_filled(lines, error)) {
        lines->text = trim_spaces(lines->text);
        const bool is_row =
            *lines->text && strncasecmp(lines->text, "version", strlen("version")) != 0;
        if (is_row && !read_row(set, lines, error) && !case_set_reject(set, lines->number, error)) {
            return false;
        }
    }
    return result == READ_END;
}
