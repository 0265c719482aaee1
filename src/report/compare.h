// Two runs, or the solvers of one run, over the cases that both sides solved.
#ifndef PATHRACE_REPORT_COMPARE_H
#define PATHRACE_REPORT_COMPARE_H

#include "support/json.h"

// `solvers`, names between commas or NULL, picks what to compare. With `new_folder` NULL, the
// solvers of the old run are compared with the first named, or else the first under each rule.
// Gives {"comparisons", "changes", "notes"}, or NULL.
cJSON *compare_runs(const char *old_folder, const char *new_folder, const char *solvers,
                    Error *error);
void put_comparison(Text *text, const cJSON *comparison);

#endif
