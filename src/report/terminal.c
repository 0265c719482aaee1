// A run's tables and failures on the terminal.
#include "report/columns.h"

#include "report/speed_table.h"
#include "store/ownership.h"
#include "support/escape.h"

#include <stdlib.h>

enum { MOST_TABLES = 24, WIDEST_NAME = 40, MOST_FAILURES_SHOWN = 12 };

static const int figure_widths[FIGURE_COLUMNS] = {9, 9, 10, 9, 10, 11, 10, 8};

static int count_characters(const char *string) {
    int count = 0;
    for (; *string; string++) {
        count += (*string & 0xc0) != 0x80;
    }
    return count;
}

static void put_line(Text *text, const char *name, int name_width, const char *const *cells,
                     const int *widths, size_t columns) {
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
    put_line(text, group->solver, name_width, figures, figure_widths, columns);
    text_format(text, "%s%s%s\n", *cells.remark ? "  " : "", cells.remark,
                group->totals.failed > 0 ? style(STYLE_PLAIN) : "");
}

static bool starts_table(const Group *groups, size_t index) {
    return index == 0 || groups[index].source != groups[index - 1].source ||
           groups[index].moves != groups[index - 1].moves;
}

static void put_speed_table(Text *text, const SpeedTable *table) {
    static const int speed_widths[SPEED_COLUMNS] = {10, 10, 10, 10, 16, 10, 9, 10};
    int name_width = 0;
    for (size_t i = 0; i < table->count; i++) {
        name_width =
            GREATEST(name_width, LEAST(count_characters(table->rows[i].label), WIDEST_NAME));
    }
    text_put(text, style(STYLE_BOLD));
    put_terminal(text, table->title);
    text_format(text, "%s\n", style(STYLE_PLAIN));
    put_line(text, "solver", name_width, speed_titles, speed_widths, SPEED_COLUMNS);
    for (const SpeedRow *row = table->rows; row < table->rows + table->count; row++) {
        const char *figures[SPEED_COLUMNS];
        for (size_t column = 0; column < SPEED_COLUMNS; column++) {
            figures[column] = row->figures[column].text;
        }
        text_char(text, '\n');
        put_line(text, row->label, name_width, figures, speed_widths, SPEED_COLUMNS);
    }
    text_put(text, "\n\n");
}

void put_terminal_tables(Text *text, const Report *report) {
    const Summary *summary = &report->summary;
    size_t tables = 0;
    int name_width = 0;
    for (size_t i = 0; i < summary->group_count; i++) {
        tables += starts_table(summary->groups, i);
        name_width =
            GREATEST(name_width, LEAST(count_characters(summary->groups[i].solver), WIDEST_NAME));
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
    if (speed_tables_are_wanted(report)) {
        const bool all = put_speed_tables(text, report, MOST_TABLES, put_speed_table);
        text_format(text, "%s%s\n\n", speed_key,
                    all ? "" : " The other sets are in statistics.csv.");
    }
}

// Every solver's first failure comes before any solver's second.
static size_t earlier_failures(const WorstCases *worst, size_t index) {
    size_t count = 0;
    for (size_t i = 0; i < index; i++) {
        count += worst->snapshots[i].rank.solver == worst->snapshots[index].rank.solver;
    }
    return count;
}

void put_terminal_failures(Text *text, const Report *report) {
    const WorstCases *worst = &report->worst;
    for (size_t round = 0, shown = 0; round < 3; round++) {
        for (size_t i = 0; i < worst->count && worst->snapshots[i].rank.failed; i++) {
            if (earlier_failures(worst, i) != round ||
                (shown >= MOST_FAILURES_SHOWN && round > 0)) {
                continue;
            }
            const cJSON *snapshot = worst->snapshots[i].details;
            Text title = {0};
            put_snapshot_title(&title, snapshot);
            put_terminal(text, text_string(&title));
            text_put(text, "\n  ");
            put_terminal_lines(text, json_string(snapshot, "reason"));
            text_put(text, "\n  ");
            put_terminal(text, json_string(snapshot, "command"));
            text_put(text, "\n\n");
            text_free(&title);
            shown++;
        }
    }
    Names hints = report_hints(report);
    for (size_t i = 0; i < hints.count; i++) {
        put_terminal(text, hints.items[i]);
        text_put(text, i + 1 < hints.count ? "\n" : "\n\n");
    }
    names_free(&hints);
}

static void put_changes(Text *text, const char *heading, int64_t count, const Names *sentences) {
    if (count > 0) {
        text_format(text, "%s (%s):\n", heading, figure_count(count).text);
    }
    for (size_t i = 0; i < sentences->count; i++) {
        text_put(text, "  ");
        put_terminal(text, sentences->items[i]);
        text_char(text, '\n');
    }
}

void put_terminal_baseline(Text *text, const Report *report, const char *accepting) {
    const BaselineCheck *check = &report->manifest.baseline;
    put_changes(text, "Regressions against the baseline", check->regressions, &check->worse);
    put_changes(text, "Improved or new since the baseline", check->improvements, &check->better);
    if (check->regressions + check->improvements > 0 && report->summary.failed == 0) {
        text_format(text, "To accept these changes:\n  %s\n\n", accepting);
    }
}

void put_terminal_verdict(Text *text, const Report *report) {
    text_put(text, style(report_passed(report) ? STYLE_GOOD : STYLE_BAD));
    put_verdict(text, report);
    text_format(text, ".%s\n", style(STYLE_PLAIN));
}

void put_terminal_files(Text *text, const char *folder) {
    text_put(text, "Wrote:\n");
    for (const char *const *name = run_files; *name; name++) {
        const FilePath path = path_join(folder, *name);
        if (path_exists(path.text) && !is_taken_by_user(folder, *name)) {
            text_put(text, "  ");
            put_terminal(text, path.text);
            text_put(text, is_subfolder(*name) ? "/\n" : "\n");
        }
    }
}
