#include "store/journal.h"

#include "store/failures.h"
#include "store/results.h"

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

bool journal_begin(Journal *journal, const Folder *folder, Error *error) {
    *journal = (Journal){.folder = folder};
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

static bool check_same_run(const Folder *folder, const cJSON *then, const cJSON *now,
                           Error *error) {
    const bool same_shard = json_get(now, "shard") ? cJSON_Compare(json_get(then, "shard"),
                                                                   json_get(now, "shard"), true)
                                                   : !json_get(then, "shard");
    if (same_shard &&
        strcmp(json_string(then, "fingerprint"), json_string(now, "fingerprint")) == 0) {
        return true;
    }
    const bool same_inputs = cJSON_Compare(json_get(then, "inputs"), json_get(now, "inputs"), true);
    return FAIL_INPUT(error,
                      "%s: cannot resume, as the %s changed since the run began; restore them, or "
                      "start again without --resume",
                      folder->path,
                      same_inputs ? "options, the solvers or pathrace itself have" : "inputs have");
}

bool journal_resume(Journal *journal, const Folder *folder, cJSON *manifest, Gallery *gallery,
                    const RowSink *sink, Error *error) {
    cJSON *checkpoint = json_load(staged(folder, CHECKPOINT_FILE).text, error);
    cJSON *then = json_get(checkpoint, "manifest");
    *journal = (Journal){.folder = folder, .cases = json_integer(checkpoint, "cases")};
    const bool good = checkpoint && check_same_run(folder, then, manifest, error) &&
                      cut_back(folder, checkpoint, error) &&
                      gallery_load(gallery, folder->stage.text, error) &&
                      results_replay(folder->stage.text, journal->cases, sink, error) &&
                      open_files(journal, error);
    static const char *const carried[] = {"notes", "preparation"};
    for (size_t i = 0; good && i < COUNT_OF(carried) && json_get(then, carried[i]); i++) {
        json_set(manifest, carried[i], cJSON_DetachItemFromObjectCaseSensitive(then, carried[i]));
    }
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

bool journal_checkpoint(Journal *journal, cJSON *manifest, Gallery *gallery, Error *error) {
    cJSON *checkpoint = cJSON_CreateObject();
    bool good = true;
    for (size_t i = 0; good && i < JOURNAL_FILES; i++) {
        struct stat status;
        good = (fflush(journal->files[i]) == 0 && fstat(fileno(journal->files[i]), &status) == 0) ||
               FAIL_WRITE(error, staged(journal->folder, names[i]).text);
        json_add_integer(checkpoint, names[i], good ? status.st_size : 0);
    }
    json_add_integer(checkpoint, "cases", journal->cases);
    cJSON_AddItemReferenceToObject(checkpoint, "manifest", manifest);
    good = good && gallery_save(gallery, journal->folder->stage.text, error) &&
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
    return good;
}
