#include "report/export/mark_files.h"

#include <math.h>

#include "app/escape.h"
#include "app/grid_text.h"
#include "app/json.h"
#include "report/text/finding_text.h"
#include <inttypes.h>

enum { MOST_CELLS_IN_A_CELL = 400 };

void put_marks_header(Text *text, const Rubric *rubric) {
    text_put(text, "entry,score,passed,cases,first_failing_case,reason,command");
    for (size_t i = 0; i < rubric->count; i++) {
        if (rubric->parts[i].is_listed) {
            text_char(text, ',');
            put_csv(text, rubric->parts[i].name);
        }
    }
    text_char(text, '\n');
}

// It empties the cell.
static void put_cell(Text *text, Text *cell) {
    text_char(text, ',');
    put_csv(text, text_string(cell));
    cell->length = 0;
}

static void put_case(Text *cell, const Task *task, int32_t origin) {
    const Board *board = task->graph->board;
    put_task(cell, task, origin);
    if (board->walls && shape_area(&board->shape) <= MOST_CELLS_IN_A_CELL) {
        text_put(cell, " on ");
        put_grid(cell, board, "/");
    }
}

bool put_marks_row(Text *text, const Assignment *assignment, const EntryMark *mark,
                   const HuntView *view, Error *error) {
    const Rubric *rubric = assignment->rubric;
    const Finding *finding = first_finding(rubric, mark);
    Text cell = {0};
    put_csv(text, path_base(mark->path));
    if (has_score(mark)) {
        text_format(text, ",%g,%" PRId64 ",%" PRId64, score_of(mark), mark->passed, mark->cases);
    } else {
        text_put(text, ",,,");
    }
    if (finding) {
        put_case(&cell, sequence_last(&finding->sequence), assignment->plan.checks.notation.origin);
    }
    put_cell(text, &cell);
    text_put(&cell, finding ? finding->reason.message : mark->problem.message);
    put_cell(text, &cell);
    const bool good =
        !finding || put_finding_command(&cell, view, mark->solvers.entries, finding, error);
    put_cell(text, &cell);
    for (size_t i = 0; i < rubric->count; i++) {
        if (rubric->parts[i].is_listed) {
            text_format(text, mark->parts[i].was_asked ? ",%g" : ",",
                        mark->parts[i].is_earned ? rubric->parts[i].points : 0);
        }
    }
    text_char(text, '\n');
    text_free(&cell);
    return good;
}

typedef struct {
    const char *name;
    double score;
    double most;
    bool passed;
    const char *output;
} Test;

typedef void TestWriter(cJSON *object, const Test *test);

// Gives the sum of the scores.
static double add_tests(cJSON *result, const Assignment *assignment, const EntryMark *mark,
                        TestWriter *write) {
    const Rubric *rubric = assignment->rubric;
    const double total = rubric_total(rubric);
    cJSON *tests = cJSON_AddArrayToObject(result, "tests");
    Text output = {0};
    if (!has_score(mark)) {
        put_inference_failure(&output, &mark->inference, mark->problem.message);
        write(json_append_object(tests),
              &(Test){"the search can be called", 0, total, false, text_string(&output)});
    }
    for (size_t i = 0; has_score(mark) && i < rubric->count; i++) {
        const PartMark *part = &mark->parts[i];
        const double most = rubric->parts[i].points * total / mark->possible;
        output.length = 0;
        put_part_feedback(&output, assignment, mark, i);
        if (rubric->parts[i].is_listed && part->was_asked) {
            write(json_append_object(tests),
                  &(Test){rubric->parts[i].name, part->is_earned ? most : 0, most, part->is_earned,
                          text_string(&output)});
        }
    }
    text_free(&output);
    return has_score(mark) ? mark->earned * total / mark->possible : 0;
}

static void write_gradescope_test(cJSON *object, const Test *test) {
    json_add_text(object, "name", test->name);
    json_add_number(object, "score", test->score);
    json_add_number(object, "max_score", test->most);
    json_add_text(object, "status", test->passed ? "passed" : "failed");
    json_add_text(object, "output", test->output);
    json_add_text(object, "output_format", "text");
}

void put_gradescope(Text *text, const Assignment *assignment, const EntryMark *mark) {
    cJSON *result = cJSON_CreateObject();
    json_add_number(result, "score", add_tests(result, assignment, mark, write_gradescope_test));
    put_json(text, result, true);
    cJSON_Delete(result);
}

// The reporter shows `message` only on an error, and `test_code` always.
static void write_classroom_test(cJSON *object, const Test *test) {
    json_add_text(object, "name", test->name);
    json_add_text(object, "status", test->passed ? "pass" : "fail");
    json_add_number(object, "score", test->score);
    json_add_text(object, "message", test->output);
    json_add_text(object, "test_code", test->output);
    json_add_integer(object, "line_no", 0);
}

static void put_base64(Text *text, const uint8_t *bytes, size_t length) {
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t first = 0; first < length; first += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (first + i < length ? bytes[first + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            text_char(text, digits[first + i <= length ? group >> (18 - 6 * i) & 63 : 64]);
        }
    }
}

void put_classroom(Text *text, const Assignment *assignment, const EntryMark *mark) {
    cJSON *result = cJSON_CreateObject();
    Text json = {0};
    json_add_integer(result, "version", 1);
    json_add_text(result, "status",
                  has_score(mark) && mark->earned == mark->possible ? "pass" : "fail");
    json_add_number(result, "max_score", rubric_total(assignment->rubric));
    add_tests(result, assignment, mark, write_classroom_test);
    put_json(&json, result, false);
    put_base64(text, (const uint8_t *)json.data, json.length);
    text_char(text, '\n');
    text_free(&json);
    cJSON_Delete(result);
}
