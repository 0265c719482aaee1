#include "maps/text/rows.h"

#include <string.h>

// Leaves room for blank rows between them, and for a header.
enum { MOST_ROWS = 2 * MAX_MAP_SIDE + 100 };

typedef struct {
    size_t end; // past its zero byte
    int64_t line;
} RowPlace;

static size_t start_of(const Rows *rows, size_t row) {
    return row == 0 ? 0 : ((const RowPlace *)rows->places.data)[row - 1].end;
}

bool rows_append(Rows *rows, const MapBuilder *builder, Span span, Error *error) {
    if (rows->used + span.length > MOST_MAP_BYTES) {
        return FAIL_IN_MAP(builder, error, "the map is larger than the limit of %d bytes",
                           MOST_MAP_BYTES);
    }
    if (!buffer_reserve_unbilled(&rows->bytes, rows->used + span.length + 1)) {
        return FAIL_MEMORY(error);
    }
    memcpy((char *)rows->bytes.data + rows->used, span.text, span.length);
    rows->used += span.length;
    return true;
}

// A spreadsheet with decimal commas quotes them between commas: 1,"2,5",1 becomes 1,2.5,1.
// Returns the new length. A row that is one quoted field is left alone, as it may be two cells.
static size_t unquote_decimals(char *text, size_t length) {
    size_t kept = 0;
    for (size_t i = 0; i < length;) {
        const char *field = text + i;
        const size_t whole = *field == '"' && (kept == 0 || text[kept - 1] == ',')
                                 ? strspn(field + 1, "-0123456789")
                                 : 0;
        const size_t decimals =
            whole > 0 && field[1 + whole] == ',' ? strspn(field + 2 + whole, "0123456789") : 0;
        const size_t inner = whole + 1 + decimals;
        if (decimals > 0 && field[1 + inner] == '"' && inner + 2 < length) {
            memmove(text + kept, field + 1, inner);
            text[kept + whole] = '.';
            kept += inner;
            i += inner + 2;
        } else {
            text[kept++] = text[i++];
        }
    }
    text[kept] = '\0';
    return kept;
}

bool rows_end_row(Rows *rows, const MapBuilder *builder, Error *error) {
    const size_t start = start_of(rows, rows->count);
    if (rows->used == start) {
        return true;
    }
    char *text = (char *)rows->bytes.data + start;
    size_t length = rows->used - start;
    if (memchr(text, 0xa0, length)) {
        size_t kept = 0;
        for (size_t i = 0; i < length; i++) {
            const bool no_break = text[i] == '\xc2' && i + 1 < length && text[i + 1] == '\xa0';
            text[kept++] = (char)(no_break ? ' ' : text[i]);
            i += no_break;
        }
        length = kept;
    }
    text[length] = '\0';
    if (memchr(text, '"', length) && !legend_names_character(builder->legend, '"')) {
        length = unquote_decimals(text, length);
    }
    rows->used = start + length + 1;
    if (rows->count == MOST_ROWS) {
        return FAIL_IN_MAP(builder, error, "the map is larger than the limit of %d cells a side",
                           MAX_MAP_SIDE);
    }
    if (!buffer_reserve_unbilled(&rows->places, (rows->count + 1) * sizeof(RowPlace))) {
        return FAIL_MEMORY(error);
    }
    ((RowPlace *)rows->places.data)[rows->count++] = (RowPlace){rows->used, builder->line};
    return true;
}

Span rows_text(const Rows *rows, size_t row) {
    const size_t start = start_of(rows, row);
    return (Span){(const char *)rows->bytes.data + start, start_of(rows, row + 1) - start - 1};
}

int64_t rows_line(const Rows *rows, size_t row) {
    return ((const RowPlace *)rows->places.data)[row].line;
}

void rows_free(Rows *rows) {
    buffer_free(&rows->bytes);
    buffer_free(&rows->places);
}

bool take_entry(Span *rest, const Separators *parting, Span *entry) {
    if (!rest->text) {
        return false;
    }
    const char *end = rest->text + rest->length;
    const char *first = rest->text;
    const char *last = NULL;
    if (parting->delimiter) {
        const char *delimiter = memchr(first, parting->delimiter, rest->length);
        last = delimiter ? delimiter : end;
        *rest = delimiter ? (Span){last + 1, (size_t)(end - last - 1)} : (Span){0};
        while (first < last && strchr(parting->separators, *first)) {
            first++;
        }
        while (first < last && strchr(parting->separators, last[-1])) {
            last--;
        }
    } else {
        first += strspn(first, parting->separators);
        last = first + strcspn(first, parting->separators);
        *rest = (Span){last, (size_t)(end - last)};
    }
    *entry = (Span){first, (size_t)(last - first)};
    return parting->delimiter || first < end;
}

char delimiter_of(Span row, const Separators *parting) {
    if (parting->delimiter) {
        return parting->delimiter;
    }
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

bool is_made_of(Span entry, const char *characters) {
    return strspn(entry.text, characters) >= entry.length;
}
