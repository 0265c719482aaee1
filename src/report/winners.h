// Which of the solvers that were always right expanded least, and which ran fastest.
#ifndef PATHRACE_REPORT_WINNERS_H
#define PATHRACE_REPORT_WINNERS_H

#include "report/report.h"

// The solvers that answered under one rule, summed over sources.
typedef struct {
    const char *moves;
    int64_t cases;
    int64_t faulty_cases;
    int64_t without_path;
    bool has_failures;
    const Group **groups;
    size_t count;
} RuleGroups;

void add_winners(Names *sentences, const Report *report, const RuleGroups *rule, bool briefly);

#endif
