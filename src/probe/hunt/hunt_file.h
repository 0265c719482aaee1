// A hunt's failures.csv.
#ifndef PATHRACE_PROBE_HUNT_HUNT_FILE_H
#define PATHRACE_PROBE_HUNT_HUNT_FILE_H

#include "app/text.h"
#include "probe/hunt/hunt.h"

// Set the folder, and zero the rest.
typedef struct {
    const char *folder;
    Text lines;
    int64_t rows;
    bool keeps_earlier; // set by the first save: an earlier hunt's file was there
    bool is_changed;    // the board of its last row
    bool has_saved;
} HuntFile;

bool hunt_file_add(HuntFile *file, const char *solver, const HuntResult *result, Error *error);
// With no rows it leaves an earlier hunt's file alone: after the fix, those cases are the user's
// regression test.
bool hunt_file_save(HuntFile *file, Error *error);

#endif
