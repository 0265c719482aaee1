// Lists of rows, as JSON, Python and NumPy print them, and as programs declare them.
#include "maps/text/readers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"
#define NAME "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_."

// Of C; 0 unless the text starts with a whole one.
static size_t block_comment_length(const char *text) {
    const char *end = strncmp(text, "/*", 2) == 0 ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - text) : 0;
}

static const char *after_preamble(const char *text) {
    static const char *const line_starts[] = {"// ", "#define ", "#include ", "#pragma "};
    for (bool moved = true; moved;) {
        const char *before = text;
        text += strspn(text, SPACES);
        text += block_comment_length(text);
        for (size_t i = 0; i < COUNT_OF(line_starts); i++) {
            const bool starts = strncmp(text, line_starts[i], strlen(line_starts[i])) == 0;
            text += starts ? strcspn(text, "\r\n") : 0;
        }
        moved = text > before;
    }
    return text + (strncmp(text, "export default ", 15) == 0 ? 15 : 0);
}

// Past what may stand before the list: `maze = np.array(`, or `int[][] maze = new int[][]`.
static const char *after_opening(const char *text) {
    text = after_preamble(text);
    const char *equals = text + strspn(text, SPACES NAME "[],:<>*");
    text = *equals == '=' && strchr(NAME, *text) ? equals + 1 : text;
    text += strspn(text, SPACES);
    if (strncmp(text, "new ", 4) == 0) {
        text += strspn(text, SPACES NAME "[],");
    }
    const char *call = text + strspn(text, NAME);
    return *call == '(' && call > text ? call + 1 + strspn(call + 1, SPACES) : text;
}

bool starts_nested_list(const char *text, const Legend *legend) {
    const char first = *after_opening(text);
    return first && strchr("[({", first) && !legend_names_character(legend, first);
}

typedef struct {
    MapBuilder *builder;
    const char *next;
    Rows rows;
    bool strings_are_rows;
    bool lines_are_rows;
    int64_t first_line;
    int64_t line_of_item;
    int32_t depth;
    int32_t depth_of_cells; // 0 until one is met
    bool row_has_cells;
} ListReader;

// Of the comment or the one separator with which the text starts; 0 for neither.
static size_t spacing_length(const char *text) {
    if (*text == '#' || strncmp(text, "//", 2) == 0) {
        return strcspn(text, "\r\n");
    }
    return *text && strchr(SPACES ",", *text) ? 1 : block_comment_length(text);
}

static void skip_spacing(ListReader *reader) {
    for (size_t length = 0; (length = spacing_length(reader->next)) > 0;) {
        for (; length > 0; length--, reader->next++) {
            reader->builder->line +=
                *reader->next == '\n' || (*reader->next == '\r' && reader->next[1] != '\n');
        }
    }
}

static bool append(ListReader *reader, const char *text, size_t length, Error *error) {
    return rows_append(&reader->rows, reader->builder, (Span){text, length}, error);
}

// JSON's \uXXXX, for a character that needs one of them.
static bool append_code(ListReader *reader, Error *error) {
    char digits[5] = {0};
    const bool whole = strspn(reader->next, "0123456789abcdefABCDEF") >= 4;
    memcpy(digits, reader->next, whole ? 4 : 0);
    const uint32_t code = (uint32_t)strtoul(digits, NULL, 16);
    if (code < ' ' || (code >= 0xd800 && code <= 0xdfff)) {
        return FAIL_IN_MAP(reader->builder, error, "\\u%s is no cell; save the character itself",
                           digits);
    }
    reader->next += 4;
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : 3;
    const uint32_t marks[] = {0, 0xc0, 0xe0};
    const uint8_t bytes[] = {(uint8_t)(marks[length - 1] | code >> 6 * (length - 1)),
                             (uint8_t)(0x80 | (code >> (length == 3 ? 6 : 0) & 0x3f)),
                             (uint8_t)(0x80 | (code & 0x3f))};
    return append(reader, (const char *)bytes, length, error);
}

static bool read_string(ListReader *reader, Error *error) {
    const char quote = *reader->next++;
    bool good = true;
    while (good && *reader->next != quote) {
        const bool escaped = *reader->next == '\\';
        const char *text = reader->next + escaped;
        const size_t length = utf8_length(text);
        if (!*text || strchr("\t\r\n", *text) || length == 0) {
            return FAIL_IN_MAP(reader->builder, error, "a string is not closed, or is not UTF-8");
        }
        reader->next = text + length;
        if (escaped && *text == 'u') {
            good = append_code(reader, error);
        } else if (!escaped || *text != 'n') {
            good = append(reader, text, length, error);
        }
    }
    reader->next++;
    return good;
}

static bool read_word(ListReader *reader, Error *error) {
    const char *word = reader->next;
    const size_t length = strspn(word, NAME "+-");
    reader->next += length;
    if (length == 0 || strncmp(word, "...", 3) == 0) {
        return FAIL_IN_MAP(reader->builder, error,
                           *word == ':'  ? "the list has objects, as '%.*s' shows, and not rows; "
                                           "from pandas, save it with to_json(orient='values')"
                           : length == 0 ? "the list has '%.*s' where a number or a string belongs"
                                         : "'%.*s..' stands for cells that were not printed; save "
                                           "the array with numpy.savetxt",
                           (int)GREATEST(utf8_length(word), 1),
                           (uint8_t)*word < 0x80 || utf8_length(word) ? word : "?");
    }
    const bool has_suffix =
        length > 1 && strchr("fF", word[length - 1]) && strchr("0123456789.", word[length - 2]);
    return append(reader, word, length - has_suffix, error);
}

static bool end_row_of_last_item(ListReader *reader, Error *error) {
    MapBuilder then = *reader->builder;
    then.line = reader->line_of_item;
    reader->row_has_cells = false;
    return rows_end_row(&reader->rows, &then, error);
}

static bool read_item(ListReader *reader, Error *error) {
    if (reader->lines_are_rows && reader->builder->line != reader->line_of_item &&
        !end_row_of_last_item(reader, error)) {
        return false;
    }
    reader->line_of_item = reader->builder->line;
    const bool is_string = *reader->next == '"' || *reader->next == '\'';
    if (reader->depth_of_cells == 0) {
        reader->depth_of_cells = reader->depth;
        const char *closing = strchr(reader->next, ']');
        reader->strings_are_rows =
            is_string && reader->depth == 1 && !(closing && strchr(closing, '['));
    }
    if (reader->depth != reader->depth_of_cells || reader->depth > 2 ||
        (reader->strings_are_rows && !is_string)) {
        return FAIL_IN_MAP(reader->builder, error,
                           "a map is a list of rows, each a list of cells or a string");
    }
    const bool good = (!reader->row_has_cells || append(reader, "\t", 1, error)) &&
                      (is_string ? read_string : read_word)(reader, error);
    reader->row_has_cells = !reader->strings_are_rows;
    return good &&
           (!reader->strings_are_rows || rows_end_row(&reader->rows, reader->builder, error));
}

// One list, or several that are a row each. What NumPy or a program puts after them is passed over.
static bool read_lists(ListReader *reader, Error *error) {
    bool good = true;
    for (skip_spacing(reader); good && *reader->next; skip_spacing(reader)) {
        if (strchr("[({", *reader->next)) {
            reader->depth += reader->depth <= 2;
            reader->next++;
        } else if (reader->depth == 0) {
            return strchr(");", *reader->next) || strncmp(reader->next, "dtype=", 6) == 0 ||
                   strncmp(reader->next, "shape=", 6) == 0 ||
                   FAIL_IN_MAP(reader->builder, error, "there is more after the end of the list");
        } else if (strchr("])}", *reader->next)) {
            reader->depth--;
            reader->next++;
            good = end_row_of_last_item(reader, error);
        } else {
            good = read_item(reader, error);
        }
        if (!good) {
            return false;
        }
    }
    return reader->depth == 0 || FAIL_IN_MAP(reader->builder, error, "the list is not closed");
}

static bool read_from_opening(ListReader *reader, const char *text, Error *error) {
    reader->next = after_opening(text);
    reader->builder->line = reader->first_line;
    for (; text < reader->next; text++) {
        reader->builder->line += *text == '\n';
    }
    return read_lists(reader, error);
}

bool read_nested_list(MapBuilder *builder, const char *text, Error *error) {
    ListReader reader = {.builder = builder, .first_line = GREATEST(builder->line, 1)};
    bool good = read_from_opening(&reader, text, error);
    // Only its lines show where the rows of a flat list end.
    const bool is_flat =
        good && reader.rows.count == 1 && reader.depth_of_cells == 1 && !reader.strings_are_rows;
    if (is_flat) {
        rows_free(&reader.rows);
        reader = (ListReader){
            .builder = builder, .first_line = reader.first_line, .lines_are_rows = true};
        good = read_from_opening(&reader, text, error);
    }
    good =
        good && (reader.strings_are_rows ? read_grid : read_entries)(builder, &reader.rows, error);
    if (good && is_flat) {
        map_add_note(builder->map,
                     "the list is flat, so each of its lines was read as a row: the map is %dx%d",
                     builder->width, builder->height);
    }
    rows_free(&reader.rows);
    return good;
}
