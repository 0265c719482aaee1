#include "analysis/winners.h"

#include <math.h>

enum { LEAST_TIMED_CASES = 5 };

typedef struct {
    const Report *report;
    const RuleResult *rule;
    Measure measure;
    bool round_trips; // whether the times that race are those, or searches
} Contest;

static Ratios lead_over(const Contest *contest, const Group *group, const Group *other) {
    return solver_pairs_ratios(&contest->report->pairs, group->moves, other->solver, group->solver);
}

static bool takes_part(const Contest *contest, const Group *group) {
    const bool by_round_trip = group->totals.timers & 1U << TIMED_BY_ROUND_TRIP;
    return totals_are_all_right(&group->totals) &&
           (contest->measure == MEASURE_NODES || by_round_trip == contest->round_trips);
}

typedef struct {
    const Group *group; // NULL if no two can be compared
    const Group *nearest;
    double margin; // over that one; from 1 up, it beat them all
} Leader;

static Leader find_leader(const Contest *contest, bool in_total) {
    const Group *const end = contest->rule->groups + contest->rule->count;
    Leader best = {0};
    for (const Group *group = contest->rule->groups; group < end; group++) {
        Leader candidate = {0};
        for (const Group *other = contest->rule->groups; takes_part(contest, group) && other < end;
             other++) {
            const Ratio lead = lead_over(contest, group, other).of[contest->measure];
            const double margin = in_total ? lead.total : lead.typical;
            if (takes_part(contest, other) && !isnan(margin) &&
                (!candidate.group || margin < candidate.margin)) {
                candidate = (Leader){group, other, margin};
            }
        }
        best =
            candidate.group && (!best.group || candidate.margin > best.margin) ? candidate : best;
    }
    return best;
}

// Whichever of two equal solvers runs second gains a little, and without repeats more.
static bool is_within_noise(const Contest *contest, const Ratios *lead) {
    const double bias = contest->report->manifest.settings.repeat > 1 ? 1.02 : 1.08;
    return contest->measure == MEASURE_TIME &&
           (lead->of[MEASURE_TIME].cases < LEAST_TIMED_CASES ||
            (lead->time_low <= bias && lead->time_high >= 1 / bias));
}

static bool is_tie(const Contest *contest, const Ratios *lead) {
    const Ratio *ratio = &lead->of[contest->measure];
    return is_about_one(ratio->total) &&
           (contest->measure == MEASURE_TIME ? is_within_noise(contest, lead)
                                             : is_about_one(ratio->typical));
}

static double mean_preparation(const Statistics *statistics, const Group *group) {
    Spread all = {0};
    for (const Statistic *each = statistics->items; each < statistics->items + statistics->count;
         each++) {
        if (each->scope == SCOPE_SET && each->moves == group->moves &&
            each->solver == group->solver) {
            all.sum += each->prepare_times.sum;
            all.count += each->prepare_times.count;
        }
    }
    return spread_mean(&all);
}

Winner find_winner(const Report *report, const RuleResult *rule, Measure measure) {
    Contest contest = {report, rule, measure, false};
    if (report->pairs.overflowed) {
        return (Winner){0};
    }
    contest.round_trips = !find_leader(&contest, false).group;
    const Leader typical = find_leader(&contest, false);
    const Leader total = find_leader(&contest, true);
    if (!typical.group || !total.group || fmin(typical.margin, total.margin) < 1) {
        return (Winner){0};
    }
    const bool agree = typical.group == total.group;
    Winner winner = {.first = typical.group,
                     .second = agree ? typical.nearest : total.group,
                     .prepare_ns = mean_preparation(&report->statistics, typical.group)};
    winner.lead = lead_over(&contest, winner.first, winner.second);
    winner.within_noise = is_within_noise(&contest, &winner.lead);
    winner.kind = is_tie(&contest, &winner.lead) ? WINNER_TIE : agree ? WINNER_CLEAR : WINNER_SPLIT;
    for (const Group *other = rule->groups; other < rule->groups + rule->count; other++) {
        const Ratios lead = lead_over(&contest, winner.first, other);
        winner.ties += takes_part(&contest, other) && is_tie(&contest, &lead);
    }
    const Winner nobody = {0};
    return isnan(winner.lead.of[measure].typical) ? nobody : winner;
}
