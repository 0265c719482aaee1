#include "extend/functions/parts.h"

#include <math.h>
#include <stdlib.h>

#include "app/lookup.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "base/number.h"
#include "extend/functions/template.h"

// INT_MAX and its kin stand for infinity.
static const double LEAST_INFINITY = 1e9;

// Without brackets, a point stands on a line of its own, between arrows or in quotes.
#define BARE_POINT "(?:^|[:>'\"]) *(-?\\d+ *, *-?\\d+)(?= *(?:$|[-=]*>|['\"]))"
// A sentence that names the ends is no part of the path.
#define SKIP_ENDS "\\bfrom\\W+\\d+\\W+\\d+\\W+to\\W+\\d+\\W+\\d+(*SKIP)(*FAIL)|"

void parts_clear(Parts *parts) {
    for (size_t i = 0; i < parts->count; i++) {
        free(parts->items[i].points);
    }
    free(parts->items);
    *parts = (Parts){0};
}

void parts_add_number(Parts *parts, const char *name, double number) {
    APPEND(parts->items, parts->count,
           (Part){intern(name), isnan(number) ? PART_NONE : PART_NUMBER, .number = number});
}

void parts_add_returned(Parts *parts, const cJSON *object) {
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next) {
        parts_add_number(parts, item->string,
                         cJSON_IsNumber(item) ? item->valuedouble : (double)NAN);
        Part *part = &parts->items[parts->count - 1];
        part->kind = cJSON_IsArray(item) ? PART_PATH : part->kind;
        for (const cJSON *point = item->child; point && cJSON_GetArraySize(point) == 2;
             point = point->next) {
            APPEND(part->points, part->length,
                   (RealPoint){point->child->valuedouble, point->child->next->valuedouble});
        }
    }
}

static void add_printed_path(Parts *parts, const char *name, const char *text, size_t from,
                             size_t to, bool says_none) {
    const Pattern *pair = pattern_of(
        SKIP_ENDS "(?|" BARE_POINT "|[(\\[{] *(?:[a-z]+['\"]? *[:=] *)?(" NUMBER_PATTERN
                  "(?: *, *| +)(?:['\"]?[a-z]+['\"]? *[:=] *)?" NUMBER_PATTERN ") *[)\\]}])");
    Part part = {intern(name), says_none ? PART_NONE : PART_PATH, .is_printed = true};
    for (Match match = {.next = from}; !says_none && pattern_next(pair, text, to, &match);) {
        char *rest = NULL;
        const double x = strtod(text + match.group_start, &rest);
        APPEND(part.points, part.length,
               (RealPoint){x, strtod(rest + strcspn(rest, "-0123456789"), NULL)});
    }
    APPEND(parts->items, parts->count, part);
}

// A path may be all the points that are printed, those after the last heading, or the last line's.
void parts_add_printed(Parts *parts, const char *printed) {
    const size_t length = strlen(printed);
    const bool says_none = says_no_path(printed);
    Match line = {0};
    Match heading = {0};
    while (
        pattern_next(pattern_of("^.*(?:\\d *[)\\]}]|" BARE_POINT ").*"), printed, length, &line)) {
    }
    while (pattern_next(pattern_of("(?:path|route|solution)[^\\n:]*(?::|$)"), printed, line.end,
                        &heading)) {
    }
    add_printed_path(parts, "printed", printed, 0, length, says_none);
    add_printed_path(parts, "after-heading", printed, heading.end, length, says_none);
    add_printed_path(parts, "last-line", printed, line.start, line.end, says_none);
    parts_add_number(parts, "printed-number", says_none ? (double)NAN : last_number(printed));
    parts->items[parts->count - 1].is_printed = true;
}

const Part *parts_choose(const Parts *parts, const Convention *convention) {
    const char *name = convention->values[KEY_PART];
    const bool is_printed = convention_says(convention, KEY_ANSWER, "printed") ||
                            convention_says(convention, KEY_PART, "printed-number");
    const PartKind kind = convention_wants_path(convention) ? PART_PATH : PART_NUMBER;
    const Part *first = NULL;
    for (const Part *part = parts->items; part < parts->items + parts->count; part++) {
        if (part->is_printed != is_printed) {
            continue;
        }
        if (name && strcmp(part->name, name) == 0) {
            return part;
        }
        // Without a path, or where the start is the goal, the value may have another shape.
        first = !first || (first->kind != kind && (part->kind == kind || part->kind == PART_NONE))
                    ? part
                    : first;
    }
    return first;
}

static void read_number_part(double number, const Convention *convention, const Query *query,
                             Answer *answer) {
    double unit = 1;
    if (convention->values[KEY_UNIT]) {
        parse_decimal(convention->values[KEY_UNIT], &unit);
    }
    const double cost = number / unit - convention_says(convention, KEY_ANSWER, "cells");
    const bool is_false =
        convention_wants_path(convention) && number == 0 && !point_equal(query->start, query->goal);
    if (cost >= 0 && number < LEAST_INFINITY && !is_false) {
        answer->outcome = OUTCOME_COST;
        answer->cost = cost;
    }
}

static bool read_path_part(PartReader *reader, const Part *part, const Convention *convention,
                           const Query *query, Answer *answer) {
    const char *form = convention->values[KEY_PATH] ? convention->values[KEY_PATH] : "";
    const bool is_reversed = strstr(form, "reversed");
    const bool same_ends = point_equal(query->start, query->goal);
    const size_t first = strstr(form, "no-start") || part->length == 0;
    const double origin = convention_says(convention, KEY_ORIGIN, "1");
    const bool is_xy = convention_says(convention, KEY_POINTS, "xy");
    if (part->length == 0 && !same_ends) {
        return true;
    }
    path_store_clear(&reader->path);
    if (first) {
        path_store_add(&reader->path, (RealPoint){query->start.x, query->start.y});
    }
    for (size_t i = 0; i < part->length; i++) {
        const RealPoint own = part->points[is_reversed ? part->length - 1 - i : i];
        if (!path_store_add(&reader->path, (RealPoint){(is_xy ? own.x : own.y) - origin,
                                                       (is_xy ? own.y : own.x) - origin})) {
            return FAIL_INPUT(&reader->fault,
                              "its path has the point (%g,%g), which is on no board", own.x, own.y);
        }
    }
    answer->outcome = OUTCOME_PATH;
    answer->path = path_store_view(&reader->path);
    const RealPoint second = path_point(answer->path, answer->path.length > 1);
    return !first || same_ends || second.x != query->start.x || second.y != query->start.y ||
           FAIL_INPUT(&reader->fault, "its path has the start here, but leaves it out elsewhere");
}

void read_parts(PartReader *reader, const Parts *parts, const Convention *convention,
                const Query *query, Answer *answer) {
    const Part *part = parts_choose(parts, convention);
    *answer = (Answer){.outcome = OUTCOME_NO_PATH,
                       .cost = NAN,
                       .lenient = true,
                       .lacks_list = !part || part->kind != PART_PATH,
                       .metrics = NO_METRICS};
    const bool good =
        part ? part->kind != PART_PATH || read_path_part(reader, part, convention, query, answer)
             : FAIL_INPUT(&reader->fault, "it returned %s, which is neither a path nor a cost",
                          parts->returned ? parts->returned : "a value");
    if (!good) {
        *answer = (Answer){
            .outcome = OUTCOME_ERROR, .message = reader->fault.message, .metrics = NO_METRICS};
    } else if (part && part->kind == PART_NUMBER) {
        read_number_part(part->number, convention, query, answer);
    }
}

void part_reader_free(PartReader *reader) {
    path_store_free(&reader->path);
}
