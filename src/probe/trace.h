// One solver's search, step by step.
#ifndef PATHRACE_PROBE_TRACE_H
#define PATHRACE_PROBE_TRACE_H

#include "probe/mistake.h"
#include "probe/solution.h"
#include "run/path_comparison.h"

enum { MOST_TRACED_EXPANSIONS = 250000 };

typedef struct {
    SearchEvent *events; // up to that many expansions
    size_t count;
    int64_t expansions;   // all of them
    PathComparison paths; // with a best path only if the answer was wrong
    Mistake mistake;
} Trace;

// Searches again, with the observer. It leaves alone a solver whose search pathrace cannot see.
void trace_watch(CaseRunner *runner, size_t solver, const Task *task, const Observer *observer);
Trace trace_record(CaseRunner *runner, size_t solver, const Solution *solution);
void trace_free(Trace *trace);

#endif
