// The run folder. A run is written in a hidden stage inside it and moved into place when whole, so
// nothing that stops it can damage the run that was there or leave one that looks finished.
#ifndef PATHRACE_STORE_FOLDER_H
#define PATHRACE_STORE_FOLDER_H

#include "support/files.h"

#define RESULTS_FILE "results.csv"
#define FAILURES_FILE "failures.csv"
#define SUMMARY_FILE "summary.json"
#define TABLE_FILE "summary.csv"
#define MARKDOWN_FILE "summary.md"
#define JUNIT_FILE "junit.xml"
#define REPORT_FILE "report.html"
#define EXHIBITS_FILE "exhibits.json"
#define PLOTS_FOLDER "plots"
#define BOARDS_FOLDER "boards"

// A run's files, with a folder standing for those in it; summary.json comes last. Ended by NULL.
extern const char *const run_files[];

typedef struct {
    const char *path;
    FilePath stage;
    int lock;
} Folder;

// Creates the folder and takes it for this process alone, until it exits. The stage is as the last
// run left it.
bool folder_claim(Folder *folder, const char *path, Error *error);
bool folder_clear_stage(const Folder *folder, Error *error);
// Replaces the folder's run with the stage's.
bool folder_publish(const Folder *folder, Error *error);
// Replaces the files that `source` has, and all plots if it has any, and removes `source`.
bool folder_take_from(const Folder *folder, const char *source, Error *error);

// Completes a publication that was cut short, if there is one and the folder is free.
void folder_settle(const char *path);
bool folder_has_stage(const char *path);
// Refuses if one of the names, which NULL ends, is a file there that pathrace did not write.
bool folder_check_ownership(const char *path, const char *const *names, Error *error);

// Whether publishing in the folder would replace or remove the file.
bool folder_would_replace(const char *path, const char *file);

#endif
