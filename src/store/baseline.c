#include "store/baseline.h"

#include "app/memory.h"
#include "base/lines.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAGIC "pathrace baseline "
// A comment, so that version 1.0.0 still reads the file.
#define JUMP_COUNTS "# jps and jps+ are counted as in version 1.1.0"

static int order_sections(const Record *a, const Record *b) {
    return a->moves != b->moves     ? strcmp(a->moves, b->moves)
           : a->board != b->board   ? strcmp(a->board, b->board)
           : a->solver != b->solver ? strcmp(a->solver, b->solver)
                                    : 0;
}

static int order_points(Point a, Point b) {
    return a.x != b.x ? ORDER_OF(a.x, b.x) : ORDER_OF(a.y, b.y);
}

static int order_records(const void *first, const void *second) {
    const Record *a = *(const Record *const *)first;
    const Record *b = *(const Record *const *)second;
    const int order = order_sections(a, b);
    return order != 0                         ? order
           : !point_equal(a->start, b->start) ? order_points(a->start, b->start)
                                              : order_points(a->goal, b->goal);
}

static Verdict implied_verdict(const Record *record) {
    return record->optimal == ABSENT ? VERDICT_NO_PATH : VERDICT_OPTIMAL;
}

static void put_record(Text *text, const Record *record) {
    text_format(text, "%d,%d %d,%d %s%s", record->start.x, record->start.y, record->goal.x,
                record->goal.y, record->rounded ? "~" : "", record->optimal == ABSENT ? "-" : "");
    put_ticks(text, record->optimal);
    text_format(text, record->expanded == ABSENT ? " -" : " %" PRId64, record->expanded);
    if (record->verdict != implied_verdict(record) || record->cost != record->optimal) {
        text_format(text, " %s%s", verdict_names[record->verdict],
                    record->cost == ABSENT ? "" : " ");
        put_ticks(text, record->cost);
    }
    text_char(text, '\n');
}

void put_baseline(Text *text, const AnswerIndex *answers) {
    const Record **sorted = allocate(answers->count, sizeof(Record *));
    bool has_jumps = false;
    for (size_t i = 0; i < answers->count; i++) {
        sorted[i] = &answers->records[i];
        has_jumps |= record_is_of_jump_search(sorted[i]);
    }
    array_sort(sorted, answers->count, sizeof(Record *), order_records);
    text_format(
        text,
        MAGIC
        "%d\n# solver RULE BOARD SOLVER, then: START GOAL OPTIMUM EXPANDED [VERDICT [COST]]\n",
        BASELINE_FORMAT);
    text_put(text, has_jumps ? JUMP_COUNTS "\n" : "");
    for (size_t i = 0; i < answers->count; i++) {
        if (i == 0 || order_sections(sorted[i - 1], sorted[i]) != 0) {
            text_format(text, "solver %s %s %s\n", sorted[i]->moves, sorted[i]->board,
                        sorted[i]->solver);
        }
        put_record(text, sorted[i]);
    }
    text_put(text, "end\n");
    free(sorted);
}

static const char *take_word(char **rest, const char *separators) {
    return *rest ? strsep(rest, separators) : "";
}

static bool read_section(char *rest, Record *record) {
    record->moves = intern(take_word(&rest, " "));
    record->board = intern(take_word(&rest, " "));
    record->solver = rest ? intern(rest) : NULL;
    return rest != NULL;
}

// What a field stands for, where "-" is none; NULL if it is missing or negative.
static const char *optional(const char *word) {
    return strcmp(word, "-") == 0 ? "" : *word && *word != '-' ? word : NULL;
}

static bool read_record(char *rest, Record *record) {
    int32_t *const coordinates[] = {&record->start.x, &record->start.y, &record->goal.x,
                                    &record->goal.y};
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        int64_t value = 0;
        if (!parse_integer(take_word(&rest, i % 2 ? " " : ","), &value) || value < -PLANE_EDGE ||
            value > PLANE_EDGE) {
            return false;
        }
        *coordinates[i] = (int32_t)value;
    }
    const char *optimal = take_word(&rest, " ");
    record->rounded = *optimal == '~';
    optimal = optional(optimal + record->rounded);
    const char *expanded = optional(take_word(&rest, " "));
    if (!optimal || !expanded || !parse_ticks(optimal, &record->optimal) ||
        !parse_integer(expanded, &record->expanded)) {
        return false;
    }
    record->verdict = implied_verdict(record);
    record->cost = record->optimal;
    if (!rest) {
        return true;
    }
    const int32_t verdict = name_index(verdict_names, VERDICT_COUNT, take_word(&rest, " "));
    record->verdict = (Verdict)GREATEST(verdict, 0);
    return verdict >= 0 && parse_ticks(take_word(&rest, " "), &record->cost) && !rest;
}

static bool read_lines(LineReader *lines, AnswerIndex *answers, Error *error) {
    ReadResult result = lines_next_filled(lines, error);
    int64_t format = 0;
    if (result != READ_OK || strncmp(lines->text, MAGIC, strlen(MAGIC)) != 0 ||
        !parse_integer(lines->text + strlen(MAGIC), &format)) {
        return result != READ_FAILED &&
               FAIL_AT_LINE(lines, error, "not a baseline; --save-baseline writes one");
    }
    if (format != BASELINE_FORMAT) {
        return FAIL_AT_LINE(
            lines, error, "the baseline has format version %" PRId64 ", but this pathrace reads %d",
            format, BASELINE_FORMAT);
    }
    Record record = {.copies = 1};
    bool ended = false;
    answers->has_old_jump_counts = true;
    while ((result = lines_next_filled(lines, error)) == READ_OK) {
        if (*lines->text == '#') {
            answers->has_old_jump_counts &=
                strncmp(lines->text, JUMP_COUNTS, strlen(JUMP_COUNTS)) != 0;
            continue;
        }
        char shown[64];
        snprintf(shown, sizeof shown, "%s", lines->text);
        const bool is_section = strncmp(lines->text, "solver ", strlen("solver ")) == 0;
        if (!ended && strcmp(lines->text, "end") == 0) {
            ended = true;
        } else if (ended || !(is_section ? read_section(lines->text + strlen("solver "), &record)
                                         : record.solver && read_record(lines->text, &record))) {
            return FAIL_AT_LINE(
                lines, error,
                "'%s' is no line of a baseline; after a merge conflict, save the baseline anew",
                shown);
        } else if (!is_section) {
            answer_index_add(answers, &record);
        }
    }
    return result == READ_END &&
           ((ended && answers->count > 0) ||
            FAIL_AT_LINE(
                lines, error,
                "the baseline is empty or cut short: it must have cases and then the line 'end'"));
}

bool baseline_read(FILE *file, const char *name, AnswerIndex *answers, Error *error) {
    LineReader lines;
    const bool good = lines_open(&lines, file, name, error) && read_lines(&lines, answers, error);
    lines_close(&lines);
    return good;
}
