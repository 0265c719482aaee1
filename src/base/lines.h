// Reads UTF-8 text line by line, whatever ends the lines, in bounded memory.
#ifndef PATHRACE_BASE_LINES_H
#define PATHRACE_BASE_LINES_H

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

enum { MAX_LINE_BYTES = 1 << 20 };

typedef enum { READ_OK, READ_END, READ_FAILED } ReadResult;

typedef struct {
    FILE *file;       // borrowed; NULL to open `name` anew for each chunk, and hold no descriptor
    int64_t offset;   // of the next chunk
    int failure;      // the errno of a read that failed
    const char *name; // borrowed; starts each message
    char *text;       // the current line without its end; the caller may change it
    size_t length;
    int64_t number; // from 1
    char *buffer;
    size_t next;
    size_t end;
    bool after_return;
    bool line_by_line; // set it to read no further than a person has typed
} LineReader;

bool lines_open(LineReader *lines, FILE *file, const char *name, Error *error);
ReadResult lines_next(LineReader *lines, Error *error);
// As lines_next, but passes over blank lines and trims the one it returns.
ReadResult lines_next_filled(LineReader *lines, Error *error);
// The first bytes of a file that was just opened, past any byte order mark and with a zero after
// them. They are still to be read.
const char *lines_peek(LineReader *lines, size_t *length);
// All that is still to be read, likewise ended. The caller frees it. NULL if it is over `limit`.
char *lines_take_rest(LineReader *lines, size_t limit, size_t *length, Error *error);
// Puts "FILE:LINE: " before the message.
void lines_locate(const LineReader *lines, Error *error);
void lines_close(LineReader *lines);

#define FAIL_AT_LINE(lines, error, ...) \
    (error_set((error), STATUS_BAD_INPUT, __VA_ARGS__), lines_locate((lines), (error)), false)

// The length of the well-formed UTF-8 character that starts the string, or 0.
size_t utf8_length(const char *text);
bool is_utf8(const char *text);
// Cuts spaces, tabs and no-break spaces from both ends, in place.
char *trim_spaces(char *text);

#endif
