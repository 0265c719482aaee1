#include "input/header.h"

#include "app/console.h"
#include "base/spelling.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

enum { MOST_LINES_ABOVE = 50 };

const char *const column_names[] = {"id",      "moves",     "width",     "height",   "map",
                                    "grid",    "start_x",   "start_y",   "goal_x",   "goal_y",
                                    "start",   "goal",      "expected",  "follows",  "legend",
                                    "changes", "start_col", "start_row", "goal_col", "goal_row"};

// Letter case, spaces, underscores, hyphens and quotes make no difference.
static bool spells(const char *text, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        name += *name == '_';
        if (tolower((uint8_t)text[i]) == *name) {
            name++;
        } else if (!strchr(" \t_-.\"\xc2\xa0", text[i])) {
            return false;
        }
    }
    return *name == '\0';
}

static Column column_named(const char *text, size_t length) {
    Column column = 0;
    while (column < COLUMN_COUNT && !spells(text, length, column_names[column])) {
        column++;
    }
    return spells(text, length, "start_column")  ? COLUMN_START_COL
           : spells(text, length, "goal_column") ? COLUMN_GOAL_COL
                                                 : column;
}

// What a line looks like when cut at one delimiter.
typedef struct {
    char delimiter;
    int32_t known;
    int32_t numbers;
    bool names_an_end;
} Glance;

static Glance glance_at(const char *line, const char *delimiters) {
    Glance best = {0};
    for (; *delimiters; delimiters++) {
        Glance glance = {.delimiter = *delimiters};
        for (const char *cell = line; *cell;) {
            const size_t length = strcspn(cell, (const char[]){*delimiters, '\0'});
            const Column column = column_named(cell, length);
            glance.known += column != COLUMN_COUNT;
            glance.numbers += isdigit((uint8_t)cell[strspn(cell, " \"")]) &&
                              strspn(cell, " \"0123456789") >= length;
            glance.names_an_end |= (column >= COLUMN_START_X && column <= COLUMN_GOAL) ||
                                   (column >= COLUMN_START_COL && column <= COLUMN_GOAL_ROW);
            cell += length + (cell[length] != '\0');
        }
        if (glance.known + glance.numbers > best.known + best.numbers) {
            best = glance;
        }
    }
    return best;
}

static bool find_line(Header *header, LineReader *lines, Error *error) {
    char delimiters[] = ",;\t";
    if (strncasecmp(lines->text, "type octile", strlen("type octile")) == 0) {
        return FAIL_AT_LINE(
            lines, error,
            "this is a map, not cases; run its .scen file, or give it to `solve --map` "
            "or `gen random --map`");
    }
    ReadResult result = READ_OK;
    for (int32_t passed = 0; result == READ_OK && passed <= MOST_LINES_ABOVE;
         result = lines_next(lines, error)) {
        const char *line = lines->text + (*lines->text == '"');
        if (strncasecmp(line, "sep=", 4) == 0 && line[4] > 0 && line[4] != '"') {
            delimiters[0] = line[4];
            delimiters[1] = '\0';
            continue;
        }
        const Glance glance = glance_at(lines->text, delimiters);
        if (glance.known >= 2 && (glance.names_an_end || glance.known >= 3) && *line != '#') {
            header->delimiter = glance.delimiter;
            return true;
        }
        if (glance.numbers >= 4) {
            break;
        }
        passed += line[strspn(line, " \t,;")] != '\0';
    }
    return result != READ_FAILED &&
           FAIL_AT_LINE(
               lines, error,
               "no header up to here that names a start and a goal; cases need one, such as "
               "width,height,start_x,start_y,goal_x,goal_y (a map goes to `solve --map`)");
}

static void warn_of_misspelling(const Header *header, const CsvReader *reader, const char *name) {
    Spelling spelling = {.typed = name};
    for (Column column = 0; column < COLUMN_START_COL; column++) {
        // Next to start_x, a lone "start" is what it seems, and so on: only absent columns count.
        if (!header_has(header, column)) {
            spelling_offer(&spelling, column_names[column]);
        }
    }
    // Ignoring these would pass a run that checks less, or other boards, than its owner thinks.
    static const struct {
        const char *part;
        Column meant;
    } lookalikes[] = {{"expect", COLUMN_EXPECTED},
                      {"answer", COLUMN_EXPECTED},
                      {"board", COLUMN_WIDTH},
                      {"size", COLUMN_WIDTH},
                      {"rule", COLUMN_MOVES}};
    for (size_t i = 0; i < COUNT_OF(lookalikes); i++) {
        if (strcasestr(name, lookalikes[i].part) && !header_has(header, lookalikes[i].meant)) {
            spelling.nearest = column_names[lookalikes[i].meant];
        }
    }
    if (spelling.nearest && strlen(name) > 2) {
        say("%s:%" PRId64 ": warning: column '%s' is ignored; did you mean '%s'?",
            reader->lines->name, reader->line, name, spelling.nearest);
    }
}

static bool require(const Header *header, Column first, Column last, const char *otherwise,
                    Error *error) {
    for (Column column = first; column <= last; column++) {
        if (!header_has(header, column)) {
            return FAIL_INPUT(error, "the header has no column %s (%s)", column_names[column],
                              otherwise);
        }
    }
    return true;
}

// Rows and columns serve only an end that the file gives in no other way.
static void place_rows_and_columns(Header *header, const CsvReader *reader) {
    for (Column end = 0; end < 2; end++) {
        const Column x = COLUMN_START_X + 2 * end;
        const Column column = COLUMN_START_COL + 2 * end;
        if (!header_has(header, x) && !header_has(header, x + 1) &&
            !header_has(header, COLUMN_START + end)) {
            header->places[x] = header->places[column];
            header->places[x + 1] = header->places[column + 1];
        } else if (header_has(header, column) || header_has(header, column + 1)) {
            say("%s:%" PRId64 ": warning: columns %s and %s are ignored, as others give that end",
                reader->lines->name, reader->line, column_names[column + 1], column_names[column]);
        }
    }
}

static bool place_columns(Header *header, CsvReader *reader, Error *error) {
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        header->places[column] = MAX_COLUMNS;
    }
    header->width = reader->count;
    for (size_t place = 0; place < reader->count; place++) {
        const Column column =
            column_named(csv_cell(reader, place), strlen(csv_cell(reader, place)));
        const bool is_unused = column >= COLUMN_START_COL && header_has(header, COLUMN_START_X);
        if (column != COLUMN_COUNT && header_has(header, column) && !is_unused) {
            return FAIL_INPUT(error, "columns %zu and %zu are both %s", header->places[column] + 1,
                              place + 1, column_names[column]);
        }
        if (column != COLUMN_COUNT) {
            header->places[column] = place;
        }
    }
    for (size_t place = 0; place < reader->count; place++) {
        const char *name = csv_cell(reader, place);
        if (column_named(name, strlen(name)) == COLUMN_COUNT) {
            warn_of_misspelling(header, reader, name);
        }
    }
    place_rows_and_columns(header, reader);
    if (header_has(header, COLUMN_START) && header_has(header, COLUMN_GOAL)) {
        return true;
    }
    return require(header, COLUMN_START_X, COLUMN_GOAL_Y, "or start and goal, as chess squares",
                   error) &&
           (header_has(header, COLUMN_MAP) || header_has(header, COLUMN_GRID) ||
            require(header, COLUMN_WIDTH, COLUMN_HEIGHT, "or map, or grid", error));
}

bool header_read(Header *header, CsvReader *reader, LineReader *lines, Error *error) {
    if (!find_line(header, lines, error)) {
        return false;
    }
    csv_reader_open(reader, lines, header->delimiter);
    if (csv_reader_parse(reader, error) &&
        (place_columns(header, reader, error) ||
         FAIL_WITHIN(error, "%s:%" PRId64 ": ", lines->name, reader->line))) {
        return true;
    }
    csv_reader_close(reader);
    return false;
}

bool header_repeats(const Header *header, CsvReader *reader) {
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = csv_cell(reader, header->places[column]);
        if (header_has(header, column) &&
            column_named(cell, strlen(cell)) != header_name_of(header, column)) {
            return false;
        }
    }
    return true;
}
