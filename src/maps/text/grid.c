// Text grids and matrices of numbers.
#include "maps/text/layout.h"
#include "maps/text/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static Sense usual_sense(const Symbol *symbol) {
    static const uint8_t senses[128] = {
        ['.'] = MEANS_FREE,  [' '] = MEANS_FREE, ['#'] = MEANS_WALL, ['@'] = MEANS_WALL,
        ['S'] = MEANS_START, ['G'] = MEANS_GOAL, ['E'] = MEANS_GOAL};
    const uint8_t first = (uint8_t)symbol->character[0];
    if (symbol->number == 0 || symbol->number == 1) {
        return symbol->number == 0 ? MEANS_FREE : MEANS_WALL;
    }
    return first < sizeof senses ? (Sense)senses[first] : MEANS_NOTHING;
}

static const UsualCells usual_cells = {
    usual_sense, "a text grid has . or 0 for a free cell and #, @ or 1 for a wall", "grid4"};

// Tiled's CSV keeps a tile's flips in the top four of 32 bits, and may write that as negative.
static void drop_flips(const Legend *legend, Symbol *symbol) {
    enum { TILE_BITS = 0x0fffffff, MOST_TILES = 1 << 20 };
    const double number = symbol->number;
    if (fabs(number) > TILE_BITS - MOST_TILES && number >= INT32_MIN && number <= UINT32_MAX &&
        number == floor(number) && ((int64_t)number & TILE_BITS) < MOST_TILES &&
        legend_named(legend, symbol).sense == MEANS_NOTHING) {
        symbol->number = (double)((int64_t)number & TILE_BITS);
    }
}

static bool add_entries(MapBuilder *builder, Span rest, const Layout *layout, Error *error) {
    const Symbol empty = symbol_of_empty_field(builder->legend);
    Span entry;
    for (size_t column = 1; take_entry(&rest, &layout->parting, &entry); column++) {
        Symbol symbol = empty;
        if ((column == 1 && layout->has_index) ||
            (entry.length == 0 && (size_t)builder->filled >= layout->width)) {
            continue;
        }
        if (entry.length > 0 && !symbol_parse(entry.text, entry.length, &symbol)) {
            return FAIL_IN_MAP(builder, error,
                               "column %zu: '%.*s' is not a number or one character", column,
                               (int)LEAST(entry.length, 40), entry.text);
        }
        drop_flips(builder->legend, &symbol);
        if (!builder_add(builder, &symbol, column, error)) {
            return false;
        }
    }
    return true;
}

static bool add_characters(MapBuilder *builder, Span row, const Layout *layout, Error *error) {
    Separators parting = layout->parting;
    char *space = strchr(parting.separators, ' ');
    if (layout->width > 0 && space) {
        memmove(space, space + 1, strlen(space));
    }
    size_t length = row.length;
    while (layout->width > 0 && length > 0 && row.text[length - 1] == ' ') {
        length--;
    }
    bool good = builder_add_characters(builder, row.text, length, parting.separators, error);
    for (; good && length < row.length && (size_t)builder->filled < layout->width; length++) {
        good = builder_add_characters(builder, " ", 1, "", error);
    }
    return good;
}

// A blank row counts only if blanks are cells and it has a whole row of them.
static bool is_passed_over(Span row, const Layout *layout) {
    Separators blank = layout->parting;
    blank.separators[strlen(blank.separators)] = ' ';
    size_t places = blank.delimiter ? 1 : 0;
    if (!row_is_blank(row, &blank)) {
        return false;
    }
    for (size_t i = 0; i < row.length; i++) {
        places += row.text[i] == (blank.delimiter ? blank.delimiter : ' ');
    }
    return layout->width == 0 || places < layout->width;
}

static bool add_rows(MapBuilder *builder, const Rows *rows, const Layout *layout, Error *error) {
    for (size_t row = layout->first_row; row < layout->end_row; row++) {
        const Span text = rows_text(rows, row);
        builder->line = rows_line(rows, row);
        if (!is_passed_over(text, layout) &&
            !((layout->by_entries ? add_entries : add_characters)(builder, text, layout, error) &&
              builder_end_row(builder, error))) {
            if ((layout->width > 0 || layout->doubt) && builder->filled > 0 &&
                builder->unknown_count == 0 && builder->filled != builder->width &&
                builder->width > 0) {
                error_append(error, " (%s)",
                             layout->width > 0
                                 ? "blanks are cells here, so those that end a row count too"
                                 : layout->doubt);
            }
            return false;
        }
    }
    if (layout->doubt) {
        snprintf(builder->map->note, sizeof builder->map->note, "%s", layout->doubt);
    }
    return true;
}

bool read_entries(MapBuilder *builder, const Rows *rows, Error *error) {
    builder->usual = &usual_cells;
    const Layout layout = {.parting = {.delimiter = '\t'},
                           .end_row = rows->count,
                           .by_entries = true,
                           .width = SIZE_MAX};
    for (size_t row = 0; row < rows->count; row++) {
        builder->line = rows_line(rows, row);
        if (!add_entries(builder, rows_text(rows, row), &layout, error) ||
            !builder_end_row(builder, error)) {
            return false;
        }
    }
    return true;
}

static bool read_from(MapBuilder *builder, const Rows *rows, size_t first_row, Error *error) {
    builder->usual = &usual_cells;
    const Layout layout = layout_of(builder, rows, first_row);
    return add_rows(builder, rows, &layout, error);
}

static bool read_size(Span rest, double size[2]) {
    const Separators parting = {" \t,;x", '\0'};
    Span entry;
    size_t count = 0;
    while (take_entry(&rest, &parting, &entry)) {
        if (count == 2 || strspn(entry.text, "0123456789") < entry.length || *entry.text == '0') {
            return false;
        }
        size[count++] = strtod(entry.text, NULL);
    }
    return count == 2;
}

static bool has_size(const MapBuilder *builder, const double size[2]) {
    return (builder->width == size[0] && builder->height == size[1]) ||
           (builder->width == size[1] && builder->height == size[0]);
}

// A first line of two numbers is the size, unless the map can be read with it as a row.
static bool read_with_or_without_size(MapBuilder *builder, const Rows *rows, Error *error) {
    const int64_t last_line = builder->line;
    const bool good = read_from(builder, rows, 0, error);
    double size[2];
    if ((good && builder->unknown_count == 0) || rows->count < 2 ||
        !read_size(rows_text(rows, 0), size)) {
        builder->line = last_line;
        return good;
    }
    builder_reset(builder);
    builder->line = rows_line(rows, 0);
    const bool looks_like_cells = !strpbrk(rows_text(rows, 0).text, "23456789x");
    const bool read =
        builder_check_size(builder, size[0], size[1], error) && read_from(builder, rows, 1, error);
    if (read && (builder->unknown_count > 0 || has_size(builder, size))) {
        return true;
    }
    if (looks_like_cells) {
        builder_reset(builder);
        return read_from(builder, rows, 0, error);
    }
    builder->line = rows_line(rows, 0);
    return read &&
           FAIL_IN_MAP(builder, error,
                       "the first line gives the size as %.0f by %.0f, but there are %d rows "
                       "of %d cells",
                       size[0], size[1], builder->height, builder->width);
}

// A reading that fails on the way to one that works must leave no error behind.
bool read_grid(MapBuilder *builder, const Rows *rows, Error *error) {
    Error cause;
    const bool good = read_with_or_without_size(builder, rows, &cause);
    if (!good) {
        *error = cause;
    }
    return good;
}
