// What the plots need of the rows, in memory that does not grow with their number.
#ifndef PATHRACE_ANALYSIS_SERIES_H
#define PATHRACE_ANALYSIS_SERIES_H

#include "analysis/case_efforts.h"
#include "app/lookup.h"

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

typedef struct {
    Pair against_reference;
    double cost_logarithms; // of the cases whose times are in that
} CostBin;

// One solver under one rule.
typedef struct {
    int64_t solved_within[TIME_BINS]; // rightly answered cases, by time
    // Cases are chosen by a hash of their number, so that solvers share the cases that they keep.
    // Each doubling of cost is thinned apart, or many short cases would crowd out a few long ones.
    Sample samples[MOST_SAMPLES];
    size_t sample_count;
    uint64_t thinning[COST_DOUBLINGS]; // the bits of that hash which must be 0
    // Each is half a doubling of the least cost; the last takes all that is dearer.
    CostBin *by_cost;
    size_t cost_bins;
    double time_logarithms; // for its typical time
    int64_t timed;
} Series;

// For the first rules that have an answer. Start with zeroes.
typedef struct {
    const char *rules[MOST_PLOTTED_RULES];
    size_t rule_count;
    Series *series;
    size_t count;
    Lookup lookup;
} SeriesSet;

void series_take(SeriesSet *set, const CaseEfforts *each);
// NULL if the rule is not plotted, or the solver has no answer under it.
const Series *series_find(const SeriesSet *set, const char *moves, const char *solver);
// The geometric mean of its times; NaN if it has none.
double series_typical_ns(const Series *series);
void series_free(SeriesSet *set);
// The upper edge of a bin of `solved_within`.
double time_bin_ns(size_t bin);

#endif
