#include "extend/functions/convention.h"

#include <stdlib.h>
#include <strings.h>

#include "app/lookup.h"
#include "app/memory.h"
#include "app/names.h"
#include "base/lines.h"
#include "base/number.h"
#include "base/spelling.h"
#include "input/values.h"

static const char *const keys[] = {"wall", "free", "points", "origin", "answer",
                                   "path", "part", "unit",   "board",  NULL};

const char *const path_forms[] = {"whole", "reversed", "no-start", "reversed-no-start", NULL};

static bool read_value(ConventionKey key, const char **value, Error *error) {
    const char *const *const choices[KEY_COUNT] = {
        [KEY_POINTS] = (const char *const[]){"xy", "row-col", NULL},
        [KEY_ORIGIN] = (const char *const[]){"0", "1", NULL},
        [KEY_ANSWER] = (const char *const[]){"path", "cost", "cells", "printed", NULL},
        [KEY_PATH] = path_forms};
    static const char *const spellings[][2] = {
        {"true", "true"}, {"false", "false"}, {"infinity", "inf"}, {"None", "null"}};
    for (size_t i = 0; key <= KEY_FREE && i < COUNT_OF(spellings); i++) {
        *value = strcasecmp(*value, spellings[i][0]) == 0 && strcmp(*value, "none") != 0
                     ? spellings[i][1]
                     : *value;
    }
    if (choices[key]) {
        const int32_t index = spelling_choose(keys[key], *value, choices[key], error);
        *value = choices[key][GREATEST(index, 0)];
        return index >= 0;
    }
    double unit = 0;
    if (key == KEY_UNIT) {
        return (parse_decimal(*value, &unit) && unit > 0) ||
               FAIL_INPUT(error, "unit '%.60s' is not a number above 0", *value);
    }
    return key != KEY_BOARD || strcmp(*value, "any") == 0 || strcmp(*value, "square") == 0 ||
           read_board_size(*value, &(Shape){0}, error) ||
           FAIL_INPUT(error, "board '%.60s' is none of any, square, WxH and inf", *value);
}

bool convention_parse(const char *text, Convention *convention, Error *error) {
    Names pairs = names_split(text);
    bool good = true;
    for (size_t i = 0; good && i < pairs.count; i++) {
        char *copy = copy_string(pairs.items[i]);
        char *rest = copy;
        const char *name = trim_spaces(strsep(&rest, "="));
        const char *value = intern(rest ? trim_spaces(rest) : "");
        const int32_t key = *value ? spelling_choose("key", name, keys, error) : -1;
        good = (*value ||
                FAIL_INPUT(error, "'%.60s' is not KEY=VALUE, as in wall=1", pairs.items[i])) &&
               key >= 0 && read_value((ConventionKey)key, &value, error);
        if (good) {
            convention->values[key] = value;
        }
        free(copy);
    }
    names_free(&pairs);
    const char *wall = convention->values[KEY_WALL];
    return good && (!wall || !convention_says(convention, KEY_FREE, wall) ||
                    FAIL_INPUT(error, "wall and free are both '%s'", wall));
}

void put_convention(Text *text, const Convention *convention) {
    const char *comma = "";
    for (ConventionKey key = 0; key < KEY_COUNT; key++) {
        if (convention->values[key]) {
            text_format(text, "%s%s=%s", comma, keys[key], convention->values[key]);
            comma = ",";
        }
    }
}

bool convention_is_complete(const Convention *convention) {
    bool complete = convention->values[KEY_BOARD] &&
                    (convention->values[KEY_PATH] || !convention_wants_path(convention));
    for (ConventionKey key = 0; key <= KEY_ANSWER; key++) {
        complete &= convention->values[key] != NULL;
    }
    return complete;
}

bool convention_fixes_board(const Convention *convention, Shape *shape) {
    return convention->values[KEY_BOARD] && !convention_says(convention, KEY_BOARD, "any") &&
           !convention_says(convention, KEY_BOARD, "square") &&
           read_board_size(convention->values[KEY_BOARD], shape, &(Error){0});
}
