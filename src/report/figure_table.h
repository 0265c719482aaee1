// A table with a row of figures for each solver, as the terminal, Markdown, HTML and LaTeX show it.
#ifndef PATHRACE_REPORT_FIGURE_TABLE_H
#define PATHRACE_REPORT_FIGURE_TABLE_H

#include "report/report.h"
#include "support/console.h"

enum { MOST_COLUMNS = 10 };

typedef struct {
    const char *title;
    Figure (*form)(double value);
} Column;

typedef struct {
    char *label; // the solver, and what qualifies its figures
    bool failed;
    double values[MOST_COLUMNS]; // NaN where there is nothing to say
    Figure figures[MOST_COLUMNS];
} FigureRow;

// Neither the title nor the labels are escaped.
typedef struct {
    const Column *columns;
    size_t column_count;
    char *title;
    int64_t cases; // of which a solver may have skipped some
    FigureRow *rows;
    size_t count;
} FigureTable;

typedef void TableWriter(Text *text, const FigureTable *table);

// With a value for each column. The row is valid until the next is added.
FigureRow *figure_table_add(FigureTable *table, const Statistic *statistic, const double *values);
void figure_table_free(FigureTable *table);

#endif
