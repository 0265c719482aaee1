#include "store/folder.h"

#include "store/failures.h"
#include "store/results.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STAGE ".pathrace-partial"
// The stage under this name is a whole run whose old counterpart is gone or going.
#define READY ".pathrace-ready"

const char *const run_files[] = {RESULTS_FILE,  FAILURES_FILE, TABLE_FILE,    MARKDOWN_FILE,
                                 JUNIT_FILE,    REPORT_FILE,   EXHIBITS_FILE, PLOTS_FOLDER,
                                 BOARDS_FOLDER, SUMMARY_FILE,  NULL};

// What is ours in a subfolder; the user may keep other files there. NULL for a plain file.
static const char *own_pattern(const char *name) {
    return strcmp(name, PLOTS_FOLDER) == 0    ? "*-under-*.svg"
           : strcmp(name, BOARDS_FOLDER) == 0 ? "[0-9]*x[0-9]*-????????????????.map"
                                              : NULL;
}

// Moves our files from a subfolder to another, or with `to` NULL removes them.
static bool move_own(const char *from, const char *to, const char *pattern, Error *error) {
    DIR *listing = opendir(from);
    bool good = !listing || !to || folder_create(to, error);
    for (const struct dirent *entry = NULL;
         listing && good && (entry = readdir(listing)) != NULL;) {
        const FilePath path = path_join(from, entry->d_name);
        if (fnmatch(pattern, entry->d_name, 0) == 0) {
            good = (to ? rename(path.text, path_join(to, entry->d_name).text)
                       : unlink(path.text)) == 0 ||
                   FAIL_WRITE(error, path.text);
        }
    }
    if (listing) {
        closedir(listing);
        rmdir(from);
    }
    return good;
}

static bool move_all(const char *source, const char *path, Error *error) {
    bool good = true;
    for (const char *const *name = run_files; good && *name; name++) {
        const FilePath from = path_join(source, *name);
        const FilePath to = path_join(path, *name);
        if (own_pattern(*name)) {
            good = move_own(from.text, to.text, own_pattern(*name), error);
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
        unlink(path_join(path, SUMMARY_FILE).text);
        const bool has_old_run = path_exists(path_join(path, RESULTS_FILE).text);
        for (const char *const *name = run_files; has_old_run && good && *name; name++) {
            good = !own_pattern(*name) ||
                   move_own(path_join(path, *name).text, NULL, own_pattern(*name), error);
        }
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

bool folder_has_stage(const char *path) {
    return path_exists(path_join(path, STAGE).text);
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
    return (!has_plots || move_own(path_join(folder->path, PLOTS_FOLDER).text, NULL,
                                   own_pattern(PLOTS_FOLDER), error)) &&
           move_all(source, folder->path, error);
}

// The first columns are enough, since later versions add theirs at the end.
static bool has_header(const char *folder, const char *name, const char *header) {
    char start[32];
    FILE *file = fopen(path_join(folder, name).text, "re");
    const bool matches = file && fread(start, sizeof start, 1, file) == 1 &&
                         memcmp(start, header, sizeof start) == 0;
    if (file) {
        fclose(file);
    }
    return matches;
}

bool folder_check_ownership(const char *path, const char *const *names, Error *error) {
    if (has_header(path, RESULTS_FILE, results_header) ||
        path_exists(path_join(path, EXHIBITS_FILE).text)) {
        return true;
    }
    for (const char *const *name = names; *name; name++) {
        const FilePath file = path_join(path, *name);
        struct stat status;
        if (stat(file.text, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
            !has_header(path, *name, failures_header)) {
            return FAIL_INPUT(
                error,
                "%s: not from pathrace, and would be replaced; move it, or pass another --out",
                file.text);
        }
    }
    return true;
}

bool folder_would_replace(const char *path, const char *file) {
    char *real = realpath(file, NULL);
    const char *base = path_base(real ? real : file);
    const FilePath parent = path_join(path_folder(real ? real : file).text, ".");
    bool replaced = path_same_file(parent.text, path_join(path, STAGE).text);
    for (const char *const *name = run_files; *name; name++) {
        const FilePath ours = path_join(path, *name);
        const char *pattern = own_pattern(*name);
        replaced =
            replaced || (pattern ? fnmatch(pattern, base, 0) == 0 &&
                                       path_same_file(file, path_join(ours.text, base).text)
                                 : strcmp(base, *name) == 0 && path_same_file(parent.text, path));
    }
    free(real);
    return replaced;
}
