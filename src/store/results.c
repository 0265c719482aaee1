#include "store/results.h"

#include "app/escape.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "store/folder.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    CASE,
    ID,
    SOURCE,
    LINE,
    MOVES,
    BOARD,
    START_X,
    START_Y,
    GOAL_X,
    GOAL_Y,
    SOLVER,
    VERDICT,
    FAILED,
    COST,
    OPTIMAL,
    TRUTH,
    STEPS,
    EXPANDED,
    GENERATED,
    REOPENED,
    NECESSARY,
    H_START,
    TIME_NS,
    TIMED_BY,
    BUCKET,
    CHANGE_NS, // the first two releases had no such column
    COLUMNS
};

const char results_header[] = RESULTS_FIRST_COLUMNS ",change_ns\n";

// These write straight into the buffer: with printf, a row costs more than a small search.

static char *then_comma(char *out) {
    *out = ',';
    return out + 1;
}

static char *name_cell(char *out, const char *name) {
    return then_comma(stpcpy(out, name));
}

static char *integer_cell(char *out, int64_t value) {
    return then_comma(format_integer(out, value));
}

static char *reserve_cells(Text *text) {
    return text_room(text, (size_t)COLUMNS * NUMBER_BYTES);
}

static void put_case_cells(Text *text, const CaseFacts *facts) {
    char *out = integer_cell(reserve_cells(text), facts->number);
    text->length = (size_t)(out - text->data);
    put_csv(text, facts->id);
    text_char(text, ',');
    put_csv(text, facts->source);
    out = integer_cell(then_comma(reserve_cells(text)), facts->line);
    out = name_cell(name_cell(out, facts->moves), facts->board);
    out = integer_cell(integer_cell(out, facts->start.x), facts->start.y);
    out = integer_cell(integer_cell(out, facts->goal.x), facts->goal.y);
    text->length = (size_t)(out - text->data);
}

static void put_solver_cells(Text *text, const CaseFacts *facts, const Row *row) {
    const Metrics *metrics = &row->metrics;
    put_csv(text, row->solver);
    char *out = name_cell(then_comma(reserve_cells(text)), verdict_names[row->verdict]);
    out = then_comma(format_ticks(integer_cell(out, row->failed), row->cost));
    out = name_cell(then_comma(format_ticks(out, facts->optimal)), truth_names[facts->truth]);
    out = integer_cell(integer_cell(integer_cell(out, row->steps), metrics->expanded),
                       metrics->generated);
    out = integer_cell(integer_cell(out, metrics->reopened), metrics->necessary);
    out = integer_cell(then_comma(format_ticks(out, metrics->h_start)), metrics->time_ns);
    out = integer_cell(name_cell(out, timed_by_names[metrics->timed_by]), facts->bucket);
    out = format_integer(out, metrics->change_ns);
    *out++ = '\n';
    text->length = (size_t)(out - text->data);
}

void put_results(Text *text, const CaseFacts *facts, const Row *rows, size_t count) {
    const size_t start = text->length;
    put_case_cells(text, facts);
    const size_t shared = text->length - start;
    for (size_t i = 0; i < count; i++) {
        if (i > 0) {
            text_room(text, shared);
            text_add(text, text->data + start, shared);
        }
        put_solver_cells(text, facts, &rows[i]);
    }
}

static bool parse_point(CsvReader *csv, size_t column, Point *point) {
    int64_t x = 0;
    int64_t y = 0;
    const bool good = parse_integer(csv_cell(csv, column), &x) &&
                      parse_integer(csv_cell(csv, column + 1), &y) &&
                      shape_contains(&(Shape){0}, x, y);
    *point = good ? (Point){(int32_t)x, (int32_t)y} : (Point){0};
    return good;
}

static bool parse_facts(ResultsReader *reader) {
    CsvReader *csv = &reader->table.csv;
    CaseFacts *facts = &reader->facts;
    const char *id = csv_unguard(csv_cell(csv, ID));
    reader->strings.length = 0;
    text_add(&reader->strings, id, strlen(id) + 1);
    text_put(&reader->strings, csv_cell(csv, BOARD));
    facts->id = text_string(&reader->strings);
    facts->board = facts->id + strlen(id) + 1;
    facts->source = intern(csv_unguard(csv_cell(csv, SOURCE)));
    facts->moves = intern(csv_cell(csv, MOVES));
    const int32_t truth = name_index(truth_names, TRUTH_SOURCE_COUNT, csv_cell(csv, TRUTH));
    facts->truth = (TruthSource)GREATEST(truth, 0);
    // These two go into file names and scripts as they are.
    const char *plain = "abcdefghijklmnopqrstuvwxyz0123456789:-=.";
    const bool named =
        strlen(facts->moves) < RULE_NAME_SIZE && !facts->moves[strspn(facts->moves, plain)] &&
        strlen(facts->board) < BOARD_NAME_SIZE && !facts->board[strspn(facts->board, plain)];
    return named && truth >= 0 && parse_integer(csv_cell(csv, CASE), &facts->number) &&
           facts->number > 0 && parse_integer(csv_cell(csv, LINE), &facts->line) &&
           parse_integer(csv_cell(csv, BUCKET), &facts->bucket) &&
           parse_ticks(csv_cell(csv, OPTIMAL), &facts->optimal) &&
           parse_point(csv, START_X, &facts->start) && parse_point(csv, GOAL_X, &facts->goal);
}

static bool parse_row(CsvReader *csv, Row *row) {
    const int32_t verdict = name_index(verdict_names, VERDICT_COUNT, csv_cell(csv, VERDICT));
    const int32_t timed_by =
        name_index(timed_by_names, COUNT_OF(timed_by_names), csv_cell(csv, TIMED_BY));
    *row = (Row){.solver = intern(csv_unguard(csv_cell(csv, SOLVER))),
                 .verdict = (Verdict)GREATEST(verdict, 0),
                 .failed = *csv_cell(csv, FAILED) == '1'};
    Metrics *metrics = &row->metrics;
    metrics->timed_by = (TimedBy)GREATEST(timed_by, 0);
    int64_t *const counters[] = {&row->steps, &metrics->expanded, &metrics->generated,
                                 &metrics->reopened, &metrics->necessary};
    bool good = csv->count >= CHANGE_NS && verdict >= 0 && timed_by >= 0;
    for (size_t i = 0; i < COUNT_OF(counters); i++) {
        good = good && parse_integer(csv_cell(csv, STEPS + i), counters[i]);
    }
    return good && parse_ticks(csv_cell(csv, COST), &row->cost) &&
           parse_ticks(csv_cell(csv, H_START), &metrics->h_start) &&
           parse_integer(csv_cell(csv, TIME_NS), &metrics->time_ns) &&
           parse_integer(csv_cell(csv, CHANGE_NS), &metrics->change_ns);
}

// The last of the cells that each row repeats, which is the first to suffer when a file is cut.
static bool repeats_case(CsvReader *csv, const CaseFacts *facts) {
    int64_t bucket = 0;
    return parse_integer(csv_cell(csv, BUCKET), &bucket) && bucket == facts->bucket;
}

bool results_open(ResultsReader *reader, const char *folder, Error *error) {
    reader->ahead =
        table_file_open(&reader->table, folder, RESULTS_FILE, RESULTS_FIRST_COLUMNS, error)
            ? csv_reader_next(&reader->table.csv, error)
            : READ_FAILED;
    return reader->ahead != READ_FAILED;
}

ReadResult results_next(ResultsReader *reader, Error *error) {
    CsvReader *csv = &reader->table.csv;
    reader->count = 0;
    if (reader->ahead != READ_OK) {
        return reader->ahead;
    }
    bool good = parse_facts(reader);
    int64_t number = reader->facts.number;
    while (good && reader->ahead == READ_OK &&
           (good = parse_integer(csv_cell(csv, CASE), &number)) && number == reader->facts.number) {
        Row row;
        good = parse_row(csv, &row) && repeats_case(csv, &reader->facts);
        APPEND(reader->rows, reader->count, row);
        reader->ahead = good ? csv_reader_next(csv, error) : READ_OK;
    }
    if (!good) {
        error_set(error, STATUS_BAD_INPUT,
                  "%s:%" PRId64 ": the row is damaged: it is not as pathrace wrote it",
                  reader->table.path.text, csv->line);
    }
    return !good || reader->ahead == READ_FAILED ? READ_FAILED : READ_OK;
}

void results_close(ResultsReader *reader) {
    table_file_close(&reader->table);
    text_free(&reader->strings);
    free(reader->rows);
}

bool results_replay(const char *folder, int64_t expected_cases, const RowSink *sink, Error *error) {
    ResultsReader *reader = allocate(1, sizeof *reader);
    ReadResult result = results_open(reader, folder, error) ? READ_OK : READ_FAILED;
    int64_t cases = 0;
    for (; result == READ_OK && (result = results_next(reader, error)) == READ_OK; cases++) {
        sink->take(sink->context, &reader->facts, reader->rows, reader->count);
    }
    const bool good = result == READ_END &&
                      (cases == expected_cases ||
                       FAIL_AT_LINE(&reader->table.lines, error,
                                    "the file has %" PRId64 " cases, but the run had %" PRId64,
                                    cases, expected_cases));
    results_close(reader);
    free(reader);
    return good;
}
