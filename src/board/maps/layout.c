#include "board/maps/layout.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// So many entries that count up from 0 are a heading even where they could be cells.
enum { LEAST_SURE_COUNT = 8 };
enum { MOST_STRAY_WORDS = 10 };

#define DIGITS "0123456789"

char delimiter_of(Span row, const Separators *parting) {
    for (const char *each = "\t;,"; *each; each++) {
        if (strchr(parting->separators, *each) && memchr(row.text, *each, row.length)) {
            return *each;
        }
    }
    return '\0';
}

bool row_is_blank(Span row, const Separators *parting) {
    return strspn(row.text, parting->separators) == row.length;
}

static bool is_made_of(Span entry, const char *characters) {
    return strspn(entry.text, characters) >= entry.length;
}

static bool has_decimals(Span entry, bool alone) {
    const char *digits = entry.text + (*entry.text == '-');
    const size_t whole = strspn(digits, DIGITS);
    return whole > 0 && digits + whole < entry.text + entry.length && strchr(".,", digits[whole]) &&
           (!alone || isdigit((uint8_t)digits[whole + 1]));
}

// What the entries are like. Only `has_digits` is of those that are one character.
typedef struct {
    bool parted;   // some row has several entries
    int64_t words; // entries that are neither a number nor one character
    int64_t decimals;
    bool has_whole_numbers;
    bool has_digits; // alone
    bool has_commas;
    bool has_negatives;
    bool has_unusual; // no run of the usual cells
    bool has_named;   // a number that the legend covers
    bool has_unmeant; // a number that nothing gives a meaning
} Survey;

static void survey_entry(Survey *survey, const MapBuilder *builder, Span entry, bool alone) {
    Symbol symbol;
    if (!symbol_parse(entry.text, entry.length, &symbol)) {
        survey->words++;
    } else if (*symbol.character) {
        survey->has_unusual |= strcmp(symbol.character, NAN_NAME) == 0;
        survey->has_digits |= !isnan(symbol.number);
    } else {
        survey->has_commas |= memchr(entry.text, ',', entry.length) != NULL;
        const bool padded = entry.text[0] == '0' && isdigit((uint8_t)entry.text[1]);
        const bool decimal = has_decimals(entry, alone);
        survey->decimals += decimal;
        survey->has_whole_numbers |= !decimal;
        survey->has_negatives |= *entry.text == '-';
        survey->has_unusual |= !is_made_of(entry, "01.,E");
        survey->has_named |=
            !padded && legend_meaning(builder->legend, &symbol).sense != MEANS_NOTHING;
        survey->has_unmeant |= builder_meaning(builder, &symbol).sense == MEANS_NOTHING;
    }
}

static Survey survey_rows(const MapBuilder *builder, const Rows *rows, const Layout *layout) {
    Survey survey = {0};
    for (size_t row = layout->first_row;
         row < layout->end_row && survey.words <= survey.decimals + MOST_STRAY_WORDS; row++) {
        Span rest = rows_text(rows, row);
        Span entry;
        for (size_t count = 0; take_entry(&rest, &layout->parting, &entry); count++) {
            survey.parted |= count > 0;
            if (count > 0 || !layout->has_index) {
                survey_entry(&survey, builder, entry,
                             !survey.parted && row_is_blank(rest, &layout->parting));
            }
        }
    }
    return survey;
}

static bool is_matrix(const Survey *survey, const Legend *legend) {
    const bool all_decimals = survey->decimals > 0 && !survey->has_whole_numbers &&
                              !(survey->has_digits && (survey->has_commas || survey->has_unmeant));
    // A stray word among decimals is then refused as what it is.
    if (survey->words > 0) {
        return survey->parted && all_decimals &&
               survey->decimals > MOST_STRAY_WORDS * survey->words;
    }
    // A lone entry such as 1.1 or 0195 is a row of characters, unless that makes no sense.
    return survey->parted ? all_decimals || survey->has_unusual || survey->has_named
                          : !survey->has_unmeant &&
                                (all_decimals ||
                                 (survey->has_negatives && !legend_names_character(legend, '-')));
}

// The lines that numpy.savetxt writes for a header or a footer.
static bool is_comment(Span row) {
    return strncmp(row.text, "# ", 2) == 0 && !is_made_of(row, "#@.01SGE \t,;");
}

static void skip_comments(Layout *layout, const Rows *rows) {
    size_t first = layout->first_row;
    size_t end = layout->end_row;
    while (first < end && is_comment(rows_text(rows, first))) {
        first++;
    }
    while (first < end && is_comment(rows_text(rows, end - 1))) {
        end--;
    }
    bool numbers = first < end && (first > layout->first_row || end < layout->end_row);
    for (size_t row = first; numbers && row < end; row++) {
        numbers = is_made_of(rows_text(rows, row), DIGITS "+-.eEinfa \t,;");
    }
    layout->first_row = numbers ? first : layout->first_row;
    layout->end_row = numbers ? end : layout->end_row;
}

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
    return entry.length == 0 || (isalpha((uint8_t)*entry.text) &&
                                 (!symbol_parse(entry.text, entry.length, &symbol) ||
                                  (legend_named(builder->legend, &symbol).sense == MEANS_NOTHING &&
                                   builder->usual->sense(&symbol) == MEANS_NOTHING)));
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
    if (heading && !heading->unmeant && !decimals) {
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
static void skip_headings(Layout *layout, const MapBuilder *builder, const Rows *rows) {
    Span rest = rows_text(rows, layout->first_row);
    Separators fields = layout->parting;
    fields.delimiter = delimiter_of(rest, &fields);
    if (!fields.delimiter || layout->end_row - layout->first_row < 2) {
        return;
    }
    Span entry;
    Span corner = rest;
    const bool has_corner = take_entry(&corner, &fields, &entry) && is_corner(builder, entry);
    rest = has_corner ? corner : rest;
    Counting header = {.may_have_decimals = has_corner};
    bool names = entry.length == 0;
    while (rest.text && !row_is_blank(rest, &fields) && take_entry(&rest, &fields, &entry)) {
        count_entry(&header, builder, entry);
        names &= entry.length > 0 && isalpha((uint8_t)*entry.text);
    }
    Layout body = *layout;
    body.first_row += has_corner;
    body.has_index = has_corner;
    const Counting index = count_first_column(builder, rows, &body, &fields);
    if (has_corner) {
        skip_both_headings(layout, &header, names && header.count > 1, &index);
    } else {
        const Span last = rows_text(rows, layout->end_row - 1);
        const char *point = memchr(last.text, '.', last.length);
        skip_lone_heading(layout, &header, &index,
                          point && point > last.text && isdigit((uint8_t)point[-1]));
    }
}

static Separators parting_of(const Legend *legend, Span first) {
    Separators parting = {0};
    const bool quoted = first.text[0] == '"' && strchr(first.text + 1, '"');
    size_t count = 0;
    for (const char *each = quoted ? "\" \t;," : " \t;,"; *each; each++) {
        if (!legend_names_character(legend, *each)) {
            parting.separators[count++] = *each;
        }
    }
    return parting;
}

// Between semicolons or tabs, a comma may be a decimal point.
static bool try_decimal_commas(Layout *layout, const MapBuilder *builder, const Rows *rows) {
    const char delimiter = delimiter_of(rows_text(rows, layout->first_row), &layout->parting);
    Layout tried = *layout;
    char *comma = strchr(tried.parting.separators, ',');
    if (!comma || !delimiter || delimiter == ',') {
        return false;
    }
    *comma = '\0';
    const Survey survey = survey_rows(builder, rows, &tried);
    const bool fits = survey.parted && is_matrix(&survey, builder->legend);
    *layout = fits ? tried : *layout;
    return fits;
}

Layout layout_of(const MapBuilder *builder, const Rows *rows, size_t first_row) {
    // A spreadsheet's note of its separator.
    first_row += first_row < rows->count && rows_text(rows, first_row).length == strlen("sep=,") &&
                 strncmp(rows_text(rows, first_row).text, "sep=", strlen("sep=")) == 0;
    Layout layout = {.first_row = first_row, .end_row = rows->count};
    if (first_row == rows->count) {
        return layout;
    }
    layout.parting = parting_of(builder->legend, rows_text(rows, first_row));
    skip_comments(&layout, rows);
    skip_headings(&layout, builder, rows);
    if (try_decimal_commas(&layout, builder, rows)) {
        layout.by_entries = true;
    } else {
        const Survey survey = survey_rows(builder, rows, &layout);
        layout.by_entries = layout.has_index || is_matrix(&survey, builder->legend);
        if (!layout.by_entries && survey.words == 0 && survey.parted && survey.has_digits &&
            survey.has_whole_numbers) {
            layout.doubt =
                "entries such as 10 or 100 were read as runs of cells; if each is one cell, "
                "give it a meaning in a legend";
        }
    }
    layout_find_blanks(&layout, builder, rows);
    return layout;
}
