#include "report/findings.h"

#include "report/winners.h"
#include "support/console.h"
#include "support/memory.h"

#include <stdlib.h>

enum { MOST_RULES = 10, MOST_SOLVERS_NAMED = 12 };

static void put_share(Text *text, int64_t part, int64_t whole) {
    text_format(text, "%s of %s case%s (%s)", figure_count(part).text, figure_count(whole).text,
                plural(whole), figure_percent((double)part / (double)whole).text);
}

static void put_other_faults(Text *text, const Totals *totals) {
    static const char *const meanings[VERDICT_COUNT] = {[VERDICT_LIMIT] = "stopped at a limit",
                                                        [VERDICT_MISSED] = "missed a path",
                                                        [VERDICT_INVALID] = "invalid",
                                                        [VERDICT_ERROR] = "ended in an error"};
    const char *before = ": ";
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (meanings[verdict] && totals->verdicts[verdict] > 0) {
            text_format(text, "%s%s %s", before, figure_count(totals->verdicts[verdict]).text,
                        meanings[verdict]);
            before = ", ";
        }
    }
}

// Where the least cost is 0, there is no share to give.
static void put_excess(Text *text, const Totals *totals) {
    const int64_t too_long = totals->verdicts[VERDICT_SUBOPTIMAL];
    if (totals->worst_excess > 0 && too_long > 1) {
        text_format(text, ", by %s on average and %s at worst",
                    figure_percent(totals->excess / (double)too_long).text,
                    figure_percent(totals->worst_excess).text);
    } else if (totals->worst_excess > 0) {
        text_format(text, ", by %s", figure_percent(totals->worst_excess).text);
    }
}

static char *describe_faults(const Group *group) {
    const Totals *totals = &group->totals;
    const int64_t too_long = totals->verdicts[VERDICT_SUBOPTIMAL];
    const int64_t others = totals_unusable(totals);
    Text text = {0};
    text_put(&text, group->solver);
    if (too_long > 0) {
        text_put(&text, " was too long on ");
        put_share(&text, too_long, totals_answered(totals));
        put_excess(&text, totals);
    }
    if (others > 0) {
        text_put(&text, too_long > 0 ? ". It had no valid answer on " : " had no valid answer on ");
        put_share(&text, others, totals_answered(totals));
        put_other_faults(&text, totals);
    }
    text_put(&text, totals->broken > 0 ? ". That breaks its promise." : ".");
    return text_string(&text);
}

static void put_faults_briefly(Text *text, const Group *group) {
    const Totals *totals = &group->totals;
    const double answered = (double)totals_answered(totals);
    text_put(text, group->solver);
    if (totals->verdicts[VERDICT_SUBOPTIMAL] > 0) {
        text_format(text, " on %s, by up to %s",
                    figure_percent((double)totals->verdicts[VERDICT_SUBOPTIMAL] / answered).text,
                    figure_percent(totals->worst_excess).text);
    }
}

static void add_remarks_on_cases(Names *sentences, const RuleGroups *rule) {
    if (rule->faulty_cases > 0) {
        names_take(
            sentences,
            format_string("%s of the cases failed whatever the solvers did: the cost that the file "
                          "expects is wrong, or no ground truth was found. Mend that first.",
                          figure_count(rule->faulty_cases).text));
    }
    if (rule->without_path == rule->cases) {
        names_add(sentences, "No case has a path.");
    }
}

// Whatever is worse than too long is told in full, even in brief findings.
static void add_faults(Findings *findings, const RuleGroups *rule) {
    Text brief = {0};
    int64_t faulty = 0;
    // Two passes, so that those who broke a promise come first.
    for (size_t i = 0; i < 2 * rule->count; i++) {
        const bool wants_broken = i < rule->count;
        const Group *group = rule->groups[wants_broken ? i : i - rule->count];
        const Totals *totals = &group->totals;
        if (totals_are_all_right(totals) || (totals->broken > 0) != wants_broken ||
            faulty++ >= MOST_SOLVERS_NAMED) {
            continue;
        }
        if (findings->is_brief && totals->broken == 0 && totals_unusable(totals) == 0) {
            text_put(&brief, brief.length == 0 ? "Too long: " : "; ");
            put_faults_briefly(&brief, group);
        } else {
            names_take(&findings->sentences, describe_faults(group));
        }
    }
    if (brief.length > 0) {
        text_char(&brief, '.');
        names_add(&findings->sentences, text_string(&brief));
    }
    text_free(&brief);
    if (faulty > MOST_SOLVERS_NAMED) {
        names_take(&findings->sentences,
                   format_string("%s more were not always right; summary.csv has them all.",
                                 figure_count(faulty - MOST_SOLVERS_NAMED).text));
    } else if (faulty == 0 && rule->faulty_cases == 0) {
        names_add(&findings->sentences, rule->count > 0
                                            ? "Every answer was right: none was too long."
                                            : "No solver answered.");
    }
}

static int order_rules(const void *first, const void *second) {
    const RuleGroups *a = first;
    const RuleGroups *b = second;
    return a->has_failures != b->has_failures ? ORDER_OF(b->has_failures, a->has_failures)
           : a->cases != b->cases             ? ORDER_OF(b->cases, a->cases)
                                              : strcmp(a->moves, b->moves);
}

static RuleGroups *split_by_rule(const Group *groups, size_t group_count, size_t *count) {
    RuleGroups *rules = allocate(group_count, sizeof *rules);
    Lookup lookup = {0};
    for (const Group *group = groups; group < groups + group_count; group++) {
        RuleGroups *rule = &rules[lookup_add(&lookup, key_of_names(NULL, group->moves, NULL))];
        rule->moves = group->moves;
        rule->cases = GREATEST(rule->cases, group->totals.cases);
        rule->faulty_cases = GREATEST(rule->faulty_cases, group->totals.faulty_cases);
        rule->without_path = GREATEST(rule->without_path, group->totals.verdicts[VERDICT_NO_PATH]);
        rule->has_failures |= group->totals.failed > 0;
        if (totals_answered(&group->totals) > 0) {
            APPEND(rule->groups, rule->count, group);
        }
    }
    *count = lookup.count;
    lookup_free(&lookup);
    array_sort(rules, *count, sizeof *rules, order_rules);
    return rules;
}

void put_findings(Text *text, const Report *report,
                  void (*put)(Text *text, const Findings *findings)) {
    size_t group_count = 0;
    size_t count = 0;
    Group *groups = summary_regroup(&report->summary, false, true, &group_count);
    RuleGroups *rules = split_by_rule(groups, group_count, &count);
    for (size_t i = 0; i < LEAST(count, MOST_RULES + 1); i++) {
        char *heading =
            i < MOST_RULES
                ? format_string("Under %s, on %s case%s", rules[i].moves,
                                figure_count(rules[i].cases).text, plural(rules[i].cases))
                : format_string("Under %zu more rule%s", count - i, plural((int64_t)(count - i)));
        Findings findings = {heading, {0}, i > 0};
        if (i < MOST_RULES) {
            add_remarks_on_cases(&findings.sentences, &rules[i]);
            add_faults(&findings, &rules[i]);
            add_winners(&findings.sentences, report, &rules[i], findings.is_brief);
        } else {
            names_add(&findings.sentences, "See summary.csv.");
        }
        put(text, &findings);
        names_free(&findings.sentences);
        free(heading);
    }
    for (size_t i = 0; i < count; i++) {
        free(rules[i].groups);
    }
    free(rules);
    free(groups);
}

int64_t count_tolerated(const Report *report) {
    int64_t count = 0;
    for (size_t i = 0; i < report->summary.group_count; i++) {
        count += report->summary.groups[i].totals.tolerated;
    }
    return count;
}

char *explain_promises(const Report *report) {
    const int64_t tolerated = count_tolerated(report);
    Text text = {0};
    if (tolerated > 0) {
        text_format(&text,
                    "%s answer%s too long without breaking a promise; --strict would fail %s. ",
                    figure_count(tolerated).text, tolerated == 1 ? " was" : "s were",
                    tolerated == 1 ? "it" : "them");
    }
    text_put(&text, "A solver's promise is what it must do to pass");
    text_put(&text,
             report->manifest.settings.strict
                 ? ". Under --strict, every solver must find a shortest path."
                 : ": find a shortest path, unless you asked less with promise=, or it is built "
                   "in and known to miss some, as A* does when h overestimates.");
    return text_string(&text);
}
