#include "store/table_file.h"

bool table_file_open(TableFile *table, const char *folder, const char *name, const char *header,
                     Error *error) {
    table->path = path_join(folder, name);
    table->lines = (LineReader){0};
    csv_reader_open(&table->csv, &table->lines, ',');
    if (!lines_open(&table->lines, NULL, table->path.text, error)) {
        return false;
    }
    const ReadResult result = lines_next(&table->lines, error);
    return result != READ_FAILED &&
           ((result == READ_OK && strncmp(table->lines.text, header, strcspn(header, "\n")) == 0) ||
            FAIL_AT_LINE(&table->lines, error, "not the header that pathrace writes"));
}

void table_file_close(TableFile *table) {
    csv_reader_close(&table->csv);
    lines_close(&table->lines);
}
