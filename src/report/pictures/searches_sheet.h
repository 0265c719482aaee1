// `solve --svg`: pictures of what searches expanded, and in which order.
#ifndef PATHRACE_REPORT_PICTURES_SEARCHES_SHEET_H
#define PATHRACE_REPORT_PICTURES_SEARCHES_SHEET_H

#include "run/case_runner.h"

// Solves the task again with each of the runner's solvers, watching.
bool save_searches_sheet(const char *path, CaseRunner *runner, const Task *task, const Truth *truth,
                         Error *error);

#endif
