// Tells blanks that are cells from blanks that only part the cells.
#include "base/lines.h"
#include "maps/text/layout.h"

#include <string.h>

// A place is a field of a spreadsheet, or else a character.
typedef struct {
    size_t places;
    size_t cells;   // places that are not blank
    size_t leading; // blanks before the first cell
    size_t end;     // places up to the last cell
} Outline;

typedef struct {
    Outline first; // of the first row that has cells
    size_t widest_end;
    bool same_places;
    bool same_cells;
    bool same_leading;
    bool same_end;
    size_t least_gap; // between two cells of a row
    size_t most_gap;
    bool has_blank_row;      // as wide as the others, and between them
    size_t blank_row_places; // of the latest blank row, wherever it is
    bool has_odd_cell;       // in an odd place
    bool has_free_mark;      // a . or a 0
    bool has_longer_fields;  // than one cell
} Blanks;

static bool take_place(Span *rest, const Separators *parting, Span *place) {
    if (parting->delimiter) {
        return take_entry(rest, parting, place);
    }
    while (rest->length > 0) {
        const char *text = rest->text;
        const size_t length = GREATEST(utf8_length(text), 1);
        *rest = (Span){text + length, rest->length - length};
        if (*text == ' ' || !strchr(parting->separators, *text)) {
            *place = (Span){text, *text == ' ' ? 0 : length};
            return true;
        }
    }
    return false;
}

static Outline outline_row(Blanks *blanks, Span rest, const Layout *layout) {
    Outline outline = {0};
    Span place;
    if (layout->has_index) {
        take_place(&rest, &layout->parting, &place);
    }
    for (; take_place(&rest, &layout->parting, &place); outline.places++) {
        Symbol symbol;
        if (place.length == 0) {
            continue;
        }
        const bool one_cell = symbol_parse(place.text, place.length, &symbol);
        blanks->has_longer_fields |= !one_cell || (!layout->by_entries && !*symbol.character);
        blanks->has_free_mark |= symbol.number == 0 || symbol.character[0] == '.';
        blanks->has_odd_cell |= outline.places % 2 == 1;
        if (outline.cells++ == 0) {
            outline.leading = outline.places;
        } else {
            blanks->least_gap = LEAST(blanks->least_gap, outline.places - outline.end);
            blanks->most_gap = GREATEST(blanks->most_gap, outline.places - outline.end);
        }
        outline.end = outline.places + 1;
    }
    return outline;
}

static Blanks survey_blanks(const Rows *rows, const Layout *layout, bool stop_at_free_mark) {
    Blanks blanks = {.same_places = true,
                     .same_cells = true,
                     .same_leading = true,
                     .same_end = true,
                     .least_gap = SIZE_MAX};
    bool after_blank_row = false;
    for (size_t row = layout->first_row;
         row < layout->end_row && !(stop_at_free_mark && blanks.has_free_mark); row++) {
        const Outline outline = outline_row(&blanks, rows_text(rows, row), layout);
        if (outline.cells == 0) {
            blanks.blank_row_places = outline.places;
            after_blank_row |= blanks.first.cells > 0 && outline.places == blanks.first.places;
            continue;
        }
        blanks.first = blanks.first.cells == 0 ? outline : blanks.first;
        blanks.widest_end = GREATEST(blanks.widest_end, outline.end);
        blanks.same_places &= outline.places == blanks.first.places;
        blanks.same_cells &= outline.cells == blanks.first.cells;
        blanks.same_leading &= outline.leading == blanks.first.leading;
        blanks.same_end &= outline.end == blanks.first.end;
        blanks.has_blank_row |= after_blank_row;
    }
    return blanks;
}

// Without a legend, the grid has no other free cells, and so the blanks get the benefit of a doubt.
static bool only_part_cells(const Blanks *blanks, bool is_sheet, bool has_legend) {
    const size_t widest = is_sheet ? 0 : has_legend ? SIZE_MAX : 1;
    const bool even_gaps = blanks->least_gap >= blanks->most_gap && blanks->most_gap <= widest;
    if (!blanks->same_places && !blanks->same_end) {
        return blanks->same_cells || (even_gaps && blanks->most_gap > 0);
    }
    return blanks->same_cells && !blanks->has_blank_row &&
           (has_legend || blanks->blank_row_places != blanks->first.places) && even_gaps &&
           (blanks->same_leading || blanks->most_gap > 0);
}

void layout_find_blanks(Layout *layout, const MapBuilder *builder, const Rows *rows) {
    const bool names_space = legend_names_character(builder->legend, ' ');
    const bool is_matrix = layout->by_entries;
    Layout tried = *layout;
    tried.parting.delimiter = delimiter_of(rows_text(rows, layout->first_row), &layout->parting);
    const bool is_sheet = tried.parting.delimiter != '\0';
    const bool named =
        names_space || (is_sheet && *symbol_of_empty_field(builder->legend).character != ' ');
    if (is_sheet && names_space) {
        tried.parting.separators[strlen(tried.parting.separators)] = ' ';
    }
    if (layout->by_entries && !is_sheet) {
        return;
    }
    const Blanks blanks = survey_blanks(rows, &tried, !named && !is_sheet);
    if (is_sheet && !named && blanks.has_free_mark && !blanks.has_longer_fields &&
        (blanks.most_gap > 0 || !blanks.same_leading || (blanks.same_places && !blanks.same_end))) {
        layout->doubt = "the empty fields were passed over; if they are cells, add space=wall or "
                        "space=free to the legend";
    }
    if (blanks.has_longer_fields ||
        (!named && (blanks.has_free_mark ||
                    only_part_cells(&blanks, is_sheet, !legend_is_empty(builder->legend))))) {
        return;
    }
    *layout = tried;
    layout->by_entries = is_sheet;
    // Where every row's last cell is in one column, the blanks after it are stray trailing spaces.
    layout->width =
        blanks.first.cells == 0
            ? outline_row(&(Blanks){0}, rows_text(rows, layout->first_row), layout).places
        : blanks.same_end && (!blanks.same_places || (!named && blanks.blank_row_places == 0))
            ? blanks.first.end
            : blanks.first.places;
    if (!named && builder->legend->other.sense == MEANS_WALL) {
        layout->doubt = "the blanks were read as cells, and other=wall makes them walls; add "
                        "space=free if they are not";
    } else if (!named && is_matrix) {
        layout->doubt = "the empty fields were read as cells; if they stand for NaN, say what that "
                        "means, as in --legend nan=wall";
    } else if (!named && !is_sheet && !blanks.has_odd_cell && blanks.least_gap == 1) {
        layout->doubt = "every second column is blank, and was read as free cells; if those blanks "
                        "only part the cells, write . for a free one";
    }
}
