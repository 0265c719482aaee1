// The rows of one case as the ratios see them. It is worked out once, for all that tally the case.
#ifndef PATHRACE_ANALYSIS_CASE_EFFORTS_H
#define PATHRACE_ANALYSIS_CASE_EFFORTS_H

#include "analysis/pair.h"
#include "store/row.h"

// Start with zeroes, and free `efforts`.
typedef struct {
    const CaseFacts *facts;
    const Row *rows;
    Effort *efforts; // one for each row; a row that is not counted has no measures
    size_t count;
    size_t capacity;
    const Row *reference; // NULL if the case has no row of it
} CaseEfforts;

// The reference is the first row, if none is named.
void case_efforts_fill(CaseEfforts *each, const char *reference, const CaseFacts *facts,
                       const Row *rows, size_t count);

// Whether it has an answer that does not fail.
static inline bool row_is_counted(const Row *row) {
    return !row->failed && row->verdict <= VERDICT_SUBOPTIMAL;
}

static inline const Effort *effort_of_row(const CaseEfforts *each, const Row *row) {
    return &each->efforts[row - each->rows];
}

#endif
