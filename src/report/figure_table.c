#include "report/figure_table.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static char *label_of(const Statistic *statistic, int64_t cases) {
    const bool own = statistic->timers & 1U << TIMED_BY_PROGRAM;
    Text label = {0};
    text_format(&label, "%s%s%s%s", statistic->solver,
                own                                             ? " (its own figures)"
                : statistic->timers & 1U << TIMED_BY_ROUND_TRIP ? " (round trips)"
                                                                : "",
                statistic->any_too_long > 0 ? " (not optimal)" : "",
                statistic->failed > 0 ? " (fails)" : "");
    if (statistic->answered < cases) {
        text_format(&label, " (%s case%s)", figure_count(statistic->answered).text,
                    plural(statistic->answered));
    }
    return text_string(&label);
}

FigureRow *figure_table_add(FigureTable *table, const Statistic *statistic, const double *values) {
    static const Figure nothing = {"-"};
    FigureRow row = {.label = label_of(statistic, table->cases), .failed = statistic->failed > 0};
    for (size_t column = 0; column < table->column_count; column++) {
        row.values[column] = values[column];
        row.figures[column] =
            isnan(values[column]) ? nothing : table->columns[column].form(values[column]);
    }
    APPEND(table->rows, table->count, row);
    return &table->rows[table->count - 1];
}

void figure_table_free(FigureTable *table) {
    for (size_t row = 0; row < table->count; row++) {
        free(table->rows[row].label);
    }
    free(table->rows);
    free(table->title);
}
