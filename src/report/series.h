// What the plots need of the rows, in memory that does not grow with their number.
#ifndef PATHRACE_REPORT_SERIES_H
#define PATHRACE_REPORT_SERIES_H

#include "store/row.h"
#include "support/lookup.h"

enum {
    MOST_PLOTTED_RULES = 12,
    TIME_BINS_PER_DOUBLING = 8,
    TIME_BINS = 54 * TIME_BINS_PER_DOUBLING,
    MOST_SAMPLES = 160,
    COST_DOUBLINGS = 64
};

typedef struct {
    int64_t number;
    double optimal;
    double expanded;
} Sample;

// One solver under one rule.
typedef struct {
    int64_t solved_within[TIME_BINS]; // rightly answered cases, by time
    // Cases are chosen by a hash of their number, so that solvers share the cases that they keep.
    // Each doubling of cost is thinned apart, or many short cases would crowd out a few long ones.
    Sample samples[MOST_SAMPLES];
    size_t sample_count;
    uint64_t thinning[COST_DOUBLINGS]; // the bits of that hash which must be 0
    struct {
        double speedups; // sums of logarithms
        double costs;
        int64_t count;
    } by_cost[COST_DOUBLINGS]; // each is half a doubling; the last takes all that is dearer
} Series;

// For the first rules that have an answer. Start with zeroes.
typedef struct {
    const char *rules[MOST_PLOTTED_RULES];
    size_t rule_count;
    Series *series;
    size_t count;
    Lookup lookup;
} SeriesSet;

// `reference` is the row that speed-ups are over, or NULL.
void series_take(SeriesSet *set, const Row *reference, const CaseFacts *facts, const Row *rows,
                 size_t count);
// NULL if the rule is not plotted, or the solver has no answer under it.
const Series *series_find(const SeriesSet *set, const char *moves, const char *solver);
void series_free(SeriesSet *set);
// The upper edge of a bin of `solved_within`.
double time_bin_ns(size_t bin);

#endif
