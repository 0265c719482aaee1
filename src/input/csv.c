#include "input/csv.h"

#include <inttypes.h>

static void take_cell(void *cell, size_t length, void *context) {
    CsvReader *reader = context;
    if (reader->count < MAX_COLUMNS) {
        reader->starts[reader->count] = reader->bytes.length;
        text_add(&reader->bytes, length > 0 ? cell : "", length);
        text_char(&reader->bytes, '\0');
    }
    reader->count++;
}

static void end_record(UNUSED int terminator, void *context) {
    ((CsvReader *)context)->complete = true;
}

void csv_reader_open(CsvReader *reader, LineReader *lines, char delimiter) {
    reader->lines = lines;
    reader->bytes = (Text){0};
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&reader->parser, (unsigned char)delimiter);
    csv_set_blk_size(&reader->parser, 1 << 16);
}

void csv_reader_close(CsvReader *reader) {
    csv_free(&reader->parser);
    text_free(&reader->bytes);
}

static bool feed_line(CsvReader *reader, Error *error) {
    LineReader *lines = reader->lines;
    lines->text[lines->length] = '\n';
    const size_t parsed =
        csv_parse(&reader->parser, lines->text, lines->length + 1, take_cell, end_record, reader);
    lines->text[lines->length] = '\0';
    if (parsed <= lines->length && csv_error(&reader->parser) != CSV_EPARSE) {
        return FAIL_MEMORY(error);
    }
    if (parsed <= lines->length) {
        return FAIL_INPUT(error,
                          "%s:%" PRId64 ": column %zu: a stray or unclosed quote; put the whole "
                          "value in quotes and double any inside it",
                          lines->name, reader->line, reader->count + 1);
    }
    return reader->count <= MAX_COLUMNS ||
           FAIL_AT_LINE(lines, error, "more columns than the limit of %d", MAX_COLUMNS);
}

bool csv_reader_parse(CsvReader *reader, Error *error) {
    LineReader *lines = reader->lines;
    reader->line = lines->number;
    reader->count = 0;
    reader->complete = false;
    reader->bytes.length = 0;
    text_char(&reader->bytes, '\0');
    for (size_t fed = lines->length; feed_line(reader, error); fed += lines->length + 1) {
        if (reader->complete) {
            return true;
        }
        const ReadResult result = lines_next(lines, error);
        if (result == READ_FAILED) {
            return false;
        }
        if (result == READ_END || fed + lines->length > MAX_LINE_BYTES) {
            return FAIL_INPUT(error,
                              "%s:%" PRId64 ": column %zu: a quote opens and does not close within "
                              "the file or the limit of %d bytes",
                              lines->name, reader->line, reader->count + 1, MAX_LINE_BYTES);
        }
    }
    return false;
}

ReadResult csv_reader_next(CsvReader *reader, Error *error) {
    ReadResult result = READ_OK;
    do {
        result = lines_next(reader->lines, error);
    } while (result == READ_OK && reader->lines->length == 0);
    return result == READ_OK && !csv_reader_parse(reader, error) ? READ_FAILED : result;
}
