// A run's tables on the terminal.
#include "report/columns.h"

#include "report/map_table.h"
#include "report/speed_table.h"
#include "support/escape.h"

#include <stdlib.h>

enum { MOST_TABLES = 24, WIDEST_NAME = 40, MOST_LINES_UNASKED = 50 };

static const int figure_widths[FIGURE_COLUMNS] = {9, 9, 10, 9, 10, 11, 10, 8};

static int width_of(const char *string) {
    return (int)LEAST(count_characters(string), WIDEST_NAME);
}

static void put_line(Text *text, const char *name, int name_width, const char *const *cells,
                     const int *widths, size_t columns) {
    text_put(text, "  ");
    put_terminal(text, name);
    text_format(text, "%*s", GREATEST(name_width - width_of(name), 0), "");
    for (size_t column = 0; column < columns; column++) {
        text_format(text, " %*s%s", GREATEST(widths[column] - 1 - width_of(cells[column]), 0), "",
                    cells[column]);
    }
}

static void put_group(Text *text, const Report *report, const Group *group, int name_width,
                      size_t columns) {
    const Cells cells = group_cells(report, group);
    const char *figures[FIGURE_COLUMNS];
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        figures[column] = cells.figures[column].text;
    }
    text_put(text, group->totals.failed > 0 ? style(STYLE_BAD) : "");
    put_line(text, group->solver, name_width, figures, figure_widths, columns);
    text_format(text, "%s%s%s\n", *cells.remark ? "  " : "", cells.remark,
                group->totals.failed > 0 ? style(STYLE_PLAIN) : "");
}

static bool starts_table(const Group *groups, size_t index) {
    return index == 0 || groups[index].source != groups[index - 1].source ||
           groups[index].moves != groups[index - 1].moves;
}

static void put_figure_table(Text *text, const FigureTable *table) {
    const char *cells[MOST_COLUMNS];
    int widths[MOST_COLUMNS];
    int name_width = width_of("solver");
    for (size_t column = 0; column < table->column_count; column++) {
        cells[column] = table->columns[column].title;
        widths[column] = 2 + width_of(cells[column]);
        for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
            widths[column] = GREATEST(widths[column], 2 + width_of(row->figures[column].text));
            name_width = GREATEST(name_width, width_of(row->label));
        }
    }
    text_put(text, style(STYLE_BOLD));
    put_terminal(text, table->title);
    text_format(text, "%s\n", style(STYLE_PLAIN));
    put_line(text, "solver", name_width, cells, widths, table->column_count);
    for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
        for (size_t column = 0; column < table->column_count; column++) {
            cells[column] = row->figures[column].text;
        }
        text_char(text, '\n');
        put_line(text, row->label, name_width, cells, widths, table->column_count);
    }
    text_put(text, "\n\n");
}

static void put_totals(Text *text, const Report *report) {
    const Summary *summary = &report->summary;
    size_t tables = 0;
    int name_width = 0;
    for (size_t i = 0; i < summary->group_count; i++) {
        tables += starts_table(summary->groups, i);
        name_width = GREATEST(name_width, width_of(summary->groups[i].solver));
    }
    size_t count = 0;
    Group *groups = summary_regroup(summary, tables <= MOST_TABLES, true, &count);
    const size_t columns = summary->failed > 0 ? FIGURE_COLUMNS : FIGURE_FAILED;
    for (size_t i = 0; i < count; i++) {
        if (starts_table(groups, i)) {
            text_format(text, "%s%s", i > 0 ? "\n" : "", style(STYLE_BOLD));
            put_terminal(text, groups[i].source ? groups[i].source : "all files");
            text_format(text, ": %s, %s case%s%s\n", groups[i].moves,
                        figure_count(groups[i].totals.cases).text, plural(groups[i].totals.cases),
                        style(STYLE_PLAIN));
            put_line(text, "solver", name_width, column_titles, figure_widths, columns);
            text_char(text, '\n');
        }
        if (group_is_shown(&groups[i])) {
            put_group(text, report, &groups[i], name_width, columns);
        }
    }
    free(groups);
    text_char(text, '\n');
    put_column_key(text, report);
    Text preparation = {0};
    put_preparation(&preparation, report);
    if (preparation.length > 0) {
        text_put(text, "\nPreparation, apart from those times: ");
        put_terminal(text, text_string(&preparation));
        text_char(text, '.');
    }
    text_put(text, "\n\n");
    text_free(&preparation);
}

static void put_speeds(Text *text, const Report *report) {
    if (speed_tables_are_wanted(report)) {
        const bool all = put_speed_tables(text, report, MOST_TABLES, put_figure_table);
        text_format(text, "%s%s\n\n", speed_key,
                    all ? "" : " The other sets are in statistics.csv.");
    }
}

// False if it is left out for its length.
static bool put_if_short(Text *text, const Report *report, bool details,
                         void (*put)(Text *text, const Report *report)) {
    const size_t before = text->length;
    size_t lines = 0;
    put(text, report);
    for (size_t i = before; i < text->length; i++) {
        lines += text->data[i] == '\n';
    }
    const bool fits = details || lines <= MOST_LINES_UNASKED;
    text->length = fits ? text->length : before;
    return fits;
}

void put_terminal_tables(Text *text, const Report *report, bool details) {
    const bool has_totals = put_if_short(text, report, details, put_totals);
    const bool has_speeds = put_if_short(text, report, details, put_speeds);
    if (details) {
        const size_t left = put_map_tables(text, report, MOST_TABLES, put_figure_table);
        text_format(text, "%s%s\n\n", map_key,
                    left > 0 ? " The other maps are in statistics.csv." : "");
    } else if (!has_totals || !has_speeds) {
        text_put(text, "The report has tables for each file and map; --details prints them.\n\n");
    }
}
