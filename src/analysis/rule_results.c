#include "analysis/rule_results.h"

#include "app/memory.h"

#include <stdlib.h>
#include <string.h>

static int order_rules(const void *first, const void *second) {
    const RuleResult *a = first;
    const RuleResult *b = second;
    return a->has_failures != b->has_failures ? ORDER_OF(b->has_failures, a->has_failures)
           : (a->count > 0) != (b->count > 0) ? ORDER_OF(b->count, a->count)
           : a->cases != b->cases             ? ORDER_OF(b->cases, a->cases)
           : a->source != b->source           ? strcmp(a->source, b->source)
                                              : strcmp(a->moves, b->moves);
}

RuleResults rule_results(const Report *report, bool by_source) {
    size_t count = 0;
    Group *groups = summary_regroup(&report->summary, by_source, true, &count);
    RuleResults rules = {0};
    Lookup lookup = {0};
    for (const Group *group = groups; group < groups + count; group++) {
        const Totals *totals = &group->totals;
        const size_t index = lookup_add(&lookup, key_of_names(group->source, group->moves, NULL));
        if (index >= rules.count) {
            APPEND(rules.items, rules.count,
                   (RuleResult){.source = group->source, .moves = group->moves});
        }
        RuleResult *rule = &rules.items[index];
        rule->cases = GREATEST(rule->cases, totals->cases);
        rule->faulty_cases += totals->first_in_faulty;
        rule->without_path = GREATEST(rule->without_path, totals->verdicts[VERDICT_NO_PATH]);
        rule->has_failures |= totals->failed > 0;
        if (totals_answered(totals) > 0) {
            APPEND(rule->groups, rule->count, *group);
            rule->reference = !rule->reference || group->solver == report->manifest.reference
                                  ? group->solver
                                  : rule->reference;
        }
    }
    lookup_free(&lookup);
    free(groups);
    array_sort(rules.items, rules.count, sizeof *rules.items, order_rules);
    return rules;
}

void rule_results_free(RuleResults *rules) {
    for (size_t i = 0; i < rules->count; i++) {
        free(rules->items[i].groups);
    }
    free(rules->items);
}

Ratios ratios_to_reference(const Report *report, const RuleResult *rule, const Group *group) {
    if (group->solver != rule->reference) {
        return solver_pairs_ratios(&report->pairs, rule->moves, group->solver, rule->reference);
    }
    Pair itself = {0};
    const Totals *totals = &group->totals;
    const Effort effort = effort_of(totals->counted > 0 ? totals->expanded : ABSENT,
                                    totals_whole_ns(totals), TIMED_BY_PATHRACE);
    pair_add(&itself, &effort, &effort);
    return pair_ratios(&itself, drift_within_run);
}
