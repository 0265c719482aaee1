#include "app/text.h"

#include "app/memory.h"

#include <stdio.h>
#include <stdlib.h>

void text_grow(Text *text, size_t more) {
    text->capacity = 2 * text->length + more + 64;
    text->data = require_memory(realloc(text->data, text->capacity));
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}

void text_format_list(Text *text, const char *format, va_list arguments) {
    char *formatted = NULL;
    if (vasprintf(&formatted, format, arguments) < 0) {
        out_of_memory();
    }
    text_put(text, formatted);
    free(formatted);
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

char *format_string(const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return text_string(&text);
}

static bool starts_character(char byte) {
    return (byte & 0xc0) != 0x80;
}

size_t count_characters(const char *string) {
    size_t count = 0;
    for (; *string; string++) {
        count += starts_character(*string);
    }
    return count;
}

char *shorten(const char *string, size_t most) {
    const size_t count = count_characters(string);
    Text text = {0};
    for (size_t seen = 0; *string; string++) {
        seen += starts_character(*string);
        if (count <= most || seen <= most / 2 || seen > count - (most - 1) / 2) {
            text_char(&text, *string);
        } else if (seen == most / 2 + 1 && starts_character(*string)) {
            text_put(&text, "\u2026");
        }
    }
    return text_string(&text);
}
