// boards.csv: what each solver spent on preparing each board.
#ifndef PATHRACE_STORE_BOARD_TABLE_H
#define PATHRACE_STORE_BOARD_TABLE_H

#include "app/lookup.h"
#include "store/row.h"

typedef struct {
    const char *source; // these four are interned
    const char *board;
    const char *moves;
    const char *solver;
    Prepared prepared;
    bool listed; // a row has had it
} BoardEntry;

// Start with zeroes.
typedef struct {
    BoardEntry *entries;
    size_t count;
    Lookup lookup;
    size_t *order; // the listed ones, as their first rows came
    size_t listed_count;
} BoardTable;

// The row's preparation, or else the loaded one, if this is the first row to have it; else NULL.
const Prepared *board_table_take(BoardTable *table, const CaseFacts *facts, const Row *row);
// Adds a folder's entries, to be listed when their rows come. A folder of the first release has
// none, and nor has one whose file of that name is not ours.
bool board_table_load(BoardTable *table, const char *folder, Error *error);
bool board_table_save(const BoardTable *table, const char *folder, Error *error);
void board_table_free(BoardTable *table);

#endif
