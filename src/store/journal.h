// The two files that grow during a run, and the checkpoint from which a stopped run goes on.
#ifndef PATHRACE_STORE_JOURNAL_H
#define PATHRACE_STORE_JOURNAL_H

#include "store/folder.h"
#include "store/gallery.h"
#include "store/row.h"

enum { JOURNAL_RESULTS, JOURNAL_FAILURES, JOURNAL_FILES };

typedef struct {
    const Folder *folder;
    FILE *files[JOURNAL_FILES];
    int64_t cases; // written so far
} Journal;

// Starts afresh in a cleared stage.
bool journal_begin(Journal *journal, const Folder *folder, Error *error);
bool journal_can_resume(const Folder *folder);
// Cuts the files back to the checkpoint and replays them into the sink. It refuses a checkpoint
// whose fingerprint is not the manifest's; otherwise the manifest and gallery get what it had.
bool journal_resume(Journal *journal, const Folder *folder, cJSON *manifest, Gallery *gallery,
                    const RowSink *sink, Error *error);

// Writes both texts and empties them.
bool journal_append(Journal *journal, Text texts[JOURNAL_FILES], int64_t cases, Error *error);
bool journal_checkpoint(Journal *journal, cJSON *manifest, Gallery *gallery, Error *error);
// Call it after a failure too. True only if `good` is, and all was written.
bool journal_close(Journal *journal, bool good, Error *error);

#endif
