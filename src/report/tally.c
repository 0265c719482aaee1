#include "report/tally.h"

#include "base/hash.h"
#include "support/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int64_t add_saturating(int64_t sum, int64_t value) {
    return value <= 0 ? sum : value > INT64_MAX - sum ? INT64_MAX : sum + value;
}

static void count_row(Totals *totals, const CaseFacts *facts, const Row *row, int64_t clock_ns) {
    const Metrics *metrics = &row->metrics;
    totals->cases++;
    totals->failed += row->failed;
    totals->verdicts[row->verdict]++;
    totals->counted += metrics->expanded != ABSENT;
    totals->expanded = add_saturating(totals->expanded, metrics->expanded);
    totals->generated = add_saturating(totals->generated, metrics->generated);
    totals->reopened = add_saturating(totals->reopened, metrics->reopened);
    if (metrics->time_ns != ABSENT) {
        totals->timed++;
        totals->time_ns = add_saturating(totals->time_ns, metrics->time_ns);
        totals->below_clock += metrics->timed_by == TIMED_BY_PATHRACE &&
                               metrics->time_ns / CLOCK_READINGS_TO_TRUST < clock_ns;
        totals->timers |= 1U << metrics->timed_by;
    }
    if (row->verdict == VERDICT_SUBOPTIMAL) {
        const double excess = fmax(row_ratio(facts, row) - 1, 0);
        totals->excess += excess;
        totals->worst_excess = fmax(totals->worst_excess, excess);
    }
}

static size_t time_bin(int64_t time_ns) {
    const uint64_t time = (uint64_t)GREATEST(time_ns, TIME_BINS_PER_DOUBLING);
    const size_t doublings = (size_t)(63 - __builtin_clzll(time / TIME_BINS_PER_DOUBLING));
    return LEAST(doublings * TIME_BINS_PER_DOUBLING + (time >> doublings) - TIME_BINS_PER_DOUBLING,
                 TIME_BINS - 1);
}

double time_bin_ns(size_t bin) {
    return ldexp((double)(TIME_BINS_PER_DOUBLING + bin % TIME_BINS_PER_DOUBLING + 1),
                 (int)(bin / TIME_BINS_PER_DOUBLING));
}

static size_t doubling_of(const Sample *sample) {
    return (size_t)(63 - __builtin_clzll((uint64_t)fmax(sample->optimal, 1)));
}

static bool is_kept(const Series *series, const Sample *sample) {
    const uint64_t thinning = series->thinning[doubling_of(sample)];
    return (hash_mix(0, (uint64_t)sample->number) & thinning) == 0 && thinning != UINT64_MAX;
}

// Halves the fullest doubling.
static void thin_out(Series *series) {
    size_t counts[COST_DOUBLINGS] = {0};
    size_t fullest = 0;
    for (size_t i = 0; i < MOST_SAMPLES; i++) {
        const size_t doubling = doubling_of(&series->samples[i]);
        counts[doubling]++;
        fullest = counts[doubling] > counts[fullest] ? doubling : fullest;
    }
    series->thinning[fullest] = 2 * series->thinning[fullest] + 1;
    series->sample_count = 0;
    for (size_t i = 0; i < MOST_SAMPLES; i++) {
        series->samples[series->sample_count] = series->samples[i];
        series->sample_count += is_kept(series, &series->samples[i]);
    }
}

static void add_to_series(Series *series, const CaseFacts *facts, const Row *row) {
    if (row->verdict <= VERDICT_NO_PATH && row->metrics.time_ns != ABSENT) {
        series->solved_within[time_bin(row->metrics.time_ns)]++;
    }
    const Sample sample = {facts->number, ticks_value(facts->optimal),
                           (double)row->metrics.expanded};
    if (facts->optimal <= 0 || row->metrics.expanded <= 0 || row->verdict > VERDICT_SUBOPTIMAL ||
        !is_kept(series, &sample)) {
        return;
    }
    series->samples[series->sample_count++] = sample;
    while (series->sample_count == MOST_SAMPLES) {
        thin_out(series);
    }
}

static Group *find_group(Tally *tally, const CaseFacts *facts, const char *solver) {
    size_t index = tally->next_group;
    if (index >= tally->group_count || tally->groups[index].solver != solver ||
        tally->groups[index].moves != facts->moves ||
        tally->groups[index].source != facts->source) {
        index = lookup_add(&tally->group_lookup, key_of_names(facts->source, facts->moves, solver));
    }
    if (index == tally->group_count) {
        const size_t series =
            lookup_add(&tally->series_lookup, key_of_names(NULL, facts->moves, solver));
        if (series == tally->series_count) {
            APPEND(tally->series, tally->series_count,
                   (Series){.moves = facts->moves, .solver = solver});
        }
        APPEND(tally->groups, tally->group_count,
               (Group){.source = facts->source,
                       .moves = facts->moves,
                       .solver = solver,
                       .series = series});
    }
    tally->next_group = index + 1;
    return &tally->groups[index];
}

static void list_failure(Group *group, const CaseFacts *facts, const Row *row) {
    char *description =
        format_string("%s:%" PRId64 ": %s%s%s on %s from (%d,%d) to (%d,%d): %s", facts->source,
                      facts->line, facts->id, *facts->id ? ": " : "", facts->moves, facts->board,
                      facts->start.x, facts->start.y, facts->goal.x, facts->goal.y,
                      row->verdict <= VERDICT_NO_PATH || row->verdict == VERDICT_SKIPPED
                          ? "the case is at fault"
                          : verdict_names[row->verdict]);
    APPEND(group->failures, group->failure_count, (ListedFailure){facts->number, description});
}

void tally_take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Tally *tally = context;
    bool failed = false;
    for (const Row *row = rows; row < rows + count; row++) {
        Group *group = find_group(tally, facts, row->solver);
        count_row(&group->totals, facts, row, tally->clock_ns);
        add_to_series(&tally->series[group->series], facts, row);
        if (row->failed && group->failure_count < LISTED_FAILURES) {
            list_failure(group, facts, row);
        }
        failed |= row->failed;
    }
    tally->next_group -= LEAST(count, tally->next_group);
    tally->cases++;
    tally->failed += failed;
}

void tally_free(Tally *tally) {
    for (Group *group = tally->groups; tally->groups && group < tally->groups + tally->group_count;
         group++) {
        for (size_t i = 0; i < group->failure_count; i++) {
            free(group->failures[i].description);
        }
        free(group->failures);
    }
    free(tally->groups);
    free(tally->series);
    lookup_free(&tally->group_lookup);
    lookup_free(&tally->series_lookup);
}

static void add_totals(Totals *sum, const Totals *part) {
    sum->cases += part->cases;
    sum->failed += part->failed;
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        sum->verdicts[verdict] += part->verdicts[verdict];
    }
    sum->counted += part->counted;
    sum->expanded = add_saturating(sum->expanded, part->expanded);
    sum->generated = add_saturating(sum->generated, part->generated);
    sum->reopened = add_saturating(sum->reopened, part->reopened);
    sum->timed += part->timed;
    sum->time_ns = add_saturating(sum->time_ns, part->time_ns);
    sum->below_clock += part->below_clock;
    sum->timers |= part->timers;
    sum->excess += part->excess;
    sum->worst_excess = fmax(sum->worst_excess, part->worst_excess);
}

Group *tally_regroup(const Tally *tally, bool by_source, bool by_rule, size_t *count) {
    Group *sums = allocate(tally->group_count, sizeof *sums);
    Lookup lookup = {0};
    for (size_t i = 0; i < tally->group_count; i++) {
        const Group *group = &tally->groups[i];
        const char *source = by_source ? group->source : NULL;
        const char *moves = by_rule ? group->moves : NULL;
        Group *sum = &sums[lookup_add(&lookup, key_of_names(source, moves, group->solver))];
        *sum = (Group){source, moves, group->solver, sum->totals, NULL, 0, group->series};
        add_totals(&sum->totals, &group->totals);
    }
    *count = lookup.count;
    lookup_free(&lookup);
    return sums;
}

double totals_mean_excess(const Totals *totals) {
    return totals->excess /
           (double)GREATEST(
               totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_SUBOPTIMAL], 1);
}

const char *totals_timed_by(const Totals *totals) {
    const bool mixed = (totals->timers & (totals->timers - 1)) != 0;
    return mixed ? "mixed" : timed_by_names[totals->timers ? __builtin_ctz(totals->timers) : 0];
}
