#include "app/files.h"

#include "app/lookup.h"
#include "app/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FilePath path_join(const char *folder, const char *name) {
    const size_t length = name[0] == '/' ? 0 : strlen(folder);
    FilePath path;
    snprintf(path.text, sizeof path.text, "%.*s%s%s", (int)length, folder,
             length > 0 && folder[length - 1] != '/' ? "/" : "", name);
    return path;
}

const char *path_base(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

FilePath path_folder(const char *path) {
    FilePath folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)(path_base(path) - path), path);
    return folder;
}

bool path_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool path_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool path_check_writable(const char *path, bool creates_folders, Error *error) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!*path_base(path) || (exists && S_ISDIR(status.st_mode))) {
        return FAIL_INPUT(error, "%s: a folder, where a file is to be written", path);
    }
    if (exists && !S_ISREG(status.st_mode)) {
        return true;
    }
    FilePath folder = path_folder(path);
    bool good = exists || errno == ENOENT;
    while (good && access(path_join(folder.text, ".").text, W_OK) != 0) {
        good = creates_folders && errno == ENOENT && *folder.text;
        folder.text[GREATEST(strlen(folder.text), 1) - 1] = '\0';
        folder = path_folder(folder.text);
    }
    if (!good) {
        error_from_errno(error, STATUS_BAD_INPUT, path, "write");
    }
    return good;
}

bool folder_create(const char *path, Error *error) {
    FilePath partial = path_join("", path);
    for (char *slash = partial.text; *slash && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        mkdir(partial.text, 0777);
        *slash = '/';
    }
    if (mkdir(path, 0777) != 0 && errno != EEXIST) {
        error_from_errno(error, errno == ENOTDIR ? STATUS_BAD_INPUT : STATUS_UNFINISHED, path,
                         "create the folder");
        return false;
    }
    return path_exists(path_join(path, ".").text) || FAIL_INPUT(error, "%s: not a folder", path);
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind,
                        UNUSED struct FTW *place) {
    remove(path);
    return 0;
}

void tree_remove(const char *path) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

bool file_load(const char *path, Text *text, Error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return FAIL_READ(error, path);
    }
    while (!feof(file) && !ferror(file)) {
        const size_t count = fread(text_room(text, BUFSIZ), 1, BUFSIZ, file);
        text->length += count;
    }
    const bool good = !ferror(file) || FAIL_READ(error, path);
    fclose(file);
    return good;
}

bool file_close(FILE *file, const char *path, Error *error) {
    const bool failed = ferror(file) != 0;
    return (fclose(file) == 0 && !failed) || FAIL_WRITE(error, path);
}

static bool write_whole(const char *path, const char *shown, Text *text, Error *error) {
    FILE *file = fopen(path, "we");
    if (!file) {
        return FAIL_WRITE(error, shown);
    }
    fwrite(text_string(text), 1, text->length, file);
    return file_close(file, shown, error);
}

bool file_save(const char *path, Text *text, Error *error) {
    // A link or a device, such as /dev/stdout, is written through, not replaced.
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_whole(path, path, text, error);
    }
    char *draft = format_string("%s.%d.draft", path, getpid());
    const bool good = write_whole(draft, path, text, error) &&
                      (rename(draft, path) == 0 || FAIL_WRITE(error, path));
    if (!good) {
        unlink(draft);
    }
    free(draft);
    return good;
}

FILE *file_scratch(Error *error) {
    const char *folder = getenv("TMPDIR");
    FilePath path = path_join(folder && *folder ? folder : P_tmpdir, "pathrace-XXXXXX");
    const int descriptor = mkostemp(path.text, O_CLOEXEC);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+");
    if (!file) {
        error_from_errno(error, STATUS_UNFINISHED, SCRATCH_NAME, "write");
        return NULL;
    }
    unlink(path.text);
    return file;
}

bool path_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_visible(const struct dirent *entry) {
    return *entry->d_name != '.';
}

static int order_entries(const struct dirent **first, const struct dirent **second) {
    return strcmp((*first)->d_name, (*second)->d_name);
}

typedef struct Ancestor {
    const char *path;
    const struct Ancestor *parent;
} Ancestor;

// A link may lead back to a folder that is being listed.
static bool is_among(const Ancestor *ancestor, const char *path) {
    while (ancestor && !path_same_file(ancestor->path, path)) {
        ancestor = ancestor->parent;
    }
    return ancestor != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): the limit on a path's length bounds the depth
static bool list_under(const Ancestor *folder, bool (*skips)(const char *folder), Names *files,
                       Error *error) {
    if ((skips && skips(folder->path)) || is_among(folder->parent, folder->path)) {
        return true;
    }
    struct dirent **entries = NULL;
    const int count = scandir(folder->path, &entries, is_visible, order_entries);
    bool good = count >= 0 || FAIL_READ(error, folder->path);
    for (int i = 0; i < count; i++) {
        const char *path = intern(path_join(folder->path, entries[i]->d_name).text);
        struct stat status;
        if (stat(path, &status) != 0) {
            good = good && (errno == ENOENT || FAIL_READ(error, path));
        } else if (S_ISDIR(status.st_mode)) {
            good = good && list_under(&(Ancestor){path, folder}, skips, files, error);
        } else if (S_ISREG(status.st_mode)) {
            APPEND(files->items, files->count, path);
        }
        free(entries[i]);
    }
    free(entries);
    return good;
}

bool folder_list(const char *path, bool (*skips)(const char *folder), Names *files, Error *error) {
    return list_under(&(Ancestor){path, NULL}, skips, files, error);
}
