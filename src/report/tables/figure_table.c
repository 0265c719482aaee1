#include "report/tables/figure_table.h"

#include "app/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static char *write_label(const SolverLabel *label) {
    Text text = {0};
    text_format(&text, "%s%s%s%s", label->solver,
                label->timers & 1U << TIMED_BY_PROGRAM      ? " (its own figures)"
                : label->timers & 1U << TIMED_BY_ROUND_TRIP ? " (round trips)"
                : label->interpreted                        ? " (expression)"
                                                            : "",
                label->too_long ? " (not optimal)" : "", label->fails ? " (fails)" : "");
    if (label->answered < label->cases) {
        text_format(&text, " (%s case%s)", figure_count(label->answered).text,
                    plural(label->answered));
    }
    return text_string(&text);
}

FigureRow *table_add_row(FigureTable *table, SolverLabel label, const double *values) {
    static const Figure nothing = {"-"};
    FigureRow row = {.label = write_label(&label), .fails = label.fails};
    for (size_t column = 0; column < table->column_count; column++) {
        row.values[column] = values[column];
        row.figures[column] =
            isfinite(values[column]) ? table->columns[column].form(values[column]) : nothing;
    }
    APPEND(table->rows, table->count, row);
    return &table->rows[table->count - 1];
}

void row_set_interval(FigureRow *row, size_t column, const Ratios *ratios) {
    if (!isnan(ratios->time_low)) {
        row->values[column] = ratios->time_low;
        snprintf(row->figures[column].text, sizeof(Figure), "%.16s to %.16s",
                 figure_ratio(ratios->time_low).text, figure_ratio(ratios->time_high).text);
    }
}

size_t column_group_size(const FigureTable *table, size_t column, size_t end) {
    size_t size = 1;
    while (column + size < end &&
           strcmp(table->columns[column + size].group, table->columns[column].group) == 0) {
        size++;
    }
    return size;
}

Figure column_full_title(const Column *column) {
    Figure title;
    snprintf(title.text, sizeof title.text, "%s%s%s", column->group, *column->group ? ", " : "",
             column->title);
    return title;
}

bool table_has_remarks(const FigureTable *table) {
    bool found = false;
    for (size_t row = 0; row < table->count; row++) {
        found |= *table->rows[row].remark != '\0';
    }
    return found;
}

void figure_table_free(FigureTable *table) {
    for (size_t row = 0; row < table->count; row++) {
        free(table->rows[row].label);
    }
    free(table->rows);
    free(table->title);
}
