// The files that `solve --trace` writes.
#ifndef PATHRACE_REPORT_EXPORT_TRACE_FILES_H
#define PATHRACE_REPORT_EXPORT_TRACE_FILES_H

#include "probe/solution.h"

// The solution has an answer from each of the runner's solvers.
typedef bool TraceWriter(const char *path, CaseRunner *runner, const Solution *solution,
                         Error *error);

TraceWriter save_trace_rows, save_trace_page;

#endif
