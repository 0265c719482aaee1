// A CSV file that pathrace wrote, opened for reading back.
#ifndef PATHRACE_STORE_TABLE_FILE_H
#define PATHRACE_STORE_TABLE_FILE_H

#include "app/files.h"
#include "input/csv.h"

// It must stay where it is while open. It holds no descriptor, so any number may be open at once.
typedef struct {
    FilePath path;
    LineReader lines;
    CsvReader csv;
} TableFile;

// Checks that the file starts with the header's columns; later versions may have added more.
// Close it even after a failure.
bool table_file_open(TableFile *table, const char *folder, const char *name, const char *header,
                     Error *error);
void table_file_close(TableFile *table);

#endif
