// Finds the header and the index with which a data frame is saved.
#include "maps/text/layout.h"

#include "base/spelling.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// So many entries that count up from 0 are a heading even where they could be cells.
enum { LEAST_SURE_COUNT = 8, BOTH = HEADING_ROW | HEADING_COLUMN };

// What the entries of a row or a column could be. Each flag starts false, and once set stays so.
typedef struct {
    bool may_have_decimals;
    size_t count;
    Span last;
    double number;
    bool repeats;
    bool falls;      // they are not numbers that rise
    bool jumps;      // nor by one each time
    bool not_counts; // nor from 0
    bool unmeant;    // they count from 0, and could not be cells
    bool not_words;
    bool has_name; // a word that is no cell
} Labels;

// It is empty, or a word that is no cell.
static bool is_name(const MapBuilder *builder, Span entry) {
    Symbol symbol;
    return entry.length == 0 ||
           (isalpha((uint8_t)*entry.text) && !is_made_of(entry, USUAL_CHARACTERS) &&
            (!symbol_parse(entry.text, entry.length, &symbol) ||
             (legend_named(builder->legend, &symbol).sense == MEANS_NOTHING &&
              builder->usual->sense(&symbol) == MEANS_NOTHING)));
}

static void add_label(Labels *labels, const MapBuilder *builder, Span entry) {
    Symbol symbol = {0};
    const bool is_later = labels->count++ > 0;
    labels->repeats |= is_later && entry.length == labels->last.length &&
                       memcmp(entry.text, labels->last.text, entry.length) == 0;
    labels->falls |= !is_made_of(entry, labels->may_have_decimals ? DIGITS "+-.eE" : DIGITS) ||
                     !symbol_parse(entry.text, entry.length, &symbol) || isnan(symbol.number) ||
                     (is_later && symbol.number <= labels->number);
    labels->jumps |= labels->falls || (is_later && symbol.number != labels->number + 1);
    labels->not_counts |= labels->jumps || symbol.number != (double)labels->count - 1;
    labels->not_words |= entry.length == 0 || !isalpha((uint8_t)*entry.text) || labels->repeats;
    labels->has_name |= !labels->not_words && is_name(builder, entry);
    if (!labels->not_counts) {
        const Meaning meaning = builder_meaning(builder, &symbol);
        labels->unmeant |= meaning.sense == MEANS_NOTHING || meaning.cost == 0;
    }
    labels->last = entry;
    labels->number = symbol.number;
}

static Labels labels_of_row(const MapBuilder *builder, Span rest, const Separators *fields,
                            bool decimals) {
    Labels labels = {.may_have_decimals = decimals};
    for (Span entry;
         rest.text && !row_is_blank(rest, fields) && take_entry(&rest, fields, &entry);) {
        add_label(&labels, builder, entry);
    }
    return labels;
}

static Labels labels_of_column(const MapBuilder *builder, const Rows *rows, size_t first,
                               size_t end, const Separators *fields, bool decimals) {
    Labels labels = {.may_have_decimals = decimals};
    for (size_t row = first; row < end && !labels.repeats; row++) {
        Span rest = rows_text(rows, row);
        Span entry;
        if (!row_is_blank(rest, fields) && take_entry(&rest, fields, &entry)) {
            add_label(&labels, builder, entry);
        }
    }
    return labels;
}

static bool are_names(const Labels *labels) {
    return !labels->not_words && labels->has_name && labels->count > 1;
}

// How many entries it has, or 0 if they are not numbers, bar a label in front.
static size_t count_numbers(Span rest, const Separators *fields, bool has_label) {
    size_t count = 0;
    bool has_number = false;
    for (Span entry; take_entry(&rest, fields, &entry); count++) {
        Symbol symbol;
        if (entry.length > 0 && count >= has_label &&
            (!symbol_parse(entry.text, entry.length, &symbol) ||
             (isnan(symbol.number) && entry.length == 1))) {
            return 0;
        }
        has_number |= entry.length > 0;
    }
    return has_number ? count : 0;
}

static bool is_lone_heading(const Labels *labels, Span last_row) {
    const char *point = memchr(last_row.text, '.', last_row.length);
    const bool decimals = point && point > last_row.text && isdigit((uint8_t)point[-1]);
    return !labels->not_counts && labels->count > 2 &&
           (labels->unmeant || decimals || labels->count >= LEAST_SURE_COUNT);
}

static uint32_t guess_headings(Layout *layout, const MapBuilder *builder, const Rows *rows,
                               const Separators *fields) {
    const size_t first = layout->first_row;
    const Span top = rows_text(rows, first);
    const Labels whole = labels_of_row(builder, top, fields, false);
    Span rest = top;
    Span corner = {"", 0};
    const bool has_corner = take_entry(&rest, fields, &corner) && is_name(builder, corner);
    const Labels below =
        labels_of_column(builder, rows, first + 1, layout->end_row, fields, has_corner);
    const Span second = rows_text(rows, first + 1);
    // R and pandas can leave the corner out. Two numbers that do not start at 0 are a size.
    if ((are_names(&whole) || (!whole.falls && whole.count > (whole.not_counts ? 2 : 1))) &&
        !below.repeats && !(below.falls && below.not_words) &&
        count_numbers(second, fields, true) == whole.count + 1 &&
        !strchr("\t;,", top.text[top.length - 1])) {
        return BOTH;
    }
    if (fields->delimiter && are_names(&whole) && count_numbers(second, fields, false) > 0) {
        return !below.not_counts && below.count > 2 ? BOTH : HEADING_ROW;
    }
    if (fields->delimiter && has_corner) {
        const Labels header = labels_of_row(builder, rest, fields, true);
        const bool names = corner.length == 0 && are_names(&header);
        return (!below.not_counts && (!header.not_counts || names)) ||
                       (!below.falls && below.count > 1 &&
                        (names || (!header.falls && header.count > 1)))
                   ? BOTH
                   : 0;
    }
    const Labels index = labels_of_column(builder, rows, first, layout->end_row, fields, false);
    const Span last = rows_text(rows, layout->end_row - 1);
    layout->may_have_headings = (!whole.not_counts && whole.count > 1) ||
                                (!index.jumps && index.count > 2) || are_names(&whole);
    layout->looks_labelled =
        fields->delimiter && ((!whole.not_counts && whole.count > 3) ||
                              (!index.jumps && index.count > (*top.text == '"' ? 1 : 3)));
    return !fields->delimiter              ? 0
           : is_lone_heading(&whole, last) ? HEADING_ROW
           : is_lone_heading(&index, last) ? HEADING_COLUMN
                                           : 0;
}

void layout_skip_headings(Layout *layout, const MapBuilder *builder, const Rows *rows) {
    if (layout->end_row - layout->first_row > 1) {
        // With spaces, pandas starts its header with one, and leaves a missing value empty between
        // two.
        const Span top = rows_text(rows, layout->first_row);
        const Separators spaces = {" ", ' '};
        const size_t spaced =
            *top.text == ' ' && !strstr(top.text, "  ") ? count_numbers(top, &spaces, true) : 0;
        Separators fields = layout->parting;
        fields.delimiter = delimiter_of(top, &fields);
        fields =
            !fields.delimiter && spaced > 2 &&
                    spaced == count_numbers(rows_text(rows, layout->first_row + 1), &spaces, true)
                ? spaces
                : fields;
        layout->guessed_headings =
            builder->options->headings ? 0 : guess_headings(layout, builder, rows, &fields);
        layout->parting =
            fields.delimiter == ' ' && layout->guessed_headings ? spaces : layout->parting;
    }
    const char *stated = builder->options->headings;
    const uint32_t headings =
        stated ? (uint32_t)spelling_choose("headings", stated, heading_names, &(Error){0})
               : layout->guessed_headings;
    layout->first_row += headings & HEADING_ROW && layout->end_row - layout->first_row > 1;
    layout->has_index = headings & HEADING_COLUMN;
}
