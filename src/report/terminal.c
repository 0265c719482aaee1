// A run's tables and failures on the terminal.
#include "report/columns.h"

#include "support/escape.h"

#include <stdlib.h>

enum { MOST_TABLES = 24, WIDEST_NAME = 40, MOST_FAILURES_SHOWN = 12 };

static const int widths[FIGURE_COLUMNS] = {9, 9, 10, 9, 10, 11, 10, 8};

static int count_characters(const char *string) {
    int count = 0;
    for (; *string; string++) {
        count += (*string & 0xc0) != 0x80;
    }
    return count;
}

static void put_line(Text *text, const char *name, int name_width, const char *const *cells,
                     size_t columns) {
    text_put(text, "  ");
    put_terminal(text, name);
    text_format(text, "%*s", GREATEST(name_width - count_characters(name), 0), "");
    for (size_t column = 0; column < columns; column++) {
        text_format(text, " %*s%s",
                    GREATEST(widths[column] - 1 - count_characters(cells[column]), 0), "",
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
    put_line(text, group->solver, name_width, figures, columns);
    text_format(text, "%s%s%s\n", *cells.remark ? "  " : "", cells.remark,
                group->totals.failed > 0 ? style(STYLE_PLAIN) : "");
}

static bool starts_table(const Group *groups, size_t index) {
    return index == 0 || groups[index].source != groups[index - 1].source ||
           groups[index].moves != groups[index - 1].moves;
}

void put_terminal_tables(Text *text, const Report *report) {
    const Tally *tally = &report->tally;
    size_t tables = 0;
    int name_width = 0;
    for (size_t i = 0; i < tally->group_count; i++) {
        tables += starts_table(tally->groups, i);
        name_width =
            GREATEST(name_width, LEAST(count_characters(tally->groups[i].solver), WIDEST_NAME));
    }
    size_t count = 0;
    Group *groups = tally_regroup(tally, tables <= MOST_TABLES, true, &count);
    const size_t columns = tally->failed > 0 ? FIGURE_COLUMNS : FIGURE_FAILED;
    for (size_t i = 0; i < count; i++) {
        if (starts_table(groups, i)) {
            text_format(text, "%s%s", i > 0 ? "\n" : "", style(STYLE_BOLD));
            put_terminal(text, groups[i].source ? groups[i].source : "all files");
            text_format(text, ": %s, %s case%s%s\n", groups[i].moves,
                        figure_count(groups[i].totals.cases).text, plural(groups[i].totals.cases),
                        style(STYLE_PLAIN));
            put_line(text, "solver", name_width, column_titles, columns);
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
        text_put(text, "\nOnce per board, apart from those times: ");
        put_terminal(text, text_string(&preparation));
        text_char(text, '.');
    }
    text_put(text, "\n\n");
    text_free(&preparation);
}

// Every solver's first failure comes before any solver's second.
static size_t earlier_failures(const Gallery *gallery, size_t index) {
    size_t count = 0;
    for (size_t i = 0; i < index; i++) {
        count += gallery->exhibits[i].rank.solver == gallery->exhibits[index].rank.solver;
    }
    return count;
}

void put_terminal_failures(Text *text, const Report *report) {
    const Gallery *gallery = &report->gallery;
    for (size_t round = 0, shown = 0; round < 3; round++) {
        for (size_t i = 0; i < gallery->count && gallery->exhibits[i].rank.failed; i++) {
            if (earlier_failures(gallery, i) != round ||
                (shown >= MOST_FAILURES_SHOWN && round > 0)) {
                continue;
            }
            const cJSON *exhibit = gallery->exhibits[i].details;
            Text title = {0};
            put_exhibit_title(&title, exhibit);
            put_terminal(text, text_string(&title));
            text_put(text, "\n  ");
            put_terminal_lines(text, json_string(exhibit, "reason"));
            text_put(text, "\n  ");
            put_terminal(text, json_string(exhibit, "command"));
            text_put(text, "\n\n");
            text_free(&title);
            shown++;
        }
    }
}
