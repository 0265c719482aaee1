// The two files that grow during a run, and the checkpoint from which a stopped run goes on.
#ifndef PATHRACE_STORE_JOURNAL_H
#define PATHRACE_STORE_JOURNAL_H

#include "extend/give_up.h"
#include "store/board_table.h"
#include "store/folder.h"
#include "store/row.h"
#include "store/worst_cases.h"

enum { JOURNAL_RESULTS, JOURNAL_FAILURES, JOURNAL_FILES };

// Set the first four, and any records; zero the rest.
typedef struct {
    const Folder *folder;
    Manifest *manifest;
    WorstCases *worst;
    BoardTable *boards; // the sink fills it
    GiveUp *give_ups;   // one record per solver
    size_t solver_count;

    FILE *files[JOURNAL_FILES];
    int64_t cases; // written so far
} Journal;

// Starts afresh in a cleared stage.
bool journal_begin(Journal *journal, Error *error);
bool journal_can_resume(const Folder *folder);
// The options that brought in a solver of the folder's unfinished run, interned; or NULL.
const char *journal_user_code(const char *folder, const char *solver);
// Cuts the files back to the checkpoint and replays them into the sink. It refuses a checkpoint
// whose fingerprint is not the manifest's; otherwise all that the journal points at gets what it
// had.
bool journal_resume(Journal *journal, const RowSink *sink, Error *error);

// Writes both texts and empties them.
bool journal_append(Journal *journal, Text texts[JOURNAL_FILES], int64_t cases, Error *error);
bool journal_checkpoint(Journal *journal, Error *error);
// Call it after a failure too. True only if `good` is, and all was written.
bool journal_close(Journal *journal, bool good, Error *error);

#endif
