// The table that people read, shared by the terminal, Markdown and HTML.
#ifndef PATHRACE_REPORT_COLUMNS_H
#define PATHRACE_REPORT_COLUMNS_H

#include "report/formats.h"
#include "support/console.h"

enum {
    FIGURE_OPTIMAL,
    FIGURE_NO_PATH,
    FIGURE_TOO_LONG,
    FIGURE_MEAN_EXCESS,
    FIGURE_WORST_EXCESS,
    FIGURE_EXPANDED,
    FIGURE_TIME,
    FIGURE_FAILED,
    FIGURE_COLUMNS
};

extern const char *const column_titles[FIGURE_COLUMNS];

typedef struct {
    Figure figures[FIGURE_COLUMNS]; // "-" where there is nothing to say
    double values[FIGURE_COLUMNS];  // for sorting
    char remark[160];               // other verdicts, and what qualifies the time
} Cells;

Cells group_cells(const Report *report, const Group *group);
// False for a solver that skipped every case, and failed none.
bool group_is_shown(const Group *group);
bool solver_is_interpreted(const Report *report, const char *solver);
// What the columns mean, and what the clock costs.
void put_column_key(Text *text, const Report *report);
// "moves 1.2 ms in all for 3 boards, up to 3 kB each; ...", or nothing.
void put_preparation(Text *text, const Report *report);
// "FILE:LINE: ID: SOLVER on RULE BOARD: VERDICT", not escaped.
void put_snapshot_title(Text *text, const cJSON *snapshot);

#endif
