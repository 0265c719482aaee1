// The one model of a table: a row of figures for each solver. The terminal, Markdown, HTML and
// LaTeX each have one writer for it.
#ifndef PATHRACE_REPORT_TABLES_FIGURE_TABLE_H
#define PATHRACE_REPORT_TABLES_FIGURE_TABLE_H

#include "analysis/pair.h"
#include "app/console.h"

enum { MOST_COLUMNS = 11 };

typedef struct {
    const char *group; // shared by neighbouring columns; "" for none
    const char *title;
    Figure (*form)(double value);
} Column;

// Wherever two solvers are compared, it is by these four.
// clang-format off
#define RATIO_COLUMNS \
    {"nodes", "typical", figure_ratio}, {"nodes", "total", figure_ratio}, \
    {"time", "typical", figure_ratio}, {"time", "total", figure_ratio}
// clang-format on
#define RATIO_VALUES(ratios) \
    (ratios).of[MEASURE_NODES].typical, (ratios).of[MEASURE_NODES].total, \
        (ratios).of[MEASURE_TIME].typical, (ratios).of[MEASURE_TIME].total
#define RATIO_KEY \
    "Ratios below 1 are better. 'typical' is a geometric mean; in 'total', long searches count " \
    "most."

// A solver's name, and what qualifies its figures.
typedef struct {
    const char *solver;
    uint32_t timers; // one bit per TimedBy
    bool interpreted;
    bool too_long;
    bool fails;
    int64_t answered; // is shown if it is under `cases`
    int64_t cases;
} SolverLabel;

typedef struct {
    char *label;
    bool fails;
    double values[MOST_COLUMNS]; // NaN where there is nothing to say
    Figure figures[MOST_COLUMNS];
    char remark[160]; // follows the figures
} FigureRow;

// Neither the title nor the labels are escaped.
typedef struct {
    const Column *columns;
    size_t column_count;
    size_t fold; // where a narrow page starts a second part; 0 for nowhere
    char *title;
    FigureRow *rows;
    size_t count;
} FigureTable;

// With a value for each column. The row is valid until the next is added.
FigureRow *table_add_row(FigureTable *table, SolverLabel label, const double *values);
// Shows the interval of the typical time in that column.
void row_set_interval(FigureRow *row, size_t column, const Ratios *ratios);
// How many columns from this one on, and before `end`, share its group.
size_t column_group_size(const FigureTable *table, size_t column, size_t end);
// "nodes, typical", for a page with one row of headings.
Figure column_full_title(const Column *column);
bool table_has_remarks(const FigureTable *table);
void figure_table_free(FigureTable *table);

#endif
