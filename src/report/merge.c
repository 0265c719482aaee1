#include "report/merge.h"

#include "store/failures.h"
#include "store/manifest.h"
#include "store/results.h"
#include "support/escape.h"
#include "support/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static bool check_shard(const cJSON *first, const cJSON *manifest, char *const *folders,
                        size_t place, cJSON *seen, Error *error) {
    const cJSON *shard = json_get(manifest, "shard");
    const char *folder = folders[place];
    if (!shard) {
        return FAIL_INPUT(error, "%s: not a shard; it was run without --shard", folder);
    }
    if (strcmp(json_string(first, "fingerprint"), json_string(manifest, "fingerprint")) != 0 ||
        json_integer(json_get(first, "shard"), "count") != json_integer(shard, "count")) {
        return FAIL_INPUT(error,
                          "%s: a foreign shard: its inputs, solvers, options, version or number of "
                          "shards differ from those of %s",
                          folder, folders[0]);
    }
    char index[24];
    snprintf(index, sizeof index, "%" PRId64, json_integer(shard, "index"));
    if (json_get(seen, index)) {
        return FAIL_INPUT(error, "%s: shard %s is doubled; %s has it too", folder, index,
                          json_string(seen, index));
    }
    json_add_text(seen, index, folder);
    return true;
}

static void absorb(cJSON *merged, const cJSON *manifest, size_t earlier) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(manifest, "notes")) {
        manifest_list(merged, "notes", cJSON_IsString(item) ? item->valuestring : "");
    }
    cJSON_ArrayForEach(item, json_get(manifest, "preparation")) {
        manifest_add_preparation(merged, json_string(item, "table"), json_integer(item, "boards"),
                                 json_integer(item, "time_ns"), json_integer(item, "most_bytes"));
    }
    const char *processor = json_string(manifest, "processor");
    if (earlier > 0 && !manifest_lists(merged, "processors", processor)) {
        char *both = format_string("%s; %s", json_string(merged, "processor"), processor);
        json_set(merged, "processor", json_text(both));
        free(both);
    }
    manifest_list(merged, "processors", processor);
    // The probe's time is averaged; for noise, the worst shard speaks for all.
    cJSON_ArrayForEach(item, json_get(manifest, "timing")) {
        cJSON *sum = item->string ? json_get(json_get(merged, "timing"), item->string) : NULL;
        if (sum && cJSON_IsNumber(sum)) {
            const double mean =
                sum->valuedouble + (item->valuedouble - sum->valuedouble) / (double)(earlier + 1);
            cJSON_SetNumberHelper(sum, strcmp(item->string, "probe_ns") == 0
                                           ? mean
                                           : fmax(sum->valuedouble, item->valuedouble));
        }
    }
}

static bool check_complete(const cJSON *merged, const cJSON *seen, Error *error) {
    const int64_t count = json_integer(json_get(merged, "shard"), "count");
    for (int64_t shard = 1; shard <= count; shard++) {
        char index[24];
        snprintf(index, sizeof index, "%" PRId64, shard);
        if (!json_get(seen, index)) {
            return FAIL_INPUT(error, "shard %s of %" PRId64 " is missing; %d were given", index,
                              count, cJSON_GetArraySize(seen));
        }
    }
    return true;
}

cJSON *merge_manifests(char *const *folders, size_t count, int64_t *total_cases, Error *error) {
    cJSON *merged = manifest_load(folders[0], error);
    cJSON *seen = cJSON_CreateObject();
    bool good = merged != NULL;
    if (good) {
        json_set(merged, "preparation", cJSON_CreateArray());
    }
    for (size_t i = 0; good && i < count; i++) {
        cJSON *manifest = manifest_load(folders[i], error);
        good = manifest && check_shard(merged, manifest, folders, i, seen, error);
        if (good) {
            absorb(merged, manifest, i);
        }
        cJSON_Delete(manifest);
    }
    good = good && check_complete(merged, seen, error);
    cJSON_Delete(seen);
    if (!good) {
        cJSON_Delete(merged);
        return NULL;
    }
    *total_cases = json_integer(json_get(merged, "shard"), "total_cases");
    cJSON_DeleteItemFromObjectCaseSensitive(merged, "shard");
    return merged;
}

typedef struct {
    const char *folder;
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
    for (size_t column = 0; column < csv->count; column++) {
        put_csv_verbatim(text, csv_cell(csv, column));
        text_char(text, column + 1 < csv->count ? ',' : '\n');
    }
    return copy_board(csv_cell(csv, FAILURES_MAP_COLUMN), shard->folder, stage, error) &&
           (shard->has_failure = csv_reader_next(csv, error)) != READ_FAILED;
}

static bool open_shard(ShardReader *shard, Gallery *gallery, Error *error) {
    return gallery_load(gallery, shard->folder, error) &&
           results_open(&shard->results, shard->folder, error) &&
           (shard->has_case = results_next(&shard->results, error)) != READ_FAILED &&
           table_file_open(&shard->failures, shard->folder, FAILURES_FILE, failures_header,
                           error) &&
           (shard->has_failure = csv_reader_next(&shard->failures.csv, error)) != READ_FAILED;
}

static bool interleave(ShardReader *shards, size_t count, int64_t total, Journal *journal,
                       const RowSink *sink, Error *error) {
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

bool merge_cases(char *const *folders, size_t count, int64_t total, Journal *journal,
                 Gallery *gallery, const RowSink *sink, Error *error) {

    ShardReader *shards = allocate(count, sizeof *shards);
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        shards[i].folder = folders[i];
        good = open_shard(&shards[i], gallery, error);
    }
    good = good && interleave(shards, count, total, journal, sink, error);
    for (size_t i = 0; i < count; i++) {
        results_close(&shards[i].results);
        table_file_close(&shards[i].failures);
    }
    free(shards);
    return good;
}
