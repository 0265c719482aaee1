// A run's results, rule by rule.
#ifndef PATHRACE_ANALYSIS_RULE_RESULTS_H
#define PATHRACE_ANALYSIS_RULE_RESULTS_H

#include "analysis/report.h"
#include <string.h>

// The solvers that answered under one rule, in one file or in all.
typedef struct {
    const char *source; // NULL for all
    const char *moves;
    int64_t cases;
    int64_t faulty_cases;
    int64_t without_path;
    bool has_failures;
    Group *groups;
    size_t count;
    const char *reference; // the run's, or else the first of them; NULL if there are none
} RuleResult;

typedef struct {
    RuleResult *items;
    size_t count;
} RuleResults;

// Those with failures come first, and then those with the most cases. The first is the main rule.
RuleResults rule_results(const Report *report, bool by_source);
void rule_results_free(RuleResults *rules);
// The solver over the rule's reference, in all files.
Ratios ratios_to_reference(const Report *report, const RuleResult *rule, const Group *group);

static inline bool result_is_any_angle(const RuleResult *rule) {
    return strncmp(rule->moves, "any-angle", strlen("any-angle")) == 0;
}

// The index of a second rule that gets a table beside the main one's, as a line cannot say how much
// too long its paths were; or 0.
static inline size_t second_table(const RuleResults *rules) {
    for (size_t i = 0; i < rules->count; i++) {
        if (result_is_any_angle(&rules->items[i])) {
            return i;
        }
    }
    return 0;
}

#endif
