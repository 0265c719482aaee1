// The table of one benchmark set under one rule.
#ifndef PATHRACE_REPORT_SPEED_TABLE_H
#define PATHRACE_REPORT_SPEED_TABLE_H

#include "report/figure_table.h"

extern const char speed_key[];

// Calls `put` with each of the first `most` tables, and tells whether those were all.
bool put_speed_tables(Text *text, const Report *report, size_t most, TableWriter *put);
// Whether they say enough beyond the other tables to be worth a place in a short summary.
bool speed_tables_are_wanted(const Report *report);

#endif
