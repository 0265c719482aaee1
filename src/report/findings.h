// What a run found, in sentences: who was wrong, and who did best of the rest.
#ifndef PATHRACE_REPORT_FINDINGS_H
#define PATHRACE_REPORT_FINDINGS_H

#include "report/report.h"

// Neither text is escaped.
typedef struct {
    const char *heading;
    Names sentences;
    bool is_brief; // the sentences make one paragraph, and not a list
} Findings;

// Calls `put` for each of the first few rules, and once more if that leaves some out. A rule with
// failures comes first, and then the one with the most cases. Only the first is told in full.
void put_findings(Text *text, const Report *report,
                  void (*put)(Text *text, const Findings *findings));

// Answers that are too long, but break no promise.
int64_t count_tolerated(const Report *report);
// What "promise" means in the verdict, and how many answers that lets pass. The caller frees it.
char *explain_promises(const Report *report);

#endif
