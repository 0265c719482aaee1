// Consecutive cases that one worker solves in order: the unit of repeating, writing and resuming.
#ifndef PATHRACE_RUN_BLOCK_H
#define PATHRACE_RUN_BLOCK_H

#include "input/graph_cache.h"
#include "run/hints.h"
#include "store/journal.h"

#define NO_SOLVER SIZE_MAX

typedef struct {
    // Its graph is retained for as long as it may be needed. That has the board as it is written,
    // or as it stood where a long chain was cut.
    Task task;
    const MapEntry *map; // NULL unless the board came from a file
    bool keeps_board;    // as the case before left it
    bool ends_are_free;  // these two are of the board as it stands
    Shape shape;
    Notation notation;
    size_t first_change;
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
    ChangeList changes;
    bool has_chains;
    bool is_cut;      // its last chain goes on in the next block, which the same worker must take
    bool is_replayed; // it was written before the run was resumed, and only brings its chain back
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
    ChangeList next_changes;
    bool has_next;
    int64_t left;
    int64_t replayed; // the cases still to come that were written before

    Graph *written; // retained: that of the latest case
    Board *changed; // its board as it stands; NULL until it has changes
} BlockReader;

bool block_reader_open(BlockReader *reader, const CaseSet *cases, int64_t skipped, Error *error);
// The block is left empty at the end.
bool block_reader_fill(BlockReader *reader, Block *block, Error *error);
void block_reader_close(BlockReader *reader);

static inline bool case_is_spared(const BlockCase *each, const SolverEntry *entry) {
    return !each->ends_are_free && entry_needs_free_ends(entry);
}

// Whether it holds a part of a chain that is too long for one block.
static inline bool block_is_piece(const Block *block) {
    return block->is_cut || block->cases[0].task.follows;
}

// The case on a board of its own, as that stands. The caller releases the graph.
Task block_case_as_it_stands(const Block *block, const BlockCase *each);

void row_note_clear(RowNote *note);
// Writes the lines of results.csv, in the place of any that were written before.
void block_put_results(Block *block);
void block_release_graphs(Block *block);
// Frees all but the arrays.
void block_clear(Block *block);
void block_free(Block *block);

#endif
