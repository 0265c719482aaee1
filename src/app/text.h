// A string that grows. Start with zeroes.
#ifndef PATHRACE_APP_TEXT_H
#define PATHRACE_APP_TEXT_H

#include "base/error.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    char *data; // NULL until something is added; read it through text_string
    size_t length;
    size_t capacity;
} Text;

void text_grow(Text *text, size_t more);
void text_free(Text *text);

// Where the next `more` bytes go. The caller adds to `length` what it writes.
static inline char *text_room(Text *text, size_t more) {
    if (text->length + more >= text->capacity) {
        text_grow(text, more);
    }
    return text->data + text->length;
}

static inline void text_add(Text *text, const char *bytes, size_t length) {
    memcpy(text_room(text, length), bytes, length);
    text->length += length;
}

static inline void text_put(Text *text, const char *string) {
    text_add(text, string, strlen(string));
}

static inline void text_char(Text *text, char character) {
    *text_room(text, 1) = character;
    text->length++;
}

// Valid until the text changes.
static inline char *text_string(Text *text) {
    *text_room(text, 0) = '\0';
    return text->data;
}

void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_format_list(Text *text, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
// A new string, which the caller frees.
char *format_string(const char *format, ...) PRINTF_LIKE(1);

// Of UTF-8.
size_t count_characters(const char *string);
// A new string of at most that many characters. Names often differ only at an end, so it is the
// middle that goes.
char *shorten(const char *string, size_t most);

#endif
