#include "base/lines.h"

#include "base/buffer.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK_BYTES = 1 << 16 };

size_t utf8_length(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return 0;
    }
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || surrogate ? 0 : length;
}

bool is_utf8(const char *text) {
    for (size_t length = 1; *text && length > 0; text += length) {
        length = utf8_length(text);
    }
    return *text == '\0';
}

char *trim_spaces(char *text) {
    while (*text == ' ' || *text == '\t' || (text[0] == '\xc2' && text[1] == '\xa0')) {
        text += *text == '\xc2' ? 2 : 1;
    }
    for (size_t length = strlen(text); length > 0; text[length] = '\0') {
        const char last = text[length - 1];
        if (last == ' ' || last == '\t') {
            length--;
        } else if (last == '\xa0' && length > 1 && text[length - 2] == '\xc2') {
            length -= 2;
        } else {
            break;
        }
    }
    return text;
}

bool lines_open(LineReader *lines, FILE *file, const char *name, Error *error) {
    *lines = (LineReader){.file = file, .name = name};
    lines->buffer = malloc(MAX_LINE_BYTES + CHUNK_BYTES + 1);
    if (!lines->buffer) {
        return FAIL_MEMORY(error);
    }
    lines->buffer[0] = '\0';
    return true;
}

void lines_close(LineReader *lines) {
    free(lines->buffer);
    lines->buffer = NULL;
}

void lines_locate(const LineReader *lines, Error *error) {
    error_prefix(error, "%s:%" PRId64 ": ", lines->name, GREATEST(lines->number, 1));
}

static size_t read_chunk(LineReader *lines) {
    FILE *file = lines->file ? lines->file : fopen(lines->name, "re");
    const bool placed = file && (lines->file || fseeko(file, lines->offset, SEEK_SET) == 0);
    const size_t wanted = lines->line_by_line ? 1 : CHUNK_BYTES;
    const size_t count = placed ? fread(lines->buffer + lines->end, 1, wanted, file) : 0;
    lines->failure = !placed || ferror(file) ? errno : 0;
    lines->offset += (int64_t)count;
    if (file && !lines->file) {
        fclose(file);
    }
    return count;
}

// Moves the unread bytes to the front and reads more. False at the end of the file.
static bool refill(LineReader *lines) {
    lines->end -= lines->next;
    memmove(lines->buffer, lines->buffer + lines->next, lines->end);
    lines->next = 0;
    const size_t count = read_chunk(lines);
    lines->end += count;
    lines->buffer[lines->end] = '\0';
    return count > 0;
}

const char *lines_peek(LineReader *lines, size_t *length) {
    refill(lines);
    lines->next = strncmp(lines->buffer, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *length = lines->end - lines->next;
    return lines->buffer + lines->next;
}

char *lines_take_rest(LineReader *lines, size_t limit, size_t *length, Error *error) {
    struct stat status;
    bool too_large =
        (lines->file ? fstat(fileno(lines->file), &status) : stat(lines->name, &status)) == 0 &&
        S_ISREG(status.st_mode) && (uint64_t)status.st_size > limit;
    Buffer rest = {0};
    *length = 0;
    do {
        const size_t count = lines->end - lines->next;
        too_large |= *length + count > limit;
        if (too_large || !buffer_reserve_unbilled(&rest, *length + count + 1)) {
            error_set(error, too_large ? STATUS_BAD_INPUT : STATUS_UNFINISHED,
                      too_large ? "%s: larger than the limit of %zu bytes for its form"
                                : "%s: out of memory",
                      lines->name, limit);
            buffer_free(&rest);
            return NULL;
        }
        // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): at least a byte was reserved
        memcpy((char *)rest.data + *length, lines->buffer + lines->next, count + 1);
        *length += count;
        lines->next = lines->end;
    } while (refill(lines));
    if (lines->failure) {
        errno = lines->failure;
        error_from_errno(error, STATUS_BAD_INPUT, lines->name, "read");
        buffer_free(&rest);
    }
    return rest.data;
}

static bool check_line(const LineReader *lines, bool ends_in_zero, Error *error) {
    if (lines->length > MAX_LINE_BYTES) {
        return FAIL_AT_LINE(lines, error, "the line is longer than the limit of %d bytes",
                            MAX_LINE_BYTES);
    }
    uint8_t seen = 0;
    for (size_t i = 0; i < lines->length; i++) {
        seen |= (uint8_t)lines->text[i];
    }
    size_t valid = seen < 0x80 ? lines->length : 0;
    while (valid < lines->length && utf8_length(lines->text + valid) > 0) {
        valid += utf8_length(lines->text + valid);
    }
    if (valid < lines->length || ends_in_zero) {
        return FAIL_AT_LINE(
            lines, error,
            "not UTF-8 text (byte 0x%02x); save it as UTF-8 text (a workbook as CSV), or name its "
            "encoding, as in --encoding windows-1252 or --encoding utf-16",
            (uint8_t)lines->text[valid]);
    }
    return true;
}

ReadResult lines_next(LineReader *lines, Error *error) {
    if (lines->after_return && (lines->next < lines->end || refill(lines))) {
        lines->next += lines->buffer[lines->next] == '\n';
    }
    size_t length = 0;
    do {
        length += strcspn(lines->buffer + lines->next + length, "\r\n");
    } while (lines->next + length == lines->end && length <= MAX_LINE_BYTES && refill(lines));
    const bool at_end = lines->next + length == lines->end;
    if (at_end && lines->failure) {
        errno = lines->failure;
        error_from_errno(error, STATUS_BAD_INPUT, lines->name, "read");
        return READ_FAILED;
    }
    if (at_end && length == 0) {
        return READ_END;
    }
    lines->text = lines->buffer + lines->next;
    lines->length = length;
    lines->next += length + !at_end;
    lines->number++;
    const char ending = lines->text[length];
    lines->text[length] = '\0';
    lines->after_return = ending == '\r';
    // On any line, since files get joined with cat.
    if (lines->text[0] == '\xef' && strncmp(lines->text, "\xef\xbb\xbf", 3) == 0) {
        lines->text += 3;
        lines->length -= 3;
    }
    return check_line(lines, !at_end && ending == '\0', error) ? READ_OK : READ_FAILED;
}

ReadResult lines_next_filled(LineReader *lines, Error *error) {
    ReadResult result = READ_OK;
    while ((result = lines_next(lines, error)) == READ_OK) {
        lines->text = trim_spaces(lines->text);
        lines->length = strlen(lines->text);
        // A spreadsheet saves an empty row as separators alone.
        if (strspn(lines->text, " \t,;") < lines->length) {
            break;
        }
    }
    return result;
}
