#include "analysis/series.h"

#include "app/memory.h"
#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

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
    return (size_t)(63 - __builtin_clzll((uint64_t)LEAST(GREATEST(sample->optimal, 1), 0x1p63)));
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
        series->solved_within[time_bin(metrics_whole_ns(&row->metrics))]++;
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

static bool admit_rule(SeriesSet *set, const char *moves) {
    for (size_t i = 0; i < set->rule_count; i++) {
        if (set->rules[i] == moves) {
            return true;
        }
    }
    if (set->rule_count == MOST_PLOTTED_RULES) {
        return false;
    }
    set->rules[set->rule_count++] = moves;
    return true;
}

void series_take(SeriesSet *set, const CaseEfforts *each) {
    const CaseFacts *facts = each->facts;
    const double log_cost = facts->optimal > 0 ? log(ticks_value(facts->optimal)) : 0;
    const size_t bin = (size_t)fmin(fmax(2 * log_cost / M_LN2, 0), COST_DOUBLINGS - 1);
    for (const Row *row = each->rows; row < each->rows + each->count; row++) {
        if (row->verdict == VERDICT_SKIPPED || !admit_rule(set, facts->moves)) {
            continue;
        }
        const size_t index =
            lookup_add(&set->lookup, key_of_names(NULL, facts->moves, row->solver));
        if (index == set->count) {
            APPEND(set->series, set->count, (Series){0});
        }
        Series *series = &set->series[index];
        add_to_series(series, facts, row);
        const Effort *effort = effort_of_row(each, row);
        series->time_logarithms += effort->logarithms[MEASURE_TIME];
        series->timed += effort->amounts[MEASURE_TIME] > 0;
        if (facts->optimal > 0 && each->reference) {
            while (series->cost_bins <= bin) {
                APPEND(series->by_cost, series->cost_bins, (CostBin){0});
            }
            Pair *pair = &series->by_cost[bin].against_reference;
            const int64_t before = pair->sums[MEASURE_TIME].cases;
            pair_add(pair, effort, effort_of_row(each, each->reference));
            series->by_cost[bin].cost_logarithms +=
                pair->sums[MEASURE_TIME].cases > before ? log_cost : 0;
        }
    }
}

const Series *series_find(const SeriesSet *set, const char *moves, const char *solver) {
    const size_t index = lookup_find(&set->lookup, key_of_names(NULL, moves, solver));
    return index == NOT_FOUND ? NULL : &set->series[index];
}

double series_typical_ns(const Series *series) {
    return series->timed > 0 ? exp(series->time_logarithms / (double)series->timed) : (double)NAN;
}

void series_free(SeriesSet *set) {
    for (size_t i = 0; i < set->count; i++) {
        free(set->series[i].by_cost);
    }
    free(set->series);
    lookup_free(&set->lookup);
}
