// The table of one benchmark set under one rule, shared by the terminal, Markdown, HTML and LaTeX.
#ifndef PATHRACE_REPORT_SPEED_TABLE_H
#define PATHRACE_REPORT_SPEED_TABLE_H

#include "report/report.h"
#include "support/console.h"

enum {
    SPEED_MEAN,
    SPEED_MEDIAN,
    SPEED_P95,
    SPEED_RATIO,
    SPEED_INTERVAL,
    SPEED_PREPARATION,
    SPEED_MEMORY,
    SPEED_PAYS_OFF,
    SPEED_COLUMNS
};

extern const char *const speed_titles[SPEED_COLUMNS];
extern const char speed_key[];

typedef struct {
    const Statistic *statistic;
    char *label; // the solver, and what qualifies its figures
    Figure figures[SPEED_COLUMNS];
} SpeedRow;

typedef struct {
    char *title; // like the labels, not escaped
    SpeedRow *rows;
    size_t count;
} SpeedTable;

// Calls `put` with each of the first `most` tables, and tells whether those were all.
bool put_speed_tables(Text *text, const Report *report, size_t most,
                      void (*put)(Text *text, const SpeedTable *table));
// Whether they say enough beyond the other tables to be worth a place in a short summary.
bool speed_tables_are_wanted(const Report *report);

#endif
