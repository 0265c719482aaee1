#include "support/text.h"

#include "support/memory.h"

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
