// The patch file of a dynamic scenario: small maps, which are pasted over a board.
#ifndef PATHRACE_INPUT_PATCHES_H
#define PATHRACE_INPUT_PATCHES_H

#include "input/case_set.h"
#include "input/change_list.h"

typedef struct {
    Point size;
    size_t first; // of its changes, which cover it from (0,0)
    size_t count;
} Patch;

// Start with zeroes.
typedef struct {
    Patch *items;
    size_t count;
    ChangeList changes;
} Patches;

// Free them even after a failure.
bool patches_load(Patches *patches, const char *path, const char *encoding, Error *error);
void patches_free(Patches *patches);

// Reads a line such as "height 12" from the scenario or the patch file, passing over blank ones.
bool read_named_number(LineReader *lines, const char *name, int64_t least, int64_t most,
                       int64_t *value, Error *error);
// What follows the name on the next line. NULL if the line starts otherwise.
char *read_named_line(LineReader *lines, const char *name, Error *error);

#endif
