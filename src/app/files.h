// Paths and whole files.
#ifndef PATHRACE_APP_FILES_H
#define PATHRACE_APP_FILES_H

#include "app/names.h"
#include "app/text.h"

#include <limits.h>
#include <stdio.h>

// A path by value. One that would be too long is left too long for the system, which then says so.
typedef struct {
    char text[PATH_MAX + 1];
} FilePath;

// An absolute `name` stands alone.
FilePath path_join(const char *folder, const char *name);
// "" for a bare name, which path_join takes as the current folder.
FilePath path_folder(const char *path);
const char *path_base(const char *path);
bool path_exists(const char *path);
bool path_same_file(const char *first, const char *second);

// Refuses a path at which no file could be written. With `creates_folders`, those above it need
// not exist yet.
bool path_check_writable(const char *path, bool creates_folders, Error *error);

bool path_is_folder(const char *path);
// The files under a folder, in the order of their names, less hidden ones and the folders for
// which `skips`, which may be NULL, is true.
bool folder_list(const char *path, bool (*skips)(const char *folder), Names *files, Error *error);
// With its parents.
bool folder_create(const char *path, Error *error);
// A file, or a folder with all in it. Links are not followed.
void tree_remove(const char *path);

bool file_load(const char *path, Text *text, Error *error);
// Written under another name first, so that the file is whole or as it was.
bool file_save(const char *path, Text *text, Error *error);
// Reports any failure to write since the file was opened.
bool file_close(FILE *file, const char *path, Error *error);
// A nameless file under TMPDIR, for writing and reading back.
FILE *file_scratch(Error *error);

#define SCRATCH_NAME "a temporary file (set TMPDIR to use another disk)"

#endif
