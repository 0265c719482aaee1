// The run folder. A run is written in a hidden stage inside it and moved into place when whole, so
// nothing that stops it can damage the run that was there or leave one that looks finished.
#ifndef PATHRACE_STORE_FOLDER_H
#define PATHRACE_STORE_FOLDER_H

#include "store/ownership.h"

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
FilePath folder_stage(const char *path);
bool folder_has_stage(const char *path);
// Finished or not.
bool folder_holds_a_run(const char *path);
// Whether publishing in the folder would replace or remove the file.
bool folder_would_replace(const char *path, const char *file);

#endif
