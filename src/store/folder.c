#include "store/folder.h"

#include "app/console.h"
#include "store/summary_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE ".pathrace-partial"
// The stage under this name is a whole run whose old counterpart is gone or going.
#define READY ".pathrace-ready"

static bool move_contents(const char *from, const char *to, Error *error) {
    DIR *listing = opendir(from);
    bool good = !listing || folder_create(to, error);
    for (const struct dirent *entry = NULL;
         listing && good && (entry = readdir(listing)) != NULL;) {
        const FilePath target = path_join(to, entry->d_name);
        good = entry->d_name[0] == '.' || strstr(entry->d_name, ".draft") ||
               rename(path_join(from, entry->d_name).text, target.text) == 0 ||
               FAIL_WRITE(error, target.text);
    }
    if (listing) {
        closedir(listing);
    }
    return good;
}

static bool move_all(const char *source, const char *path, Error *error) {
    bool good = true;
    for (const char *const *name = run_files; good && *name; name++) {
        const FilePath from = path_join(source, *name);
        const FilePath to = path_join(path, *name);
        if (is_subfolder(*name)) {
            good = move_contents(from.text, to.text, error);
        } else if (is_taken_by_user(path, *name)) {
            if (path_exists(from.text)) {
                say("warning: %s is not from pathrace, so it was left alone, and ours was not "
                    "written",
                    to.text);
            }
        } else {
            good = rename(from.text, to.text) == 0 || errno == ENOENT || FAIL_WRITE(error, to.text);
        }
    }
    if (good) {
        tree_remove(source);
    }
    return good;
}

// Each step can be done again after a kill. The old run is cleared only while results.csv, the
// first file to move, is still waiting.
static bool roll_forward(const char *path, Error *error) {
    const FilePath ready = path_join(path, READY);
    bool good = true;
    if (path_exists(path_join(ready.text, RESULTS_FILE).text)) {
        good = remove_own_files(path, PLOTS_FOLDER, error) &&
               remove_own_files(path, BOARDS_FOLDER, error);
        // The run does not write this one, and it would be of the run before.
        if (!is_taken_by_user(path, LATEX_FILE)) {
            unlink(path_join(path, LATEX_FILE).text);
        }
        unlink(path_join(path, SUMMARY_FILE).text);
    }
    return good && (!path_exists(ready.text) || move_all(ready.text, path, error));
}

static int take_lock(const char *path) {
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        errno = EWOULDBLOCK;
        return -1;
    }
    return descriptor;
}

bool folder_claim(Folder *folder, const char *path, Error *error) {
    *folder = (Folder){.path = path, .stage = path_join(path, STAGE)};
    if (!folder_create(path, error)) {
        return false;
    }
    folder->lock = take_lock(path);
    if (folder->lock < 0) {
        return errno == EWOULDBLOCK ? FAIL_INPUT(error,
                                                 "%s: another pathrace is writing to this folder; "
                                                 "wait for it, or pass another --out",
                                                 path)
                                    : FAIL_WRITE(error, path);
    }
    return roll_forward(path, error);
}

void folder_settle(const char *path) {
    const int lock = path_exists(path_join(path, READY).text) ? take_lock(path) : -1;
    if (lock >= 0) {
        roll_forward(path, &(Error){0});
        close(lock);
    }
}

FilePath folder_stage(const char *path) {
    return path_join(path, STAGE);
}

bool folder_has_stage(const char *path) {
    return path_exists(folder_stage(path).text);
}

bool folder_holds_a_run(const char *path) {
    Manifest manifest = {0};
    const bool finished = path_exists(path_join(path, SUMMARY_FILE).text) &&
                          summary_file_load(path, &manifest, &(Error){0});
    manifest_free(&manifest);
    return finished || folder_has_stage(path);
}

bool folder_clear_stage(const Folder *folder, Error *error) {
    tree_remove(folder->stage.text);
    return folder_create(folder->stage.text, error);
}

bool folder_publish(const Folder *folder, Error *error) {
    // Replacing a large file frees its blocks, which takes time; held open, it goes afterwards.
    const int old_results =
        open(path_join(folder->path, RESULTS_FILE).text, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool good = (rename(folder->stage.text, path_join(folder->path, READY).text) == 0 ||
                       FAIL_WRITE(error, folder->path)) &&
                      roll_forward(folder->path, error);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (old_results >= 0) {
        close(old_results);
    }
    return good;
}

bool folder_take_from(const Folder *folder, const char *source, Error *error) {
    const bool has_plots = path_exists(path_join(source, PLOTS_FOLDER).text);
    return (!has_plots || remove_own_files(folder->path, PLOTS_FOLDER, error)) &&
           move_all(source, folder->path, error);
}

bool folder_would_replace(const char *path, const char *file) {
    char *real = realpath(file, NULL);
    char *stage = realpath(path_join(path, STAGE).text, NULL);
    const bool staged = real && stage && strncmp(real, stage, strlen(stage)) == 0;
    free(real);
    free(stage);
    return staged || run_would_replace(path, file);
}
