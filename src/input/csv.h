// CSV records, parsed by libcsv, with line numbers and limits.
#ifndef PATHRACE_INPUT_CSV_H
#define PATHRACE_INPUT_CSV_H

#include "app/text.h"
#include "base/lines.h"

#include <csv.h>

enum { MAX_COLUMNS = 4096 };

typedef struct {
    LineReader *lines; // borrowed
    struct csv_parser parser;
    Text bytes;
    size_t starts[MAX_COLUMNS];
    size_t count;
    bool complete;
    int64_t line; // where the record starts
} CsvReader;

void csv_reader_open(CsvReader *reader, LineReader *lines, char delimiter);
void csv_reader_close(CsvReader *reader);
// Reads the record that starts on the line reader's current line.
bool csv_reader_parse(CsvReader *reader, Error *error);
// Moves to the next line that is not empty and reads its record.
ReadResult csv_reader_next(CsvReader *reader, Error *error);

// "" past the end of the record. The caller may change it.
static inline char *csv_cell(CsvReader *reader, size_t column) {
    return column < reader->count ? reader->bytes.data + reader->starts[column]
                                  : reader->bytes.data;
}

#endif
