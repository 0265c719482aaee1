// The tables and lists of report.html. The solver comes first, as that column stays put while the
// rest scroll.
#include "report/html/html.h"

#include "report/html/page.h"

#include <stdlib.h>

enum { TABLE_BYTES = 9000, MOST_TABLES = 30, LONGEST_NAME = 200, LIST_BYTES = 40000 };

static void put_column(Text *text, const Column *column) {
    text_format(text, "<th%s><button type=\"button\">%s%s%s</button></th>",
                column->form ? " class=\"figure\"" : "", column->group,
                *column->group ? ",<br>" : "", column->title);
}

static void put_name(Text *text, const char *opening, const char *name) {
    char *shortened = shorten(name, LONGEST_NAME);
    put_element(text, opening, shortened);
    free(shortened);
}

static void put_row(Text *text, const FigureTable *table, const FigureRow *row, bool has_remarks) {
    text_put(text, row->fails ? "<tr class=\"fail\">" : "<tr>");
    put_name(text, "td", row->label);
    for (size_t column = 0; column < table->column_count; column++) {
        text_put(text, "<td data-value=\"");
        if (isfinite(row->values[column])) {
            text_format(text, "%.6g", row->values[column]);
        }
        text_format(text, "\">%s</td>", row->figures[column].text);
    }
    text_format(text, has_remarks ? "<td>%s</td></tr>\n" : "%s</tr>\n", row->remark);
}

// The first of a section is open, and has more room.
static void put_table(Text *text, const FigureTable *table, bool is_first) {
    const size_t end = text->length + (size_t)TABLE_BYTES * (is_first ? 8 : 1);
    const bool has_remarks = table_has_remarks(table);
    text_put(text, is_first ? "<details open>" : "<details>");
    put_name(text, "summary", table->title);
    text_put(text, "<div class=\"scroll\"><table><thead><tr>");
    put_column(text, &(Column){"", "solver", NULL});
    for (size_t column = 0; column < table->column_count; column++) {
        put_column(text, &table->columns[column]);
    }
    if (has_remarks) {
        put_column(text, &(Column){"", "notes", NULL});
    }
    text_put(text, "</tr></thead><tbody>\n");
    size_t shown = 0;
    for (; shown < table->count && text->length < end; shown++) {
        put_row(text, table, &table->rows[shown], has_remarks);
    }
    text_format(text, "</tbody></table></div>%s</details>\n",
                shown < table->count ? "<p>The rest is in summary.csv and statistics.csv.</p>"
                                     : "");
}

static void put_list(Text *text, const Names *sentences) {
    const size_t end = text->length + LIST_BYTES;
    text_put(text, sentences->count > 0 ? "<ul>" : "");
    for (size_t i = 0; i < sentences->count; i++) {
        if (text->length > end) {
            text_format(text, "<li>And %zu more.</li>", sentences->count - i);
            break;
        }
        put_element(text, "li", sentences->items[i]);
    }
    text_put(text, sentences->count > 0 ? "</ul>\n" : "");
}

static void put_heading(Text *text, const char *heading) {
    put_element(text, "h2", heading);
}

static void put_note(Text *text, const char *sentences) {
    put_element(text, "p class=\"note\"", sentences);
}

const Medium html_medium = {put_heading, put_note, put_list, put_table, MOST_TABLES, LIST_BYTES};
