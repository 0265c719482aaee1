// Moving AI scenario files.
#include "input/case_set.h"

#include "app/console.h"
#include "input/scenario_maps.h"
#include "input/values.h"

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

typedef struct {
    CaseSet *set;
    MapFinder finder;
    const char *unused_lengths; // why, once that is so of some row
} Scenario;

// The lengths of the any-angle competition look the same, so only the user can say that they are
// its.
const char *why_lengths_fail(const CaseSet *set, const Rule *rule) {
    const bool are_vouched_for = rule_is_any_angle(rule) && set->options.needs_expected;
    return are_vouched_for || (strcmp(rule->name.family, "octile") == 0 && !rule->name.diagonal)
               ? NULL
               : "the rule is not plain octile";
}

bool check_lengths_hold(const CaseSet *set, const LineReader *lines, const char *why_not,
                        Error *error) {
    return !why_not || !set->options.needs_expected ||
           FAIL_AT_LINE(lines, error,
                        "--truth expected needs the scenario's lengths, which do not hold, as %s",
                        why_not);
}

// The lengths were found on the map as it is usually read.
static bool add_case(Scenario *scenario, Case *each, Error *error) {
    CaseSet *set = scenario->set;
    const MapEntry *map = &set->maps[each->map];
    const bool is_hexagonal = !map->default_rule || strncmp(map->default_rule, "hex", 3) == 0;
    const char *rule =
        map_rule(is_hexagonal ? map->default_rule : "octile", set->options.moves, error);
    each->rule = rule ? case_set_rule(set, rule, error) : -1;
    if (each->rule < 0) {
        return false;
    }
    const char *unused = why_lengths_fail(set, &set->rules[each->rule]);
    unused = !unused && map->changed_by_legend ? "the legend has changed the map" : unused;
    if (unused) {
        each->expected = EXPECTED_UNKNOWN;
        scenario->unused_lengths = unused;
    } else if (each->expected == 0 && !point_equal(each->start, each->goal)) {
        each->expected = EXPECTED_NO_PATH;
    }
    return (unused && set->options.needs_expected) || case_set_add(set, each, &map->shape, error);
}

static bool in_field(size_t field, bool good, Error *error) {
    return good || FAIL_WITHIN(error, "column %s: ", field_names[field]);
}

static bool read_row(Scenario *scenario, LineReader *lines, Error *error) {
    char *fields[FIELD_COUNT];
    if (!split_fields(lines->text, fields)) {
        return FAIL_INPUT(error, "a scenario's row has nine fields: bucket, map, width, height, "
                                 "start x, start y, goal x, goal y, length");
    }
    Case each = {.line = lines->number, .id = "", .grid = "", .legend = ""};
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
    each.map = good ? map_finder_find(&scenario->finder, fields[MAP],
                                      (Point){(int32_t)size[0], (int32_t)size[1]}, error)
                    : NO_MAP;
    return each.map != NO_MAP && add_case(scenario, &each, error);
}

bool read_scenario(CaseSet *set, LineReader *lines, Error *error) {
    Scenario scenario = {.set = set, .finder = {.set = set}};
    ReadResult result = READ_OK;
    bool good = true;
    set->has_scenario = true;
    for (; good && result == READ_OK; result = good ? lines_next_filled(lines, error) : result) {
        lines->text = trim_spaces(lines->text);
        const bool is_row =
            *lines->text && strncasecmp(lines->text, "version", strlen("version")) != 0;
        good = !is_row || read_row(&scenario, lines, error) ||
               case_set_reject(set, lines->number, error);
        good = good && check_lengths_hold(set, lines, scenario.unused_lengths, error);
    }
    map_finder_free(&scenario.finder);
    if (good && scenario.unused_lengths) {
        say("%s: note: its lengths are unused, as %s", lines->name, scenario.unused_lengths);
    }
    return good && result == READ_END;
}
