// Which of a run's worst cases a summary shows.
#ifndef PATHRACE_REPORT_TEXT_SNAPSHOT_CHOICE_H
#define PATHRACE_REPORT_TEXT_SNAPSHOT_CHOICE_H

#include "analysis/report.h"

typedef struct {
    const CaseSnapshot **items; // the caller frees the array
    size_t count;
} Showing;

// Of the failures, or of the others: every solver's first, and then seconds and thirds up to
// `most`.
Showing choose_snapshots(const WorstCases *worst, bool failed, size_t most);
// "FILE:LINE: ID: RULE on BOARD: SOLVER: VERDICT", not escaped.
void put_snapshot_title(Text *text, const cJSON *snapshot);
// A sentence on the failures beyond the first `shown` of those. False if there are none.
bool put_unshown_failures(Text *text, const Report *report, const Showing *showing, size_t shown);

#endif
