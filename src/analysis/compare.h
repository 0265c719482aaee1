// Two runs, or the solvers of one run, over the cases that both sides solved.
#ifndef PATHRACE_ANALYSIS_COMPARE_H
#define PATHRACE_ANALYSIS_COMPARE_H

#include "analysis/pair.h"
#include "store/answer_index.h"

enum { MOST_CHANGES_KEPT = 10 };

// One solver under one rule, against its counterpart.
typedef struct {
    const char *moves;
    const char *solver;
    const char *against;
    int64_t solved; // different cases
    int64_t changed;
    Pair pair;
    Ratios ratios;
} Match;

typedef struct {
    Match *matches; // the caller frees them
    size_t count;
    bool within_run;
    Record changes[MOST_CHANGES_KEPT][2]; // the counterpart's answer, and the solver's
    size_t change_count;
    size_t unmatched[2]; // answers that are only in the old run, and only in the new
    bool processors_differ;
    bool speeds_differ;
} Comparison;

// `solvers`, names between commas or NULL, picks what to compare. With `new_folder` NULL, the
// solvers of the old run are compared with the first named, or else the first under each rule.
bool compare_runs(const char *old_folder, const char *new_folder, const char *solvers,
                  Comparison *comparison, Error *error);

#endif
