#include "report/text/terminal.h"

#include "app/escape.h"
#include "base/compiler.h"

enum { WIDEST_NAME = 46, GAP = 2 };

void put_wrapped(Text *text, const char *margin, const char *sentence) {
    Text safe = {0};
    put_terminal(&safe, sentence);
    size_t column = 0;
    for (char *rest = text_string(&safe); rest;) {
        const char *word = strsep(&rest, " ");
        const size_t width = count_characters(word);
        if (column + 1 + width > LINE_WIDTH && column > strlen(margin)) {
            text_format(text, "\n%s", margin);
            column = strlen(margin);
        } else if (column > 0) {
            text_char(text, ' ');
            column++;
        }
        text_put(text, word);
        column += width;
    }
    text_char(text, '\n');
    text_free(&safe);
}

void put_terminal_list(Text *text, const char *prefix, const Names *lines) {
    for (size_t i = 0; i < lines->count; i++) {
        text_put(text, prefix);
        put_terminal(text, lines->items[i]);
        text_char(text, '\n');
    }
}

static int width_of(const char *string) {
    return (int)LEAST(count_characters(string), WIDEST_NAME);
}

static void put_right(Text *text, const char *cell, int width) {
    text_format(text, "%*s%s", GREATEST(width - width_of(cell), 1), "", cell);
}

// A group's title stands over its columns, from their left.
static void put_headings(Text *text, const FigureTable *table, size_t first, size_t end,
                         int name_width, const int *widths) {
    int due = name_width + GAP;
    for (size_t column = first, size = 0; column < end; column += size) {
        const char *group = table->columns[column].group;
        text_format(text, "%*s%s", *group ? GREATEST(due + GAP, 1) : 0, "", group);
        due = *group ? -GAP - width_of(group) : due;
        size = column_group_size(table, column, end);
        for (size_t i = 0; i < size; i++) {
            due += widths[column + i];
        }
    }
    text_format(text, "\n  %-*s", name_width, "solver");
    for (size_t column = first; column < end; column++) {
        put_right(text, table->columns[column].title, widths[column]);
    }
    text_char(text, '\n');
}

static void put_part(Text *text, const FigureTable *table, size_t first, size_t end) {
    int widths[MOST_COLUMNS] = {0};
    int name_width = width_of("solver");
    for (size_t column = first; column < end; column++) {
        widths[column] = GAP + width_of(table->columns[column].title);
        for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
            widths[column] = GREATEST(widths[column], GAP + width_of(row->figures[column].text));
            name_width = GREATEST(name_width, width_of(row->label));
        }
    }
    put_headings(text, table, first, end, name_width, widths);
    for (const FigureRow *row = table->rows; row < table->rows + table->count; row++) {
        text_format(text, "%s  ", row->fails ? style(STYLE_BAD) : "");
        put_terminal(text, row->label);
        text_format(text, "%*s", name_width - width_of(row->label), "");
        for (size_t column = first; column < end; column++) {
            put_right(text, row->figures[column].text, widths[column]);
        }
        text_format(text, "%s%s%s\n", *row->remark ? "  " : "", row->remark,
                    row->fails ? style(STYLE_PLAIN) : "");
    }
}

void put_terminal_table(Text *text, const FigureTable *table, bool is_first) {
    text_format(text, "%s%s", is_first ? "" : "\n", style(STYLE_BOLD));
    put_terminal(text, table->title);
    text_format(text, "%s\n", style(STYLE_PLAIN));
    if (table->fold > 0) {
        put_part(text, table, 0, table->fold);
    }
    put_part(text, table, table->fold, table->column_count);
}
