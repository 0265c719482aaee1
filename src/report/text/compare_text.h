// What `compare` prints.
#ifndef PATHRACE_REPORT_TEXT_COMPARE_TEXT_H
#define PATHRACE_REPORT_TEXT_COMPARE_TEXT_H

#include "analysis/compare.h"
#include "app/text.h"

void put_comparison(Text *text, const Comparison *comparison);
void put_comparison_json(Text *text, const Comparison *comparison);

#endif
