#include "probe/marking/rubric.h"

#include <stdlib.h>

#include "app/memory.h"
#include "base/number.h"
#include "base/spelling.h"
#include "input/graph_cache.h"
#include <inttypes.h>

enum { MOST_CASES_OF_A_FILE = 100000, MOST_POINTS = 1000000 };

static bool read_points(const char *text, double *points, Error *error) {
    return (text && parse_decimal(text, points) && *points >= 0 &&
            *points <= (double)MOST_POINTS) ||
           FAIL_INPUT(error, "'%.60s' is not a number of points from 0 to %d", text ? text : "",
                      MOST_POINTS);
}

bool rubric_parse(Rubric *rubric, const char *text, Error *error) {
    static const char *const names[] = {"legal", "shortest", "no-path", "same-cell", "large", NULL};
    for (size_t i = 0; i < USUAL_PARTS; i++) {
        APPEND(rubric->parts, rubric->count, (RubricPart){.name = names[i]});
    }
    char *copy = copy_string(text);
    bool good = true;
    for (char *rest = copy; good && rest;) {
        char *value = strsep(&rest, ",");
        const int32_t index =
            spelling_choose("part", trim_spaces(strsep(&value, "=")), names, error);
        RubricPart *part = &rubric->parts[GREATEST(index, 0)];
        good = index >= 0 &&
               (!part->is_listed || FAIL_INPUT(error, "%s is given twice", part->name)) &&
               (read_points(value ? trim_spaces(value) : NULL, &part->points, error) ||
                FAIL_WITHIN(error, "%s: ", part->name));
        part->is_listed = true;
    }
    free(copy);
    return good;
}

static bool load_cases(const CaseSet *set, QuerySequence *cases, Error *error) {
    GraphCache *cache = allocate(1, sizeof *cache);
    Judge judge = {.limits = limits_default()};
    Text strings = {0};
    Case each;
    bool good =
        set->kept <= MOST_CASES_OF_A_FILE || FAIL_INPUT(error, "%s: a part is limited to %d cases",
                                                        set->sources->name, MOST_CASES_OF_A_FILE);
    good =
        good && (!set->has_changes || FAIL_INPUT(error,
                                                 "%s: mark takes no changes, as each case is "
                                                 "marked alone; write each board out, or use `run`",
                                                 set->sources->name));
    cache->set = set;
    rewind(set->spool);
    while (good && case_read(set->spool, &each, &strings, &(ChangeList){0})) {
        Graph *graph = graph_cache_get(cache, &each, error);
        good = graph != NULL;
        if (good) {
            APPEND(cases->tasks, cases->count,
                   (Task){graph_retain(graph), each.start, each.goal, .expected = each.expected});
            const Query query = query_of(sequence_last(cases));
            Truth truth;
            good =
                (judge_find_truth(&judge, &query, &truth, NULL, error) == BLAME_NOBODY &&
                 judge_check_expected(&judge, &query, &truth, each.expected, error)) ||
                FAIL_WITHIN(error, "%s:%" PRId64 ": ", set->sources[each.source].name, each.line);
            error->status = STATUS_BAD_INPUT;
        }
    }
    text_free(&strings);
    judge_free(&judge);
    graph_cache_free(cache);
    free(cache);
    return good;
}

bool rubric_add_case_file(Rubric *rubric, const char *definition, const InputOptions *options,
                          Error *error) {
    char *path = copy_string(definition);
    char *colon = strrchr(path, ':');
    RubricPart part = {.is_listed = true};
    bool good = (colon && read_points(colon + 1, &part.points, error)) ||
                FAIL_INPUT(error, "--case-file: '%.200s' is not FILE:POINTS, as in mazes.csv:40",
                           definition);
    if (good) {
        *colon = '\0';
        part.name = intern(path);
        CaseSet set;
        good =
            case_set_read(&set, &path, 1, options, error) && load_cases(&set, &part.cases, error);
        case_set_free(&set);
        APPEND(rubric->parts, rubric->count, part);
    }
    rubric->has_case_files = true;
    free(path);
    return good;
}

double rubric_total(const Rubric *rubric) {
    double total = 0;
    for (size_t i = 0; i < rubric->count; i++) {
        total += rubric->parts[i].points;
    }
    return total;
}

void rubric_free(Rubric *rubric) {
    for (size_t i = 0; i < rubric->count; i++) {
        sequence_free(&rubric->parts[i].cases);
    }
    free(rubric->parts);
}
