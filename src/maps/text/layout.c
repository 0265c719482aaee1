#include "maps/text/layout.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { MOST_STRAY_WORDS = 10 };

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
    return strncmp(row.text, "# ", 2) == 0 && !is_made_of(row, USUAL_CHARACTERS " \t,;");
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
    layout_skip_headings(&layout, builder, rows);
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
