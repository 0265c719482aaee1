// Text grids and matrices of numbers.
#include "maps/text/layout.h"
#include "maps/text/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEADINGS_ADVICE \
    "its first row or column may be labels, but was read as cells; if so, pass --headings row, " \
    "column or both"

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

// Tiled's CSV writes a flipped tile as a huge number, which may be negative.
static void drop_flips(MapBuilder *builder, Symbol *symbol) {
    enum { MOST_TILES = 1 << 20 };
    const double number = symbol->number;
    if (!(fabs(number) > (double)MOST_TILES && number >= INT32_MIN && number <= UINT32_MAX) ||
        number != floor(number) || symbol_of_tile((int64_t)number).number >= (double)MOST_TILES ||
        legend_named(builder->legend, symbol).sense != MEANS_NOTHING) {
        return;
    }
    *symbol = symbol_of_tile((int64_t)number);
    if (!builder->has_dropped_flips &&
        legend_meaning(builder->legend, symbol).sense == MEANS_NOTHING) {
        builder->has_dropped_flips = true;
        map_add_note(builder->map,
                     "%.0f was read as %.0f, since Tiled writes a flipped tile so; if it is a mark "
                     "of yours, name it, as in --legend=%.0f=wall",
                     number, symbol->number, number);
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
        drop_flips(builder, &symbol);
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
                builder->filled != builder->width && builder->width > 0) {
                error_append(error, " (%s)",
                             layout->width > 0
                                 ? "blanks are cells here, so those that end a row count too"
                                 : layout->doubt);
            }
            return false;
        }
    }
    if (layout->doubt) {
        map_add_note(builder->map, "%s", layout->doubt);
    }
    static const char *const parts[] = {NULL, "row was", "column was", "row and column were"};
    if (layout->guessed_headings) {
        map_add_note(builder->map,
                     "its first %s read as labels, and left out; --headings none|row|column|both "
                     "says otherwise",
                     parts[layout->guessed_headings]);
    } else if (layout->looks_labelled) {
        map_add_note(builder->map, HEADINGS_ADVICE);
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
    builder->map->uses |= USES_HEADINGS;
    const bool good = add_rows(builder, rows, &layout, error);
    if (!good && layout.may_have_headings && !layout.guessed_headings) {
        error_append(error, "; " HEADINGS_ADVICE);
    }
    return good;
}

// How many numbers the row has, if they are at most `most` and it has nothing else; else 0.
static size_t read_whole_numbers(Span rest, double *numbers, size_t most) {
    const Separators parting = {" \t,;x", '\0'};
    size_t count = 0;
    for (Span entry; take_entry(&rest, &parting, &entry); count++) {
        if (count == most || !is_made_of(entry, DIGITS) ||
            (*entry.text == '0' && entry.length > 1)) {
            return 0;
        }
        numbers[count] = strtod(entry.text, NULL);
    }
    return count;
}

static bool has_size(const MapBuilder *builder, const double size[2]) {
    return (builder->width == size[0] && builder->height == size[1]) ||
           (builder->width == size[1] && builder->height == size[0]);
}

// A first line of two numbers is the size, and one number the side of a square, unless the map can
// be read with it as a row.
static bool read_with_or_without_size(MapBuilder *builder, const Rows *rows, Error *error) {
    const int64_t last_line = builder->line;
    const bool good = read_from(builder, rows, 0, error);
    double size[2] = {0};
    const size_t count = rows->count > 1 ? read_whole_numbers(rows_text(rows, 0), size, 2) : 0;
    size[1] = count == 1 ? size[0] : size[1];
    if ((good && (builder->unknown_count == 0 || count == 1)) || count == 0 ||
        size[0] * size[1] == 0) {
        builder->line = last_line;
        return good;
    }
    builder_reset(builder);
    builder->line = rows_line(rows, 0);
    const bool looks_like_cells =
        !strpbrk(rows_text(rows, 0).text, "23456789x") || (count == 1 && size[0] >= 100);
    const bool read =
        builder_check_size(builder, size[0], size[1], error) && read_from(builder, rows, 1, error);
    if (read && ((builder->unknown_count > 0 && count == 2) || has_size(builder, size))) {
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

// After up to three lines for the ends and the size, each line is x, y and 0 or 1, in order.
static bool lists_blocked_cells(const Rows *rows) {
    enum { MOST_FIRST_LINES = 3, LEAST_CELLS = 4 };
    double last[3] = {-1, -1};
    size_t count = 0;
    bool in_order[2] = {true, true};
    for (size_t row = 0; row < rows->count; row++) {
        double cell[3];
        if (read_whole_numbers(rows_text(rows, row), cell, 3) == 3 && cell[2] <= 1) {
            for (size_t axis = 0; axis < 2; axis++) {
                in_order[axis] &= cell[axis] > last[axis] ||
                                  (cell[axis] == last[axis] && cell[!axis] > last[!axis]);
            }
            memcpy(last, cell, sizeof last);
            count++;
        } else if (count > 0 || row >= MOST_FIRST_LINES) {
            return false;
        }
    }
    return count >= LEAST_CELLS && (in_order[0] || in_order[1]);
}

// A reading that fails on the way to one that works must leave no error behind.
bool read_grid(MapBuilder *builder, const Rows *rows, Error *error) {
    Error cause;
    const bool good = read_with_or_without_size(builder, rows, &cause);
    if ((!good || builder->unknown_count > 0) && lists_blocked_cells(rows)) {
        builder->line = rows_line(rows, 0);
        return FAIL_IN_MAP(builder, error,
                           "this seems to be a list of cells, with x, y and whether it is blocked "
                           "on each line; a map has a line for each row, as in 0,0,1");
    }
    if (!good) {
        *error = cause;
    }
    return good;
}
