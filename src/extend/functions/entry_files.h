/* The files of one entry, which is a file or a student's folder. */
#ifndef PATHRACE_EXTEND_FUNCTIONS_ENTRY_FILES_H
#define PATHRACE_EXTEND_FUNCTIONS_ENTRY_FILES_H

#include "app/names.h"
#include "base/error.h"

#define SCRIPT_PATTERN "\\.(py|ipynb|[cm]?js)\\z"

// What archivers and editors leave behind.
bool is_clutter(const char *path);
bool is_python(const char *path);
bool entry_files(const char *entry, Names *files, Error *error);
// Those whose paths match one of our patterns.
Names files_matching(const Names *files, const char *pattern);
// Whether the file's text does.
bool file_matches(const char *path, const char *pattern);
// The scripts among the files, less tests and settings. The likeliest to be the program come first:
// `leading` of them are equally likely.
Names rank_scripts(const Names *files, size_t *leading);

#endif
