// A run as its readers see it.
#ifndef PATHRACE_ANALYSIS_REPORT_H
#define PATHRACE_ANALYSIS_REPORT_H

#include "analysis/series.h"
#include "analysis/solver_pairs.h"
#include "analysis/statistics.h"
#include "store/manifest.h"
#include "store/summary.h"
#include "store/worst_cases.h"

// Start with zeroes and a manifest.
typedef struct {
    Manifest manifest;
    Summary summary;
    SeriesSet series;
    bool has_no_plots; // so that the series, which only they read, stay empty
    Statistics statistics;
    SolverPairs pairs;
    CaseEfforts latest_case;
    BoardTable boards;
    WorstCases worst;
} Report;

// From a finished run, with its own reference unless one is named. Free it even after a failure.
bool report_load(Report *report, const char *folder, const char *reference, Error *error);
// Sets the solver that speed-ups are over, which must be one of the run's.
bool report_choose_reference(Report *report, const char *reference, Error *error);
// A RowSink's function.
void report_take(void *context, const CaseFacts *facts, const Row *rows, size_t count);
// After the last case that it takes.
void report_finish(Report *report);
void report_free(Report *report);

bool report_passed(const Report *report);
// Over all files, rules and solvers.
Totals report_totals(const Report *report);

#endif
