// Paragraphs, lists and tables on the terminal. Each escapes its text.
#ifndef PATHRACE_REPORT_TEXT_TERMINAL_H
#define PATHRACE_REPORT_TEXT_TERMINAL_H

#include "app/names.h"
#include "report/tables/figure_table.h"

enum { LINE_WIDTH = 100 };

// Wrapped, and with a line end. The lines after the first start with the margin.
void put_wrapped(Text *text, const char *margin, const char *sentence);
// Each on one line, after the prefix.
void put_terminal_list(Text *text, const char *prefix, const Names *lines);
// A TableWriter.
void put_terminal_table(Text *text, const FigureTable *table, bool is_first);

#endif
