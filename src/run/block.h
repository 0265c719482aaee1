// Consecutive cases that one worker solves in order: the unit of repeating, writing and resuming.
#ifndef PATHRACE_RUN_BLOCK_H
#define PATHRACE_RUN_BLOCK_H

#include "input/graph_cache.h"
#include "store/journal.h"

typedef struct {
    Graph *graph; // retained until it is solved
    double expected;
    const char *map_path;
    bool follows;
    size_t id; // offsets in the block's strings
    size_t board;
    CaseFacts facts;
    size_t first_row;
    size_t row_count;
} BlockCase;

// Its arrays are reused from one filling to the next. Start with zeroes.
typedef struct {
    BlockCase *cases;
    size_t count;
    size_t capacity;
    Text strings;
    Row *rows;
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
} Feed;

bool feed_open(Feed *feed, const CaseSet *cases, int64_t skipped, Error *error);
// The block is left empty at the end.
bool feed_fill(Feed *feed, Block *block, Error *error);
void feed_close(Feed *feed);

void block_release_graphs(Block *block);
void block_free(Block *block);

#endif
