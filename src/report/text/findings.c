#include "report/text/sentences.h"

#include "analysis/winners.h"
#include "app/console.h"

#include <stdlib.h>

enum { MOST_RULES = 12, MOST_SOLVERS_NAMED = 4 };

static void put_fault(Text *text, const Group *group) {
    const Totals *totals = &group->totals;
    const int64_t answered = totals_answered(totals);
    const int64_t too_long = totals->verdicts[VERDICT_SUBOPTIMAL];
    const int64_t others = totals_unusable(totals);
    text_put(text, group->solver);
    if (too_long > 0) {
        text_format(text, " was too long on %s%s", figure_count(too_long).text,
                    others > 0 ? " and" : "");
    }
    if (others > 0) {
        text_format(text, " had no valid answer on %s", figure_count(others).text);
    }
    text_format(text, " of %s case%s", figure_count(answered).text, plural(answered));
    const char *before = " (";
    for (Verdict verdict = VERDICT_LIMIT; verdict < VERDICT_COUNT; verdict++) {
        if (totals->verdicts[verdict] > 0) {
            text_format(text, "%s%s %s", before, figure_count(totals->verdicts[verdict]).text,
                        verdict_names[verdict]);
            before = ", ";
        }
    }
    text_format(text, "%s%s", others > 0 ? ")" : "",
                totals->broken > 0 ? ", which breaks its promise" : "");
}

// The solver at that place among those that were not always right, where those that broke a
// promise come first. NULL past the last.
static const Group *faulty_solver(const RuleResult *rule, size_t place) {
    for (size_t i = 0; i < 2 * rule->count; i++) {
        const Group *group = &rule->groups[i < rule->count ? i : i - rule->count];
        if (!totals_are_all_right(&group->totals) &&
            (group->totals.broken > 0) == (i < rule->count) && place-- == 0) {
            return group;
        }
    }
    return NULL;
}

static size_t count_faulty(const RuleResult *rule) {
    size_t count = 0;
    for (size_t i = 0; i < rule->count; i++) {
        count += !totals_are_all_right(&rule->groups[i].totals);
    }
    return count;
}

static char *describe_faults(const RuleResult *rule) {
    const size_t faulty = count_faulty(rule);
    Text text = {0};
    if (rule->faulty_cases > 0) {
        text_format(&text,
                    "%s of the cases failed whatever the solvers did, as the cost that the file "
                    "expects is wrong or no ground truth was found",
                    figure_count(rule->faulty_cases).text);
    } else if (faulty == 0) {
        text_put(&text, rule->count == 0 ? "No solver answered"
                        : rule->without_path == rule->cases
                            ? "No case has a path, and every answer was right"
                            : "Every answer was right");
    }
    for (size_t i = 0; i < LEAST(faulty, MOST_SOLVERS_NAMED); i++) {
        text_put(&text, text.length > 0 ? "; " : "");
        put_fault(&text, faulty_solver(rule, i));
    }
    if (faulty > MOST_SOLVERS_NAMED) {
        text_format(&text, "; and %zu more were not always right", faulty - MOST_SOLVERS_NAMED);
    }
    text_char(&text, '.');
    return text_string(&text);
}

static void put_lead(Text *text, Measure measure, double lead) {
    if (is_about_one(lead) || !isfinite(lead)) {
        text_put(text, !isfinite(lead)            ? "no nodes"
                       : measure == MEASURE_NODES ? "about as many nodes"
                                                  : "about as fast");
    } else {
        text_format(text, "%s times %s", figure_ratio(lead).text,
                    measure == MEASURE_NODES ? "fewer nodes" : "as fast");
    }
}

static void put_typical_lead(Text *text, Measure measure, const Winner *winner) {
    put_lead(text, measure, winner->lead.of[measure].typical);
    text_format(text, " in the typical case%s",
                winner->within_noise ? ", which is within the noise" : "");
}

static void put_qualifiers(Text *text, const RuleResult *rule, Measure measure,
                           const Winner *winner) {
    const int64_t cases = winner->lead.of[measure].cases;
    if (LEAST(totals_answered(&winner->first->totals), totals_answered(&winner->second->totals)) <
        rule->cases) {
        text_format(text, ", on the %s case%s that both answered", figure_count(cases).text,
                    plural(cases));
    }
    if (measure == MEASURE_TIME && winner->lead.timers != 1U << TIMED_BY_PATHRACE) {
        text_put(text, winner->lead.timers & 1U << TIMED_BY_PROGRAM ? ", by a program's own figures"
                                                                    : ", by the round trip");
    }
    if (measure == MEASURE_TIME && !isnan(winner->prepare_ns)) {
        text_format(text, "; %s first takes %s to prepare a board", winner->first->solver,
                    figure_time(winner->prepare_ns).text);
    }
}

static void add_winner(Names *sentences, const Report *report, const RuleResult *rule,
                       Measure measure) {
    const Winner winner = find_winner(report, rule, measure);
    if (winner.kind == WINNER_NONE) {
        return;
    }
    const char *first = winner.first->solver;
    const char *second = winner.second->solver;
    const char *deed = measure == MEASURE_NODES ? "expanded least" : "ran fastest";
    const double total = winner.lead.of[measure].total;
    Text text = {0};
    text_put(&text, "Of those always right, ");
    if (winner.kind == WINNER_TIE) {
        text_format(&text, winner.ties > 1 ? "%s, %s and %zu more" : "%s and %s", first, second,
                    winner.ties - 1);
        text_format(&text, " %s, %s", deed,
                    measure == MEASURE_NODES ? "with about as many nodes as each other"
                                             : "within the noise of each other");
    } else if (winner.kind == WINNER_CLEAR) {
        text_format(&text, "%s %s: against %s, ", first, deed, second);
        put_typical_lead(&text, measure, &winner);
        text_put(&text, ", and ");
        put_lead(&text, measure, total);
        text_put(&text, " in total");
    } else {
        text_format(&text, "%s wins the short searches (", first);
        put_typical_lead(&text, measure, &winner);
        text_format(&text, "), and %s the long ones (", second);
        put_lead(&text, measure, 1 / total);
        text_put(&text, " in total)");
    }
    put_qualifiers(&text, rule, measure, &winner);
    text_char(&text, '.');
    names_take(sentences, text_string(&text));
}

Names rule_findings(const Report *report, const RuleResult *rule) {
    Names sentences = {0};
    names_take(&sentences, describe_faults(rule));
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        add_winner(&sentences, report, rule, measure);
    }
    if (report->pairs.overflowed) {
        names_add(&sentences, "There are too many solvers and rules to name a winner.");
    }
    return sentences;
}

// It names that many of the solvers that were not always right.
static char *describe_rule(const RuleResult *rule, const Winner *fastest, size_t named) {
    const size_t faulty = count_faulty(rule);
    Text text = {0};
    text_format(&text, "%s, %s case%s: ", rule->moves, figure_count(rule->cases).text,
                plural(rule->cases));
    if (rule->faulty_cases > 0) {
        text_format(&text, "%s failed whatever the solvers did; ",
                    figure_count(rule->faulty_cases).text);
    }
    for (size_t i = 0; i < named; i++) {
        const Group *group = faulty_solver(rule, i);
        const Totals *totals = &group->totals;
        text_format(&text, "%s%s %son %s", i > 0 ? ", " : "", group->solver, i == 0 ? "wrong " : "",
                    figure_count(totals_answered(totals) - totals_right(totals)).text);
    }
    if (named < faulty) {
        text_format(&text, named > 0 ? ", and %zu more" : "%zu not always right", faulty - named);
    }
    text_put(&text, faulty > 0 ? "" : rule->count > 0 ? "all right" : "no solver answered");
    if (fastest->kind != WINNER_NONE) {
        text_format(&text,
                    fastest->kind == WINNER_CLEAR ? "; %s fastest"
                    : fastest->kind == WINNER_TIE ? "; %s and %s fastest"
                                                  : "; %s fastest on short searches, %s on long",
                    fastest->first->solver, fastest->second->solver);
    }
    return text_string(&text);
}

Names other_rule_lines(const Report *report, const RuleResults *rules, size_t width) {
    Names lines = {0};
    for (size_t i = 1; i < LEAST(rules->count, MOST_RULES); i++) {
        const RuleResult *rule = &rules->items[i];
        if (i == second_table(rules)) {
            continue;
        }
        const Winner fastest = find_winner(report, rule, MEASURE_TIME);
        char *line = NULL;
        for (size_t named = LEAST(count_faulty(rule), MOST_SOLVERS_NAMED) + 1;
             named-- > 0 && (!line || count_characters(line) > width);) {
            free(line);
            line = describe_rule(rule, &fastest, named);
        }
        if (count_characters(line) > width) {
            free(line);
            line = describe_rule(rule, &(Winner){0}, 0);
        }
        names_take(&lines, line);
    }
    if (rules->count > MOST_RULES) {
        names_take(&lines,
                   format_string("%zu more rules are in summary.csv.", rules->count - MOST_RULES));
    }
    return lines;
}
