// Finds the header and the index with which a data frame is saved.
#include "maps/text/layout.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// So many entries that count up from 0 are a heading even where they could be cells.
enum { LEAST_SURE_COUNT = 8 };

// Entries that count up, as a data frame's header and index do.
typedef struct {
    size_t count;
    double last;
    bool may_have_decimals;
    bool broken;  // they are not 0, 1, 2 and so on
    bool falls;   // they are not even numbers that rise
    bool unmeant; // they could not be cells
} Counting;

static void count_entry(Counting *counting, const MapBuilder *builder, Span entry) {
    Symbol symbol = {0};
    counting->falls |= !is_made_of(entry, counting->may_have_decimals ? DIGITS "+-.eE" : DIGITS) ||
                       !symbol_parse(entry.text, entry.length, &symbol) || isnan(symbol.number) ||
                       (counting->count > 0 && symbol.number <= counting->last);
    counting->broken |= counting->falls || symbol.number != (double)counting->count;
    counting->last = symbol.number;
    counting->count++;
    if (!counting->broken) {
        const Meaning meaning = builder_meaning(builder, &symbol);
        counting->unmeant |= meaning.sense == MEANS_NOTHING || meaning.cost == 0;
    }
}

static bool is_heading(const Counting *counting, bool cells_have_decimals) {
    return !counting->broken && counting->count > 2 &&
           (counting->unmeant || cells_have_decimals || counting->count >= LEAST_SURE_COUNT);
}

static Counting count_first_column(const MapBuilder *builder, const Rows *rows,
                                   const Layout *layout, const Separators *fields) {
    Counting counting = {.may_have_decimals = layout->has_index};
    for (size_t row = layout->first_row; row < layout->end_row && !counting.falls; row++) {
        Span rest = rows_text(rows, row);
        Span entry;
        if (!row_is_blank(rest, fields) && take_entry(&rest, fields, &entry)) {
            count_entry(&counting, builder, entry);
        }
    }
    return counting;
}

// It is empty, or the name of the index.
static bool is_corner(const MapBuilder *builder, Span entry) {
    Symbol symbol;
    return entry.length == 0 ||
           (isalpha((uint8_t)*entry.text) && !is_made_of(entry, USUAL_CHARACTERS) &&
            (!symbol_parse(entry.text, entry.length, &symbol) ||
             (legend_named(builder->legend, &symbol).sense == MEANS_NOTHING &&
              builder->usual->sense(&symbol) == MEANS_NOTHING)));
}

// Words that differ, and are not all cells: columns may be named A to G.
static bool are_names(const MapBuilder *builder, Span rest, const Separators *fields) {
    Span entry;
    Span last = {"", 0};
    bool has_other_word = false;
    size_t count = 0;
    for (; rest.text && !row_is_blank(rest, fields) && take_entry(&rest, fields, &entry); count++) {
        if (entry.length == 0 || !isalpha((uint8_t)*entry.text) ||
            (entry.length == last.length && memcmp(entry.text, last.text, last.length) == 0)) {
            return false;
        }
        has_other_word |= is_corner(builder, entry);
        last = entry;
    }
    return has_other_word && count > 1;
}

static bool are_numbers(Span rest, const Separators *fields) {
    Span entry;
    Symbol symbol;
    bool has_number = false;
    while (take_entry(&rest, fields, &entry)) {
        if (entry.length > 0 && (!symbol_parse(entry.text, entry.length, &symbol) ||
                                 (isnan(symbol.number) && entry.length == 1))) {
            return false;
        }
        has_number |= entry.length > 0;
    }
    return has_number;
}

// With no empty corner, the first column is an index only if it counts.
static void skip_names(Layout *layout, const Counting *index) {
    layout->first_row++;
    layout->has_index = !index->broken && index->count > 2;
    layout->doubt = layout->has_index
                        ? "its first row and column were read as labels, and not as cells"
                        : "its first row was read as the columns' names, and all else as cells";
}

static void skip_both_headings(Layout *layout, const Counting *header, bool names,
                               const Counting *index) {
    const bool from_zero = !index->broken && (!header->broken || names);
    const bool rising =
        !index->falls && index->count > 1 && (names || (!header->falls && header->count > 1));
    if (from_zero || rising) {
        layout->first_row++;
        layout->has_index = true;
    }
    if (!from_zero && rising && !names) {
        layout->doubt =
            "its first row and column were read as labels, and not as cells or coordinates";
    }
}

static void skip_lone_heading(Layout *layout, const Counting *header, const Counting *index,
                              bool decimals) {
    const Counting *heading = is_heading(header, decimals)  ? header
                              : is_heading(index, decimals) ? index
                                                            : NULL;
    layout->first_row += heading == header;
    layout->has_index = heading == index;
    if (heading && (heading->count < LEAST_SURE_COUNT || (!heading->unmeant && !decimals))) {
        layout->doubt =
            "its first row or column counts up from 0, and was read as a heading; if it is "
            "cells, save the map as a nested list";
    } else if (!heading &&
               ((!header->broken && header->count > 3) || (!index->broken && index->count > 3))) {
        layout->doubt = "its first row or column counts up from 0, and was read as cells; if it is "
                        "a heading, save the map with both headings or neither";
    }
}

// DataFrame.to_csv writes a header, an index, or both with a corner.
void layout_skip_headings(Layout *layout, const MapBuilder *builder, const Rows *rows) {
    Span rest = rows_text(rows, layout->first_row);
    Separators fields = layout->parting;
    fields.delimiter = delimiter_of(rest, &fields);
    if (!fields.delimiter || layout->end_row - layout->first_row < 2) {
        return;
    }
    const bool all_names = are_names(builder, rest, &fields) &&
                           are_numbers(rows_text(rows, layout->first_row + 1), &fields);
    Span entry;
    Span corner = rest;
    const bool has_corner = take_entry(&corner, &fields, &entry) && is_corner(builder, entry);
    rest = has_corner ? corner : rest;
    Counting header = {.may_have_decimals = has_corner};
    const bool names = entry.length == 0 && are_names(builder, rest, &fields);
    while (rest.text && !row_is_blank(rest, &fields) && take_entry(&rest, &fields, &entry)) {
        count_entry(&header, builder, entry);
    }
    Layout body = *layout;
    body.first_row += has_corner || all_names;
    body.has_index = has_corner;
    const Counting index = count_first_column(builder, rows, &body, &fields);
    if (all_names) {
        skip_names(layout, &index);
    } else if (has_corner) {
        skip_both_headings(layout, &header, names, &index);
    } else {
        const Span last = rows_text(rows, layout->end_row - 1);
        const char *point = memchr(last.text, '.', last.length);
        skip_lone_heading(layout, &header, &index,
                          point && point > last.text && isdigit((uint8_t)point[-1]));
    }
}
