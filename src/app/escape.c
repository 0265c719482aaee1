#include "app/escape.h"

#include "app/memory.h"
#include "base/lines.h"

#include <ctype.h>
#include <stdlib.h>

// C0 and C1 controls, the marks that reorder a line, and the two characters that XML forbids.
static bool is_control(const char *character) {
    const uint8_t *bytes = (const uint8_t *)character;
    return bytes[0] < 0x20 || bytes[0] == 0x7f || (bytes[0] == 0xc2 && bytes[1] < 0xa0) ||
           (bytes[0] == 0xe2 && bytes[1] == 0x80 && bytes[2] >= 0xa8 && bytes[2] <= 0xae) ||
           (bytes[0] == 0xef && bytes[1] == 0xbf && bytes[2] >= 0xbe);
}

typedef enum { FOR_DATA, FOR_TERMINAL, FOR_MARKUP, FOR_MARKDOWN } Destination;

static void put_character(Text *text, const char *character, size_t length,
                          Destination destination) {
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    if (destination != FOR_DATA && is_control(character)) {
        for (size_t i = 0; i < length; i++) {
            text_format(text, *character == '\n' ? "\\n" : "\\x%02x", (uint8_t)character[i]);
        }
    } else if (destination >= FOR_MARKUP &&
               strchr(destination == FOR_MARKUP ? "&<>\"'" : "&<>", *character)) {
        text_put(text, entities[(uint8_t)*character]);
    } else {
        if (destination == FOR_MARKDOWN && strchr("\\`*_[]()|~#!$@", *character)) {
            text_char(text, '\\');
        }
        text_add(text, character, length);
    }
}

static void put_escaped(Text *text, const char *string, Destination destination) {
    while (*string) {
        const size_t length = utf8_length(string);
        if (length == 0) {
            text_put(text, "\xef\xbf\xbd");
        } else {
            put_character(text, string, length, destination);
        }
        string += GREATEST(length, 1);
    }
}

void put_valid(Text *text, const char *string) {
    put_escaped(text, string, FOR_DATA);
}

void put_terminal(Text *text, const char *string) {
    put_escaped(text, string, FOR_TERMINAL);
}

static void put_lines(Text *text, const char *string, Destination destination,
                      const char *between) {
    char *copy = copy_string(string);
    for (char *rest = copy; rest;) {
        put_escaped(text, strsep(&rest, "\n"), destination);
        text_put(text, rest ? between : "");
    }
    free(copy);
}

void put_terminal_lines(Text *text, const char *string) {
    put_lines(text, string, FOR_TERMINAL, "\n    | ");
}

void put_markup_lines(Text *text, const char *string) {
    put_lines(text, string, FOR_MARKUP, "\n");
}

void put_markdown_lines(Text *text, const char *string) {
    put_lines(text, string, FOR_MARKDOWN, "  \n  > ");
}

void put_markup(Text *text, const char *string) {
    put_escaped(text, string, FOR_MARKUP);
}

void put_markdown(Text *text, const char *string) {
    put_escaped(text, string, FOR_MARKDOWN);
}

void put_shell(Text *text, const char *string) {
    bool bare = *string != '\0';
    for (const char *each = string; *each; each++) {
        bare = bare && (uint8_t)*each < 0x80 &&
               (isalnum((uint8_t)*each) || strchr("_-+=.,/:@%", *each));
    }
    text_put(text, bare ? "" : "'");
    while (*string) {
        const size_t length = utf8_length(string);
        if (*string == '\'') {
            text_put(text, "'\\''");
        } else if (length == 0 || is_control(string)) {
            text_put(text, "'$'");
            for (size_t i = 0; i < GREATEST(length, 1); i++) {
                text_format(text, "\\%03o", (uint8_t)string[i]);
            }
            text_put(text, "''");
        } else {
            text_add(text, string, length);
        }
        string += GREATEST(length, 1);
    }
    text_put(text, bare ? "" : "'");
}

void put_shell_verbatim(Text *text, const char *string) {
    text_char(text, '\'');
    for (; *string; string++) {
        text_add(text, *string == '\'' ? "'\\''" : string, *string == '\'' ? 4 : 1);
    }
    text_char(text, '\'');
}

void put_shell_path(Text *text, const char *path) {
    text_put(text, *path == '-' ? "./" : "");
    put_shell(text, path);
}

// Apostrophes are skipped too, so that guarding can always be undone.
static bool needs_guard(const char *string) {
    const char first = string[strspn(string, "' \n")];
    return first != '\0' && strchr("=+-@\t\r", first);
}

static void put_cell(Text *text, const char *guard, const char *string) {
    const size_t length = strcspn(string, ",;\"\t\r\n");
    const bool quoted =
        string[length] || (length > 0 && (string[0] == ' ' || string[length - 1] == ' '));
    if (!quoted && !*guard) {
        text_add(text, string, length);
        return;
    }
    text_put(text, quoted ? "\"" : "");
    text_put(text, guard);
    for (const char *quote = NULL; (quote = strchr(string, '"')) != NULL; string = quote + 1) {
        text_add(text, string, (size_t)(quote - string));
        text_put(text, "\"\"");
    }
    text_put(text, string);
    text_put(text, quoted ? "\"" : "");
}

void put_csv_verbatim(Text *text, const char *string) {
    put_cell(text, "", string);
}

void put_csv(Text *text, const char *string) {
    put_cell(text, needs_guard(string) ? "'" : "", string);
}

const char *csv_unguard(const char *cell) {
    return cell + (cell[0] == '\'' && needs_guard(cell));
}
