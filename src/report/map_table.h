// The table of one map under one rule: shares and ratios, which no long case can outweigh.
#ifndef PATHRACE_REPORT_MAP_TABLE_H
#define PATHRACE_REPORT_MAP_TABLE_H

#include "report/figure_table.h"

extern const char map_key[];

// Calls `put` for each of the `most` maps that have the most cases, and gives how many are left.
size_t put_map_tables(Text *text, const Report *report, size_t most, TableWriter *put);

#endif
