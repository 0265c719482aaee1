#include "store/journal.h"

#include "store/failures.h"
#include "store/manifest_json.h"
#include "store/results.h"
#include "store/table_file.h"

#include <sys/stat.h>
#include <unistd.h>

#define CHECKPOINT_FILE "checkpoint.json"

static const char *const names[] = {RESULTS_FILE, FAILURES_FILE};

static FilePath staged(const Folder *folder, const char *name) {
    return path_join(folder->stage.text, name);
}

static bool open_files(Journal *journal, Error *error) {
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        const FilePath path = staged(journal->folder, names[i]);
        journal->files[i] = fopen(path.text, "ae");
        if (!journal->files[i]) {
            return FAIL_WRITE(error, path.text);
        }
    }
    return true;
}

bool journal_begin(Journal *journal, Error *error) {
    const Folder *folder = journal->folder;
    // The checkpoint goes first, so that a kill cannot leave it without its files.
    unlink(staged(folder, CHECKPOINT_FILE).text);
    if (!folder_clear_stage(folder, error) || !open_files(journal, error)) {
        return false;
    }
    fputs(results_header, journal->files[JOURNAL_RESULTS]);
    fputs(failures_header, journal->files[JOURNAL_FAILURES]);
    return true;
}

bool journal_can_resume(const Folder *folder) {
    return path_exists(staged(folder, CHECKPOINT_FILE).text);
}

const char *journal_user_code(const char *folder, const char *solver) {
    cJSON *checkpoint =
        json_load(path_join(folder_stage(folder).text, CHECKPOINT_FILE).text, &(Error){0});
    const char *words =
        intern(json_string(json_get(json_get(checkpoint, "manifest"), "user_code"), solver));
    cJSON_Delete(checkpoint);
    return *words ? words : NULL;
}

static bool cut_back(const Folder *folder, const cJSON *checkpoint, Error *error) {
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        const FilePath path = staged(folder, names[i]);
        struct stat status;
        if (stat(path.text, &status) != 0 || status.st_size < json_integer(checkpoint, names[i])) {
            return FAIL_INPUT(error,
                              "%s: shorter than the checkpoint says; start again without --resume",
                              path.text);
        }
        if (truncate(path.text, json_integer(checkpoint, names[i])) != 0) {
            return FAIL_WRITE(error, path.text);
        }
    }
    return true;
}

// A run that an earlier release began lacks the newer columns. Its rows may stay without them. The
// checkpoint goes first, as it would no longer fit.
static bool renew_header(const Folder *folder, const char *name, const char *header, Error *error) {
    const FilePath path = staged(folder, name);
    TableFile table;
    const bool is_new = table_file_open(&table, folder->stage.text, name, header, &(Error){0});
    table_file_close(&table);
    if (is_new) {
        return true;
    }
    Text old = {0};
    Text renewed = {0};
    bool good = file_load(path.text, &old, error);
    const size_t length = strcspn(text_string(&old), "\n");
    if (good && length < old.length && strncmp(old.data, header, length) == 0) {
        text_put(&renewed, header);
        text_add(&renewed, old.data + length + 1, old.length - length - 1);
        unlink(staged(folder, CHECKPOINT_FILE).text);
        good = file_save(path.text, &renewed, error);
    }
    text_free(&old);
    text_free(&renewed);
    return good;
}

static bool check_same_run(const Folder *folder, const Manifest *then, const Manifest *now,
                           Error *error) {
    if (then->fingerprint == now->fingerprint && then->shard.index == now->shard.index &&
        then->shard.count == now->shard.count) {
        return true;
    }
    return FAIL_INPUT(error,
                      "%s: cannot resume, as the %s changed since the run began; restore them, or "
                      "start again without --resume",
                      folder->path,
                      manifests_have_same_inputs(then, now)
                          ? "options, the solvers or pathrace itself have"
                          : "inputs have");
}

static void add_give_ups(cJSON *checkpoint, const Journal *journal) {
    cJSON *list = cJSON_AddArrayToObject(checkpoint, "give_ups");
    for (const GiveUp *each = journal->give_ups; each < journal->give_ups + journal->solver_count;
         each++) {
        cJSON *object = json_append_object(list);
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            json_add_integer(object, kind_names[kind], each->hangs[kind]);
        }
        json_add_integer(object, "unanswered", each->unanswered);
        cJSON_AddBoolToObject(object, "has_answered", each->has_answered);
    }
}

static void read_give_ups(const cJSON *checkpoint, const Journal *journal) {
    for (size_t i = 0; i < journal->solver_count; i++) {
        const cJSON *object = cJSON_GetArrayItem(json_get(checkpoint, "give_ups"), (int)i);
        GiveUp *record = &journal->give_ups[i];
        for (size_t kind = 0; kind < KIND_COUNT; kind++) {
            record->hangs[kind] = (int32_t)json_integer(object, kind_names[kind]);
        }
        record->unanswered = (int32_t)json_integer(object, "unanswered");
        record->has_answered = json_flag(object, "has_answered");
    }
}

bool journal_resume(Journal *journal, const RowSink *sink, Error *error) {
    const Folder *folder = journal->folder;
    cJSON *checkpoint = json_load(staged(folder, CHECKPOINT_FILE).text, error);
    Manifest then = manifest_from_json(json_get(checkpoint, "manifest"));
    journal->cases = json_integer(checkpoint, "cases");
    const bool good = checkpoint && check_same_run(folder, &then, journal->manifest, error) &&
                      cut_back(folder, checkpoint, error) &&
                      worst_cases_load(journal->worst, folder->stage.text, error) &&
                      board_table_load(journal->boards, folder->stage.text, error) &&
                      results_replay(folder->stage.text, journal->cases, sink, error) &&
                      open_files(journal, error);
    manifest_add_part(journal->manifest, &then);
    read_give_ups(checkpoint, journal);
    manifest_free(&then);
    cJSON_Delete(checkpoint);
    return good;
}

bool journal_append(Journal *journal, Text texts[JOURNAL_FILES], int64_t cases, Error *error) {
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        if (fwrite(text_string(&texts[i]), 1, texts[i].length, journal->files[i]) !=
            texts[i].length) {
            return FAIL_WRITE(error, staged(journal->folder, names[i]).text);
        }
        texts[i].length = 0;
    }
    journal->cases += cases;
    return true;
}

bool journal_checkpoint(Journal *journal, Error *error) {
    cJSON *checkpoint = cJSON_CreateObject();
    bool good = true;
    for (size_t i = 0; good && i < JOURNAL_FILES; i++) {
        struct stat status;
        good = (fflush(journal->files[i]) == 0 && fstat(fileno(journal->files[i]), &status) == 0) ||
               FAIL_WRITE(error, staged(journal->folder, names[i]).text);
        json_add_integer(checkpoint, names[i], good ? status.st_size : 0);
    }
    json_add_integer(checkpoint, "cases", journal->cases);
    cJSON_AddItemToObject(checkpoint, "manifest", manifest_to_json(journal->manifest, 0, true));
    manifest_add_hints(json_get(checkpoint, "manifest"), journal->manifest);
    add_give_ups(checkpoint, journal);
    good = good && worst_cases_save(journal->worst, journal->folder->stage.text, error) &&
           board_table_save(journal->boards, journal->folder->stage.text, error) &&
           json_save(staged(journal->folder, CHECKPOINT_FILE).text, checkpoint, error);
    cJSON_Delete(checkpoint);
    return good;
}

bool journal_close(Journal *journal, bool good, Error *error) {
    for (size_t i = 0; i < JOURNAL_FILES; i++) {
        if (journal->files[i]) {
            good = file_close(journal->files[i], staged(journal->folder, names[i]).text,
                              good ? error : &(Error){0}) &&
                   good;
            journal->files[i] = NULL;
        }
    }
    return good && renew_header(journal->folder, RESULTS_FILE, results_header, error) &&
           renew_header(journal->folder, FAILURES_FILE, failures_header, error);
}
