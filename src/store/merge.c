#include "store/merge.h"

#include "app/escape.h"
#include "app/memory.h"
#include "store/failures.h"
#include "store/finished_run.h"
#include "store/results.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// `given` has the folder of each shard so far, by its index less 1.
static bool check_shard(const Manifest *first, const char *first_folder, const Manifest *manifest,
                        const char *folder, const char **given, Error *error) {
    const ShardPlace *shard = &manifest->shard;
    if (shard->index < 1 || shard->index > shard->count || shard->count > MOST_SHARDS) {
        return FAIL_INPUT(error, "%s: not a shard; it was run without --shard", folder);
    }
    if (first->fingerprint != manifest->fingerprint || first->shard.count != shard->count) {
        return FAIL_INPUT(error,
                          "%s: a foreign shard: its inputs, solvers, options, version or number of "
                          "shards differ from those of %s",
                          folder, first_folder);
    }
    if (given[shard->index - 1]) {
        return FAIL_INPUT(error, "%s: shard %" PRId64 " is doubled; %s has it too", folder,
                          shard->index, given[shard->index - 1]);
    }
    given[shard->index - 1] = folder;
    return true;
}

// The probe's time is averaged; for noise, the worst shard speaks for all.
static void absorb_timing(Timing *merged, const Timing *timing, size_t earlier) {
    merged->clock_ns = GREATEST(merged->clock_ns, timing->clock_ns);
    merged->probe_ns += (timing->probe_ns - merged->probe_ns) / (double)(earlier + 1);
    merged->probe_spread = fmax(merged->probe_spread, timing->probe_spread);
    merged->repeat_spread = fmax(merged->repeat_spread, timing->repeat_spread);
    merged->waiting = fmax(merged->waiting, timing->waiting);
}

static void absorb(Manifest *merged, const Manifest *manifest, size_t earlier) {
    manifest_add_part(merged, manifest);
    for (size_t i = 0; i < manifest->rules.count; i++) {
        names_add(&merged->rules, manifest->rules.items[i]);
    }
    if (!names_has(&merged->processors, manifest->processor)) {
        char *both = format_string("%s; %s", merged->processor, manifest->processor);
        merged->processor = intern(both);
        names_add(&merged->processors, manifest->processor);
        free(both);
    }
    absorb_timing(&merged->timing, &manifest->timing, earlier);
}

bool merge_manifests(char *const *folders, size_t count, bool takes_reference, Manifest *merged,
                     Error *error) {
    const char **given = allocate(MOST_SHARDS, sizeof *given);
    bool good = finished_run_open(folders[0], merged, error) &&
                check_shard(merged, folders[0], merged, folders[0], given, error);
    if (good) {
        names_add(&merged->processors, merged->processor);
    }
    for (size_t i = 1; good && i < count; i++) {
        Manifest manifest;
        good = finished_run_open(folders[i], &manifest, error) &&
               check_shard(merged, folders[0], &manifest, folders[i], given, error) &&
               (!takes_reference || manifest.reference == merged->reference ||
                FAIL_INPUT(error, "%s: its --reference differs from that of %s; give merge one",
                           folders[i], folders[0]));
        if (good) {
            absorb(merged, &manifest, i);
        }
        manifest_free(&manifest);
    }
    for (int64_t index = 0; good && index < merged->shard.count; index++) {
        good = given[index] ||
               FAIL_INPUT(error, "shard %" PRId64 " of %" PRId64 " is missing; %zu were given",
                          index + 1, merged->shard.count, count);
    }
    free(given);
    merged->cases = merged->shard.total_cases;
    merged->shard = (ShardPlace){0};
    return good;
}

typedef struct {
    const char *folder;
    Summary summary;
    ResultsReader results;
    ReadResult has_case;
    TableFile failures;
    ReadResult has_failure;
} ShardReader;

static bool copy_board(const char *name, const char *from, const char *to, Error *error) {
    const FilePath target = path_join(path_join(to, BOARDS_FOLDER).text, path_base(name));
    Text board = {0};
    const bool good =
        !*name || path_exists(target.text) ||
        (file_load(path_join(path_join(from, BOARDS_FOLDER).text, path_base(name)).text, &board,
                   error) &&
         folder_create(path_join(to, BOARDS_FOLDER).text, error) &&
         file_save(target.text, &board, error));
    text_free(&board);
    return good;
}

// Copies the current case's line of failures.csv, if it has one.
static bool take_failure(ShardReader *shard, const char *stage, Text *text, Error *error) {
    CsvReader *csv = &shard->failures.csv;
    int64_t number = 0;
    if (shard->has_failure != READ_OK ||
        !parse_integer(csv_cell(csv, FAILURES_CASE_COLUMN), &number) ||
        number != shard->results.facts.number) {
        return true;
    }
    // Earlier releases had fewer columns.
    for (size_t column = 0; column <= FAILURES_LAST_COLUMN; column++) {
        put_csv_verbatim(text, csv_cell(csv, column));
        text_char(text, column < FAILURES_LAST_COLUMN ? ',' : '\n');
    }
    return copy_board(csv_cell(csv, FAILURES_MAP_COLUMN), shard->folder, stage, error) &&
           (shard->has_failure = csv_reader_next(csv, error)) != READ_FAILED;
}

// The files that its commands name.
static bool gather_worst_cases(const char *folder, Journal *journal, Error *error) {
    WorstCases worst = {0};
    bool good = worst_cases_load(&worst, folder, error);
    for (size_t i = 0; good && i < worst.count; i++) {
        const cJSON *parts = json_get(worst.snapshots[i].details, "command_parts");
        good = copy_board(json_string(parts, "file"), folder, journal->folder->stage.text, error);
    }
    worst_cases_free(&worst);
    return good && worst_cases_load(journal->worst, folder, error);
}

static bool open_shard(ShardReader *shard, Journal *journal, Error *error) {
    return gather_worst_cases(shard->folder, journal, error) &&
           board_table_load(journal->boards, shard->folder, error) &&
           results_open(&shard->results, shard->folder, error) &&
           (shard->has_case = results_next(&shard->results, error)) != READ_FAILED &&
           table_file_open(&shard->failures, shard->folder, FAILURES_FILE, FAILURES_FIRST_COLUMNS,
                           error) &&
           (shard->has_failure = csv_reader_next(&shard->failures.csv, error)) != READ_FAILED;
}

static bool interleave(ShardReader *shards, size_t count, Journal *journal, const RowSink *sink,
                       Error *error) {
    const int64_t total = journal->manifest->cases;
    Text output[JOURNAL_FILES] = {0};
    bool good = true;
    for (size_t turn = 0, passed = 0; good && passed < count;) {
        ShardReader *shard = &shards[turn];
        const ResultsReader *results = &shard->results;
        if (shard->has_case != READ_OK || results->facts.number != journal->cases + 1) {
            turn = (turn + 1) % count;
            passed++;
            continue;
        }
        passed = 0;
        put_results(&output[JOURNAL_RESULTS], &results->facts, results->rows, results->count);
        summary_take(&shard->summary, &results->facts, results->rows, results->count);
        sink->take(sink->context, &results->facts, results->rows, results->count);
        good = take_failure(shard, journal->folder->stage.text, &output[JOURNAL_FAILURES], error) &&
               journal_append(journal, output, 1, error) &&
               (shard->has_case = results_next(&shard->results, error)) != READ_FAILED;
    }
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        text_free(&output[i]);
    }
    return good &&
           (journal->cases == total ||
            FAIL_INPUT(error,
                       "case %" PRId64 " of %" PRId64 " is missing from the shards' " RESULTS_FILE,
                       journal->cases + 1, total));
}

static bool check_shard_rows(const ShardReader *shard, Error *error) {
    return (shard->has_case == READ_END ||
            FAIL_AT_LINE(&shard->results.table.lines, error,
                         "case %" PRId64 " is doubled or out of place",
                         shard->results.facts.number)) &&
           summary_file_check(shard->folder, &shard->summary, error);
}

bool merge_cases(char *const *folders, size_t count, Journal *journal, const RowSink *sink,
                 Error *error) {
    ShardReader *shards = allocate(count, sizeof *shards);
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        shards[i].folder = folders[i];
        good = open_shard(&shards[i], journal, error);
    }
    good = good && interleave(shards, count, journal, sink, error);
    for (size_t i = 0; i < count; i++) {
        good = good && check_shard_rows(&shards[i], error);
        summary_free(&shards[i].summary);
        results_close(&shards[i].results);
        table_file_close(&shards[i].failures);
    }
    free(shards);
    return good;
}
