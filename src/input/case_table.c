// The rows of a CSV file of cases.
#include "input/case_set.h"

#include "app/console.h"
#include "app/escape.h"
#include "board/answer.h"
#include "input/header.h"
#include "input/values.h"
#include "maps/text/map_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

typedef struct {
    CaseSet *set;
    Header header;
    CsvReader reader;
    const char *cells[COLUMN_COUNT];
    bool warned_of_moves;
    bool warned_of_legend;
    bool warned_of_changes;
    ChangeList changes;

    // The board of the row before, for a row that names none.
    bool has_board;
    bool is_broken; // its board or its rule could not be read
    bool is_changed;
    Shape shape;
    const char *default_rule;
    int32_t map;
    int32_t rule;
    Text grid; // and after its end, the legend
} CaseTable;

static bool in_column(Column column, bool good, Error *error) {
    return good || FAIL_WITHIN(error, "column %s: ", column_names[column]);
}

static bool read_size(const char *const *cells, Shape *shape, Error *error) {
    return in_column(COLUMN_WIDTH, read_side(cells[COLUMN_WIDTH], &shape->width, error), error) &&
           in_column(COLUMN_HEIGHT, read_side(cells[COLUMN_HEIGHT], &shape->height, error),
                     error) &&
           ((shape->width == 0) == (shape->height == 0) ||
            FAIL_INPUT(error, "columns width and height: both are inf, or neither"));
}

// Files older than legends may use the column for something else.
static bool read_legend(CaseTable *table, const char **text, Error *error) {
    const char *const *cells = table->cells;
    const char *unused = !strchr(cells[COLUMN_LEGEND], '=') ? "it has no CELL=MEANING"
                         : !*cells[COLUMN_MAP] && !*cells[COLUMN_GRID]
                             ? "the row has no map or grid"
                             : NULL;
    *text = unused ? "" : csv_unguard(cells[COLUMN_LEGEND]);
    if (unused && *cells[COLUMN_LEGEND] && !table->warned_of_legend) {
        table->warned_of_legend = true;
        say("%s:%" PRId64 ": warning: column legend: '%.40s' is ignored, as %s",
            table->reader.lines->name, table->reader.line, cells[COLUMN_LEGEND], unused);
    }
    if (!**text) {
        return true;
    }
    Legend legend;
    const bool good = legend_parse(*text, &legend, error);
    legend_free(&legend);
    return in_column(COLUMN_LEGEND, good, error);
}

static bool read_board(CaseTable *table, Case *each, Shape *shape, const char **default_rule,
                       Error *error) {
    const char *const *cells = table->cells;
    const bool sized = *cells[COLUMN_WIDTH] || *cells[COLUMN_HEIGHT];
    *shape = (Shape){.width = 8, .height = 8};
    *default_rule = "knight";
    if (!*cells[COLUMN_MAP] && !*cells[COLUMN_GRID]) {
        if (sized || header_has(&table->header, COLUMN_WIDTH) > (*cells[COLUMN_START] != '\0')) {
            return read_size(cells, shape, error);
        }
        return *cells[COLUMN_START] ||
               FAIL_INPUT(error, "the row has no board: give width and height, map or grid");
    }
    if (*cells[COLUMN_MAP] && *cells[COLUMN_GRID]) {
        return FAIL_INPUT(error, "columns map and grid: a row has one or the other");
    }
    if (*cells[COLUMN_MAP]) {
        each->map = case_set_map(table->set, case_set_path(table->set, cells[COLUMN_MAP]).text,
                                 each->legend);
        if (!case_set_check_map(table->set, each->map, error)) {
            return false;
        }
        const MapEntry *map = &table->set->maps[each->map];
        each->legend = "";
        *shape = map->shape;
        *default_rule = map->default_rule;
    } else {
        Map map;
        const MapOptions options = case_set_map_options(table->set, each->legend);
        if (!in_column(COLUMN_GRID, map_parse_inline(each->grid, &options, &map, error), error)) {
            return false;
        }
        *shape = map.board->shape;
        *default_rule = map.default_rule;
        board_release(map.board);
    }
    Shape stated = *shape;
    return !sized ||
           (read_size(cells, &stated, error) &&
            (shape_equal(&stated, shape) ||
             FAIL_INPUT(error, "columns width and height: they say %sx%s, but the board is %dx%d",
                        cells[COLUMN_WIDTH], cells[COLUMN_HEIGHT], shape->width, shape->height)));
}

static bool read_end(const CaseTable *table, Column x, Column square, const Shape *shape,
                     Point *point, bool *chess, Error *error) {
    const char *const *cells = table->cells;
    const int32_t origin = table->set->options.origin;
    const Column y = x + 1;
    if (!*cells[x] && !*cells[y] && header_has(&table->header, square)) {
        *chess = true;
        return in_column(square, read_square_on(cells[square], shape, point, error), error);
    }
    const Column named = header_name_of(&table->header, x);
    return in_column(named, read_coordinate(cells[x], shape->width, origin, &point->x, error),
                     error) &&
           in_column(named + 1, read_coordinate(cells[y], shape->height, origin, &point->y, error),
                     error);
}

static bool read_rule(CaseTable *table, const char *default_rule, bool inherits, Case *each,
                      Error *error) {
    if (inherits && !*table->cells[COLUMN_MOVES]) {
        each->rule = table->rule;
        return true;
    }
    const char *given = table->set->options.moves;
    const char *named = table->cells[COLUMN_MOVES];
    const char *rule = map_rule(default_rule, *named ? named : given, error);
    each->rule = rule ? case_set_rule(table->set, rule, error) : -1;
    if (each->rule >= 0 && *named && given && strcasecmp(named, given) != 0 &&
        !table->warned_of_moves) {
        table->warned_of_moves = true;
        say("%s:%" PRId64
            ": warning: the row says %s, which stands; --moves serves only rows that name no rule",
            table->reader.lines->name, each->line, named);
    }
    return in_column(COLUMN_MOVES, each->rule >= 0, error);
}

// Whether a mark before three digits could only group thousands.
static bool has_whole_costs(const CaseTable *table, const Case *each, bool keeps_changes) {
    bool whole = rule_has_whole_costs(&table->set->rules[each->rule], &table->shape) &&
                 !(keeps_changes && table->set->widest.dearest > 0);
    for (size_t i = 0; i < each->changes.count; i++) {
        whole &= each->changes.items[i].cost == 0 || each->changes.items[i].cost == 1;
    }
    return whole;
}

static bool read_expected(const CaseTable *table, Case *each, bool keeps_changes, Error *error) {
    double *expected = &each->expected;
    const char *text = table->cells[COLUMN_EXPECTED];
    if (!*text || strcasecmp(text, "none") == 0) {
        *expected = *text ? EXPECTED_NO_PATH : EXPECTED_UNKNOWN;
        return true;
    }
    const DecimalMarks marks = has_whole_costs(table, each, keeps_changes) ? MARKS_AMBIGUOUS
                               : table->header.delimiter == ';'            ? MARKS_POINT_OR_COMMA
                                                                           : MARKS_POINT;
    if (!read_number(text, marks, expected, error)) {
        error_append(error, "; give a cost, none for no path, or nothing");
        return false;
    }
    return (*expected >= 0 && *expected < 1e18) || *expected == EXPECTED_NO_PATH ||
           FAIL_INPUT(error, "'%s' is no cost; write none or -1 for no path", text);
}

// Its sums could pass for a case, so the label alone decides.
static const char *label_of_totals(CaseTable *table) {
    static const char *const labels[] = {
        "total", "totals", "total:", "sum", "subtotal", "grand total"};
    const char *first = "";
    for (size_t place = 0; !*first && place < table->reader.count; place++) {
        first = csv_cell(&table->reader, place);
    }
    for (size_t i = 0; *first > '9' && i < COUNT_OF(labels); i++) {
        if (strcasecmp(first, labels[i]) == 0) {
            return first;
        }
    }
    return NULL;
}

// A failures.csv has this column. Its ids were guarded against spreadsheets, and taken once before.
static bool is_our_own(const CaseTable *table) {
    return header_has(&table->header, COLUMN_FOLLOWS);
}

static bool check_outline(CaseTable *table, Error *error) {
    for (size_t place = table->header.width; place < table->reader.count; place++) {
        if (*csv_cell(&table->reader, place)) {
            return FAIL_INPUT(error,
                              "column %zu: '%.40s' lies beyond the header's %zu columns; a value "
                              "that holds the separator needs quotes",
                              place + 1, csv_cell(&table->reader, place), table->header.width);
        }
    }
    const char *const *cells = table->cells;
    if (!*cells[COLUMN_START] && !*cells[COLUMN_START_X] && !*cells[COLUMN_GOAL] &&
        !*cells[COLUMN_GOAL_X]) {
        return FAIL_INPUT(
            error, "the row has no start or goal; if it is a totals row or a note, delete it");
    }
    const bool has_square =
        isalpha((uint8_t)*cells[COLUMN_START]) && isalpha((uint8_t)*cells[COLUMN_GOAL]);
    const char *label = is_our_own(table) || has_square ? NULL : label_of_totals(table);
    if (label) {
        return FAIL_INPUT(
            error,
            "'%s' looks like a totals row, not a case; delete the row, or give it another id",
            label);
    }
    return strlen(table->cells[COLUMN_ID]) <= MAX_ID_BYTES ||
           FAIL_INPUT(error, "column id: longer than the limit of %d bytes", MAX_ID_BYTES);
}

// Files older than changes may use the column for something else.
static bool has_changes(CaseTable *table) {
    const char *text = table->cells[COLUMN_CHANGES];
    const bool found = *text && looks_like_changes(text);
    if (*text && !found && !table->warned_of_changes) {
        table->warned_of_changes = true;
        say("%s:%" PRId64
            ": warning: column changes: '%.40s' is ignored, as it does not start like 3,4=wall",
            table->reader.lines->name, table->reader.line, text);
    }
    return found;
}

static bool names_a_board(const CaseTable *table) {
    const char *const *cells = table->cells;
    return *cells[COLUMN_MAP] || *cells[COLUMN_GRID] || *cells[COLUMN_WIDTH] ||
           *cells[COLUMN_HEIGHT];
}

// Fails with no message after a bad row, which has had one.
static bool inherit_board(CaseTable *table, Case *each, Error *error) {
    each->map = table->map;
    each->grid = text_string(&table->grid);
    each->legend = table->grid.length > 0 ? each->grid + strlen(each->grid) + 1 : "";
    return !table->is_broken || FAIL_INPUT(error, "%s", "");
}

static bool read_own_board(CaseTable *table, Case *each, Error *error) {
    table->is_broken = !read_board(table, each, &table->shape, &table->default_rule, error);
    table->has_board = true;
    table->map = each->map;
    table->grid.length = 0;
    if (*each->grid && header_has(&table->header, COLUMN_CHANGES)) {
        text_add(&table->grid, each->grid, strlen(each->grid) + 1);
        text_put(&table->grid, each->legend);
    }
    return !table->is_broken;
}

static bool read_row(CaseTable *table, Error *error) {
    const char *const *cells = table->cells;
    Case each = {.line = table->reader.line,
                 .bucket = ABSENT,
                 .map = NO_MAP,
                 .id = is_our_own(table) ? csv_unguard(cells[COLUMN_ID]) : cells[COLUMN_ID],
                 .grid = cells[COLUMN_GRID]};
    const Shape before = table->shape;
    const Shape *shape = &table->shape;
    const bool changes = has_changes(table);
    const bool may_keep = table->has_board && (changes || table->is_changed);
    // Chess squares with no board are on a chessboard, unless a chain has begun.
    const bool may_inherit =
        table->has_board && header_has(&table->header, COLUMN_CHANGES) && !*cells[COLUMN_START];
    const bool inherits = (may_keep || may_inherit) && !names_a_board(table);
    int64_t follows = ABSENT;
    table->changes.count = 0;
    const bool good =
        check_outline(table, error) && read_legend(table, &each.legend, error) &&
        (inherits ? inherit_board : read_own_board)(table, &each, error) &&
        read_rule(table, table->default_rule, inherits, &each, error) &&
        read_end(table, COLUMN_START_X, COLUMN_START, shape, &each.start, &each.chess, error) &&
        read_end(table, COLUMN_GOAL_X, COLUMN_GOAL, shape, &each.goal, &each.chess, error) &&
        in_column(COLUMN_FOLLOWS,
                  !*cells[COLUMN_FOLLOWS] ||
                      read_whole(cells[COLUMN_FOLLOWS], 0, 1, &follows, error),
                  error) &&
        in_column(COLUMN_CHANGES,
                  !changes || read_changes(cells[COLUMN_CHANGES], shape, table->set->options.origin,
                                           table->header.delimiter == ';' ? MARKS_POINT_OR_COMMA
                                                                          : MARKS_POINT,
                                           &table->changes, error),
                  error);
    const bool keeps = may_keep && follows != 0 && shape_equal(shape, &before);
    table->is_changed = changes || keeps;
    table->is_broken |= !good && (each.rule < 0 || table->set->rule_count == 0);
    table->rule = GREATEST(each.rule, 0);
    each.follows = follows == 1 || keeps;
    each.changes = changes_in(&table->changes);
    return good && in_column(COLUMN_EXPECTED, read_expected(table, &each, keeps, error), error) &&
           case_set_add(table->set, &each, shape, error);
}

// False for a row with nothing in it.
static bool gather_cells(CaseTable *table) {
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        char *cell = csv_cell(&table->reader, table->header.places[column]);
        table->cells[column] = *cell ? trim_spaces(cell) : cell;
    }
    for (size_t place = 0; place < table->reader.count; place++) {
        if (*trim_spaces(csv_cell(&table->reader, place))) {
            return true;
        }
    }
    return false;
}

bool read_case_table(CaseSet *set, LineReader *lines, Error *error) {
    CaseTable table = {.set = set};
    if (!header_read(&table.header, &table.reader, lines, error)) {
        return false;
    }
    ReadResult result = READ_OK;
    while (result == READ_OK && (result = csv_reader_next(&table.reader, error)) == READ_OK) {
        if (gather_cells(&table) && !read_row(&table, error) &&
            !header_repeats(&table.header, &table.reader) &&
            !case_set_reject(set, table.reader.line, error)) {
            result = READ_FAILED;
        }
    }
    csv_reader_close(&table.reader);
    free(table.changes.items);
    text_free(&table.grid);
    return result == READ_END;
}
