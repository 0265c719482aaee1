// Scenarios of the competition's dynamic track: a board that starts all free, patches that are
// pasted over it, and queries. The whole file is one chain.
#include <stdlib.h>
#include <strings.h>

#include "app/console.h"
#include "board/answer.h"
#include "input/patches.h"

enum { MOST_COSTS = 64, MOST_WAITING_CHANGES = 1 << 24 };

typedef struct {
    CaseSet *set;
    Shape shape;
    int32_t rule;
    int64_t cost_count;         // the lengths in each query
    int64_t octile;             // which of them is ours, or -1
    const char *unused_lengths; // why, if they are
    Patches patches;
    ChangeList changes; // since the last query
    bool has_query;
} Scenario;

static const char *take_field(char **rest) {
    const char *field = "";
    while (*rest && !*field) {
        field = strsep(rest, " \t");
    }
    return field;
}

static bool take_whole(char **rest, const char *name, int64_t most, int32_t *value, Error *error) {
    int64_t whole = 0;
    const bool good =
        read_whole(take_field(rest), 0, most, &whole, error) || FAIL_WITHIN(error, "%s: ", name);
    *value = (int32_t)whole;
    return good;
}

static bool take_point(char **rest, const char *name, Point most, Point *point, Error *error) {
    return (take_whole(rest, "x", most.x, &point->x, error) &&
            take_whole(rest, "y", most.y, &point->y, error)) ||
           FAIL_WITHIN(error, "%s ", name);
}

static bool read_cost_names(Scenario *scenario, LineReader *lines, Error *error) {
    char *rest = read_named_line(lines, "cost", error);
    if (!rest) {
        return false;
    }
    if (!read_whole(take_field(&rest), 0, MOST_COSTS, &scenario->cost_count, error)) {
        lines_locate(lines, error);
        return false;
    }
    for (int64_t i = 0; i < scenario->cost_count; i++) {
        scenario->octile = strcasecmp(take_field(&rest), "octile") == 0 ? i : scenario->octile;
    }
    return true;
}

static bool read_header(Scenario *scenario, LineReader *lines, Error *error) {
    CaseSet *set = scenario->set;
    int64_t width = 0;
    int64_t height = 0;
    const char *name = read_named_number(lines, "height", 1, MAX_MAP_SIDE, &height, error) &&
                               read_named_number(lines, "width", 1, MAX_MAP_SIDE, &width, error) &&
                               read_cost_names(scenario, lines, error)
                           ? read_named_line(lines, "patch", error)
                           : NULL;
    if (!name) {
        return false;
    }
    const char *path = intern(case_set_path(set, name).text);
    set->sources[set->source_count - 1].other_file = path;
    scenario->shape = (Shape){.width = (int32_t)width, .height = (int32_t)height};
    scenario->rule = case_set_rule(set, set->options.moves ? set->options.moves : "octile", error);
    if (scenario->rule < 0 ||
        !patches_load(&scenario->patches, path, set->options.encoding, error)) {
        lines_locate(lines, error);
        return false;
    }
    const Rule *rule = &set->rules[scenario->rule];
    scenario->unused_lengths = scenario->octile < 0      ? "none of them is octile"
                               : rule_is_any_angle(rule) ? "the rule is not plain octile"
                                                         : why_lengths_fail(set, rule);
    return check_lengths_hold(set, lines, scenario->unused_lengths, error) &&
           read_named_line(lines, "commands", error);
}

static bool paste_patch(Scenario *scenario, char *rest, Error *error) {
    const Shape *shape = &scenario->shape;
    int32_t number = 0;
    Point at;
    if (!take_whole(&rest, "patch", (int64_t)scenario->patches.count - 1, &number, error) ||
        !take_point(&rest, "the patch's", (Point){shape->width - 1, shape->height - 1}, &at,
                    error)) {
        return false;
    }
    const Patch *patch = &scenario->patches.items[number];
    if (at.x + patch->size.x > shape->width || at.y + patch->size.y > shape->height) {
        return FAIL_INPUT(error, "patch %d is %dx%d, so at (%d,%d) it leaves the board", number,
                          patch->size.x, patch->size.y, at.x, at.y);
    }
    if (scenario->changes.count + patch->count > MOST_WAITING_CHANGES) {
        return FAIL_INPUT(
            error, "the patches before one query have more runs of cells than the limit of %d",
            MOST_WAITING_CHANGES);
    }
    for (size_t i = 0; i < patch->count; i++) {
        const Change run = scenario->patches.changes.items[patch->first + i];
        change_list_add(&scenario->changes, (Change){{at.x + run.low.x, at.y + run.low.y},
                                                     {at.x + run.high.x, at.y + run.high.y},
                                                     run.cost});
    }
    return true;
}

static bool add_query(Scenario *scenario, Case *each, char *rest, Error *error) {
    const Point last = {scenario->shape.width - 1, scenario->shape.height - 1};
    bool good = take_point(&rest, "start", last, &each->start, error) &&
                take_point(&rest, "goal", last, &each->goal, error);
    for (int64_t i = 0; good && i < scenario->cost_count; i++) {
        double length = 0;
        good = (read_number(take_field(&rest), MARKS_POINT_OR_COMMA, &length, error) &&
                (length >= 0 || length == EXPECTED_NO_PATH ||
                 FAIL_INPUT(error, "it is negative, and only -1 stands for no path"))) ||
               FAIL_WITHIN(error, "length: ");
        each->expected =
            i == scenario->octile && !scenario->unused_lengths ? length : each->expected;
    }
    each->changes = changes_in(&scenario->changes);
    each->follows = scenario->has_query;
    scenario->has_query = true;
    scenario->changes.count = 0;
    return good && case_set_add(scenario->set, each, &scenario->shape, error);
}

static bool read_command(Scenario *scenario, const LineReader *lines, Error *error) {
    char *rest = lines->text;
    const char *command = take_field(&rest);
    int32_t bucket = 0;
    if (strcmp(command, "P") != 0 && strcmp(command, "Q") != 0) {
        return FAIL_INPUT(error, "a command is P for a patch or Q for a query, not '%.20s'",
                          command);
    }
    if (!take_whole(&rest, "bucket", INT32_MAX, &bucket, error)) {
        return false;
    }
    // Its buckets number the map's states. They say nothing of a path's length, as other buckets
    // do.
    Case each = {.line = lines->number,
                 .bucket = ABSENT,
                 .expected = EXPECTED_UNKNOWN,
                 .rule = scenario->rule,
                 .map = NO_MAP,
                 .id = "",
                 .grid = "",
                 .legend = ""};
    return *command == 'P' ? paste_patch(scenario, rest, error)
                           : add_query(scenario, &each, rest, error);
}

bool read_dynamic_scenario(CaseSet *set, LineReader *lines, Error *error) {
    Scenario scenario = {.set = set, .octile = -1};
    ReadResult result = read_header(&scenario, lines, error) ? READ_OK : READ_FAILED;
    while (result == READ_OK && (result = lines_next_filled(lines, error)) == READ_OK) {
        if (!read_command(&scenario, lines, error) && !case_set_reject(set, lines->number, error)) {
            result = READ_FAILED;
        }
    }
    if (result == READ_END && scenario.unused_lengths) {
        say("%s: note: its lengths are unused, as %s", lines->name, scenario.unused_lengths);
    }
    patches_free(&scenario.patches);
    free(scenario.changes.items);
    return result == READ_END;
}
