// Consecutive cases that one worker solves in order: the unit of repeating, writing and resuming.
#ifndef PATHRACE_RUN_BLOCK_H
#define PATHRACE_RUN_BLOCK_H

#include "input/graph_cache.h"
#include "run/hints.h"
#include "store/journal.h"

#define NO_SOLVER SIZE_MAX

typedef struct {
    Task task;           // its graph is retained for as long as it may be needed
    const MapEntry *map; // NULL unless the board came from a file
    bool follows;
    size_t id; // offsets in the block's strings
    size_t board;
    CaseFacts facts;
    Truth truth;
    CaseKind kind;
    size_t first_row;
    size_t row_count;

    // Set where the case or its truth is at fault, and so all its rows fail.
    Blame blame;
    char *fault;
    size_t refuter; // the solver whose path beat the truth, or NO_SOLVER
} BlockCase;

// What a row does not say, but failures.csv, the worst cases or giving up may need.
typedef struct {
    size_t solver;
    char *reason; // of a failure
    Path path;    // a copy, if the row may be among the worst
    bool shown;   // it may be among the worst
    bool asked;
    bool hung;
    bool late; // it failed only on a later repeat
    Hints hints;
} RowNote;

// Its arrays are reused from one filling to the next. Start with zeroes.
typedef struct {
    BlockCase *cases;
    size_t count;
    size_t capacity;
    Text strings;
    Row *rows;
    RowNote *notes;
    size_t row_count;
    size_t row_capacity;
    Text output[JOURNAL_FILES];
    bool solved;
} Block;

// Cuts the spooled cases into blocks. Where it cuts depends on the cases alone, not on the number
// of workers.
typedef struct {
    GraphCache cache;
    const char **rule_names; // interned
    Case next;
    Text next_strings;
    bool has_next;
    int64_t left;
} BlockReader;

bool block_reader_open(BlockReader *reader, const CaseSet *cases, int64_t skipped, Error *error);
// The block is left empty at the end.
bool block_reader_fill(BlockReader *reader, Block *block, Error *error);
void block_reader_close(BlockReader *reader);

void row_note_clear(RowNote *note);
// Writes the lines of results.csv, in the place of any that were written before.
void block_put_results(Block *block);
void block_release_graphs(Block *block);
// Frees all but the arrays.
void block_clear(Block *block);
void block_free(Block *block);

#endif
