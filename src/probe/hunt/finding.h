/* The smallest failure of one sort that has been seen so far. */
#ifndef PATHRACE_PROBE_HUNT_FINDING_H
#define PATHRACE_PROBE_HUNT_FINDING_H

#include "probe/hunt/query_sequence.h"
#include "run/hints.h"

// Start with zeroes. There is none while `sequence` is empty.
typedef struct {
    Truth truth;
    QuerySequence sequence;
    Path path; // the solver's
    Path optimal_path;
    char *printed; // by the solver; may be NULL
    Verdict verdict;
    Error reason;
    bool hung;
    bool repeatable; // by a program started afresh
    Hints hints;     // those that explain every failure of the sort
} Finding;

static inline bool finding_exists(const Finding *finding) {
    return finding->sequence.count > 0;
}

// Keeps the failure that the tester has just seen, if it is the best so far.
void finding_keep(Finding *finding, Tester *tester, const QuerySequence *sequence, bool repeatable);
void finding_free(Finding *finding);

#endif
