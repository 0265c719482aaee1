#include "probe/inference/literals.h"

#include <stdlib.h>

#include "app/memory.h"
#include "app/pattern.h"
#include "app/text.h"

#define ROW \
    "(?:\\[(?:\\s*(?:-?\\w+|'.'|\".\")\\s*,){2,}\\s*(?:-?\\w+|'.'|\".\")?\\s*\\]|'[^'\\n]{4,}'|" \
    "\"[^\"\\n]{4,}\")"
#define BETWEEN_ROWS "(?:\\s*,(?:\\s|#.*|//.*)*)"
#define GRID "\\[\\s*" ROW "(?:" BETWEEN_ROWS ROW "){2,}+"

enum { MOST_SYMBOLS = 16, MOST_SIZES = 8, LEAST_SIDE = 4, MOST_SIDE = 100 };

bool is_literal_grid(const char *text) {
    return matches("\\A(?:(?:np|numpy)\\.array\\()?\\[\\s*(?=\\[)"
                   "(?!(?:\\[\\s*-?[01]\\s*,\\s*-?[01]\\s*,[^,\\]]*\\]\\W*){4})" ROW,
                   text);
}

// Of the next grid in the source, a character for each cell: the last of its text. The caller frees
// them.
static Text next_grid(const char *source, Match *grid, Point *size) {
    Text cells = {0};
    *size = (Point){0, 0};
    const bool found = pattern_next(pattern_of(GRID), source, strlen(source), grid);
    for (Match row = {.next = grid->start + 1};
         found && pattern_next(pattern_of(ROW), source, grid->end, &row); size->y++) {
        const char *entry = source[row.start] == '[' ? "(.)['\"]?\\s*[,\\]]" : "(.)(?=.)";
        for (Match cell = {.next = row.start + 1};
             pattern_next(pattern_of(entry), source, row.end, &cell);) {
            text_char(&cells, source[cell.group_start]);
        }
    }
    size->x =
        size->y > 0 && cells.length % (size_t)size->y == 0 ? (int32_t)cells.length / size->y : 0;
    return cells;
}

bool has_walled_grid(const char *source) {
    Match grid = {0};
    bool is_walled = false;
    for (Point size = {1, 1}; !is_walled && size.y > 0;) {
        Text cells = next_grid(source, &grid, &size);
        int32_t gaps = 0;
        int32_t inner_walls = 0;
        for (int32_t cell = 0; cell < size.x * size.y; cell++) {
            const int32_t x = cell % size.x;
            const int32_t y = cell / size.x;
            const bool on_edge = x == 0 || y == 0 || x == size.x - 1 || y == size.y - 1;
            gaps += on_edge && cells.data[cell] != cells.data[0];
            inner_walls += !on_edge && cells.data[cell] == cells.data[0];
        }
        // A maze has a way in and a way out.
        is_walled = size.x > 0 && gaps <= 2 && inner_walls < (size.x - 2) * (size.y - 2);
        text_free(&cells);
    }
    return is_walled;
}

Names literal_symbols(const char *source) {
    Names symbols = {0};
    const Pattern *compared = pattern_of("(?:[=!]=|(?-i)^\\W*(?:const |let |var "
                                         ")?[A-Z_]{3,}\\s*=|\\bin)\\s*[([]?(-?\\d{1,4}\\b(?!\\.)|'["
                                         "^'\\\\,\\n]{1,8}'|\"[^\"\\\\,\\n]{1,8}\")");
    for (Match match = {0};
         symbols.count < MOST_SYMBOLS && pattern_next(compared, source, strlen(source), &match);) {
        const char *text = match_group(&match, source);
        const bool is_quoted = *text == '\'' || *text == '"';
        const int length = (int)strlen(text) - 2 * is_quoted;
        const bool needs_quotes =
            is_quoted &&
            matches("\\A.([-\\d]|(true|false|null|none|inf|nan|space|comma).\\z)", text);
        if (length == 1 && text[is_quoted] == ' ') {
            names_add(&symbols, "space");
        } else if (!matches("\\A.__main__|\\A.\\s|\\s.\\z", text)) {
            names_take(&symbols,
                       format_string(needs_quotes ? "\"%.*s\"" : "%.*s", length, text + is_quoted));
        }
    }
    return symbols;
}

Names literal_end_marks(const char *source) {
    static const char *const pairs[] = {"SG", "SE", "AB", "ST", "SD", "SF",
                                        "OX", "SX", "sg", "se", "sd", "PG"};
    Names marks = {0};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *pattern = format_string("(?s-i)\\A(?=.*['\"]%c['\"])(?=.*['\"]%c['\"])", pairs[i][0],
                                      pairs[i][1]);
        if (matches(pattern, source)) {
            names_take(&marks, format_string("\"%c\", \"%c\"", pairs[i][0], pairs[i][1]));
        }
        free(pattern);
    }
    if (matches("(?s)\\A(?=.*==\\s*2\\b)(?=.*==\\s*3\\b)", source)) {
        names_add(&marks, "2, 3");
    }
    return marks;
}

static void add_size(Names *sizes, int64_t width, int64_t height) {
    if (sizes->count < MOST_SIZES && LEAST(width, height) >= LEAST_SIDE &&
        GREATEST(width, height) <= MOST_SIDE) {
        names_take(sizes, format_string("%dx%d", (int)width, (int)height));
    }
}

Names literal_sizes(const char *code, const char *source) {
    Names bounds = {0};
    for (Match match = {0}; pattern_next(
             pattern_of("(?:[<>]=?|(?<![=!])=|range\\(|Array\\(|\\*)\\s*(\\d{1,3})\\b(?!\\.)"),
             code, strlen(code), &match);) {
        names_add(&bounds, match_group(&match, code));
    }
    Names sizes = {0};
    Match grid = {0};
    for (Point size = {1, 1}; size.y > 0;) {
        Text cells = next_grid(source, &grid, &size);
        for (size_t i = 0; i < bounds.count; i++) {
            const int64_t bound = strtol(bounds.items[i], NULL, 10);
            add_size(&sizes, bound == size.x || bound + 1 == size.x ? size.x : 0, size.y);
        }
        text_free(&cells);
    }
    for (size_t i = 0; i < 2 * bounds.count; i++) {
        const int64_t side = strtol(bounds.items[i % bounds.count], NULL, 10) + (i >= bounds.count);
        add_size(&sizes, side, side);
    }
    names_free(&bounds);
    return sizes;
}
