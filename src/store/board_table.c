#include "store/board_table.h"

#include "app/escape.h"
#include "app/memory.h"
#include "base/hash.h"
#include "store/fields.h"
#include "store/file_names.h"
#include "store/table_file.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SOURCE, BOARD, MOVES, SOLVER, PREPARE_NS, BYTES };

static uint64_t key_of(const char *source, const char *board, const char *moves,
                       const char *solver) {
    return hash_text(key_of_names(source, moves, solver), board);
}

static BoardEntry *add(BoardTable *table, BoardEntry entry) {
    const size_t index =
        lookup_add(&table->lookup, key_of(entry.source, entry.board, entry.moves, entry.solver));
    if (index == table->count) {
        entry.board = intern(entry.board);
        APPEND(table->entries, table->count, entry);
    }
    return &table->entries[index];
}

const Prepared *board_table_take(BoardTable *table, const CaseFacts *facts, const Row *row) {
    BoardEntry *entry = NULL;
    if (row->prepared.done) {
        entry = add(table, (BoardEntry){facts->source, facts->board, facts->moves, row->solver,
                                        row->prepared, false});
    } else if (table->listed_count < table->count) {
        const size_t index = lookup_find(
            &table->lookup, key_of(facts->source, facts->board, facts->moves, row->solver));
        entry = index == NOT_FOUND ? NULL : &table->entries[index];
    }
    if (!entry || entry->listed) {
        return NULL;
    }
    entry->listed = true;
    APPEND(table->order, table->listed_count, (size_t)(entry - table->entries));
    return &entry->prepared;
}

static bool read_figure(const char *cell, int64_t *figure) {
    *figure = ABSENT;
    return !*cell || (parse_integer(cell, figure) && *figure >= 0);
}

bool board_table_load(BoardTable *table, const char *folder, Error *error) {
    TableFile *file = allocate(1, sizeof *file);
    CsvReader *csv = &file->csv;
    ReadResult result =
        table_file_open(file, folder, BOARDS_FILE, BOARDS_START, &(Error){0}) ? READ_OK : READ_END;
    while (result == READ_OK && (result = csv_reader_next(csv, error)) == READ_OK) {
        BoardEntry entry = {intern(csv_unguard(csv_cell(csv, SOURCE))), csv_cell(csv, BOARD),
                            intern(csv_cell(csv, MOVES)),
                            intern(csv_unguard(csv_cell(csv, SOLVER))), .prepared = {.done = true}};
        if (read_figure(csv_cell(csv, PREPARE_NS), &entry.prepared.time_ns) &&
            read_figure(csv_cell(csv, BYTES), &entry.prepared.bytes)) {
            add(table, entry);
        } else {
            error_set(error, STATUS_BAD_INPUT, "prepare_ns and bytes are whole numbers, or empty");
            lines_locate(&file->lines, error);
            result = READ_FAILED;
        }
    }
    table_file_close(file);
    free(file);
    return result == READ_END;
}

bool board_table_save(const BoardTable *table, const char *folder, Error *error) {
    Text text = {0};
    text_put(&text, BOARDS_START "\n");
    for (size_t i = 0; i < table->listed_count; i++) {
        const BoardEntry *entry = &table->entries[table->order[i]];
        put_csv(&text, entry->source);
        text_format(&text, ",%s,%s,", entry->board, entry->moves);
        put_csv(&text, entry->solver);
        const int64_t figures[] = {entry->prepared.time_ns, entry->prepared.bytes};
        for (size_t figure = 0; figure < COUNT_OF(figures); figure++) {
            text_format(&text, figures[figure] == ABSENT ? "," : ",%" PRId64, figures[figure]);
        }
        text_char(&text, '\n');
    }
    const bool good = file_save(path_join(folder, BOARDS_FILE).text, &text, error);
    text_free(&text);
    return good;
}

void board_table_free(BoardTable *table) {
    free(table->entries);
    free(table->order);
    lookup_free(&table->lookup);
}
