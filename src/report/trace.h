// Pictures of what searches expanded, and in which order.
#ifndef PATHRACE_REPORT_TRACE_H
#define PATHRACE_REPORT_TRACE_H

#include "run/case_runner.h"
#include "support/json.h"

// Solves the task again with each of the runner's entries, watching. Gives an array of pictures
// with one frame, for save_picture_sheet.
cJSON *trace_searches(CaseRunner *runner, const Task *task, const Truth *truth);

#endif
