// The tables of report.html. The solver comes first, as that column stays put while the rest
// scroll.
#include "report/html_parts.h"

#include "report/columns.h"
#include "report/map_table.h"
#include "report/page.h"
#include "report/speed_table.h"

#include <math.h>
#include <stdlib.h>

enum {
    TOTALS_BYTES = 200000,
    TABLE_BYTES = 9000,
    MOST_MAPS = 30,
    MOST_SETS = 12,
    LONGEST_NAME = 200
};

static void put_heading(Text *text, const char *title, bool of_figures) {
    text_format(text, "<th%s><button type=\"button\">%s</button></th>",
                of_figures ? " class=\"figure\"" : "", title);
}

static void put_name(Text *text, const char *opening, const char *name) {
    char *shortened = shorten(name, LONGEST_NAME);
    put_element(text, opening, shortened);
    free(shortened);
}

static void put_figure(Text *text, double value, const Figure *figure) {
    text_format(text, "<td data-value=\"%.6g\">%s</td>", isnan(value) ? 0 : value, figure->text);
}

static void put_group(Text *text, const Report *report, const Group *group) {
    const Cells cells = group_cells(report, group);
    text_put(text, group->totals.failed > 0 ? "<tr class=\"fail\">" : "<tr>");
    put_name(text, "td", group->solver);
    if (group->source) {
        put_name(text, "td", group->source);
    }
    put_name(text, "td", group->moves);
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        put_figure(text, cells.values[column], &cells.figures[column]);
    }
    text_format(text, "<td>%s</td></tr>\n", cells.remark);
}

// Rows with failures come first.
static void put_totals(Text *text, const Report *report, bool by_source) {
    size_t count = 0;
    Group *groups = summary_regroup(&report->summary, by_source, true, &count);
    const size_t end = text->length + TOTALS_BYTES;
    text_format(text, "<details><summary>%s</summary><div class=\"scroll\"><table><thead><tr>",
                by_source ? "By file" : "By rule, over all files");
    put_heading(text, "solver", false);
    if (by_source) {
        put_heading(text, "source", false);
    }
    put_heading(text, "rule", false);
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        put_heading(text, column_titles[column], true);
    }
    put_heading(text, "notes", false);
    text_put(text, "</tr></thead><tbody>\n");
    for (size_t i = 0; i < 2 * count && text->length < end; i++) {
        const Group *group = &groups[i % count];
        if (group_is_shown(group) && (group->totals.failed > 0) == (i < count)) {
            put_group(text, report, group);
        }
    }
    text_format(text, "</tbody></table></div>%s</details>\n",
                text->length < end ? "" : "<p>The rest is in summary.csv.</p>");
    free(groups);
}

// The first of a kind, which follows a heading, is open and has more room.
static void put_figure_table(Text *text, const FigureTable *table) {
    const bool is_first = text->data[text->length - 1] != '\n';
    const size_t end = text->length + (size_t)TABLE_BYTES * (is_first ? 8 : 1);
    text_put(text, is_first ? "<details open>" : "<details>");
    put_name(text, "summary", table->title);
    text_put(text, "<div class=\"scroll\"><table><thead><tr>");
    put_heading(text, "solver", false);
    for (size_t column = 0; column < table->column_count; column++) {
        put_heading(text, table->columns[column].title, true);
    }
    text_put(text, "</tr></thead><tbody>\n");
    const FigureRow *row = table->rows;
    for (; row < table->rows + table->count && text->length < end; row++) {
        text_put(text, row->failed ? "<tr class=\"fail\">" : "<tr>");
        put_name(text, "td", row->label);
        for (size_t column = 0; column < table->column_count; column++) {
            put_figure(text, row->values[column], &row->figures[column]);
        }
        text_put(text, "</tr>\n");
    }
    text_format(text, "</tbody></table></div>%s</details>\n",
                row < table->rows + table->count ? "<p>The rest is in statistics.csv.</p>" : "");
}

void put_html_tables(Text *text, const Report *report) {
    text_put(text, "<h2>Map by map</h2>");
    const size_t left = put_map_tables(text, report, MOST_MAPS, put_figure_table);
    if (left > 0) {
        text_format(text, "<p>%s more, with fewer cases, are in statistics.csv.</p>",
                    figure_count((int64_t)left).text);
    }
    text_format(text, "<p class=\"note\">%s Click a heading to sort.</p>\n", map_key);
    text_put(text, "<h2>Counts and means</h2>\n");
    put_totals(text, report, false);
    put_totals(text, report, true);
    text_put(text, "<p class=\"note\">");
    put_column_key(text, report);
    text_put(text, " A few long cases can outweigh all the others in a mean.</p>\n");
    text_put(text, "<h2>Speed and preparation, by benchmark set</h2>");
    text_put(text, speed_tables_are_wanted(report) ? "" : "\n");
    put_speed_tables(text, report, MOST_SETS, put_figure_table);
    text_format(text, "<p class=\"note\">%s Every set, map and bucket is in statistics.csv.</p>\n",
                speed_key);
}
