// A ratio of times with a 95% interval that allows for noise between runs.
#ifndef PATHRACE_REPORT_INTERVAL_H
#define PATHRACE_REPORT_INTERVAL_H

#include "store/manifest.h"

typedef struct {
    double ratio; // the geometric mean over cases
    double low;
    double high;
} Interval;

// What the machine alone may have done to the logarithm of a ratio.
typedef struct {
    double spread; // a standard deviation, for what cannot be seen
    double moved;  // the most that its measured change of speed explains, with its sign
} Drift;

// The same one twice means solvers within one run.
Drift drift_between(const Timing *old_timing, const Timing *new_timing);

// From the logarithms of the cases' ratios, at least one, in the order in which they were run.
Interval interval_of(const double *logarithms, size_t count, Drift drift);

enum { MOST_BATCHES = 10 };

// The same for logarithms that come one at a time. They go to the batches in turn, since a scenario
// is sorted by length, and a stretch of it is no sample of the whole. Start with zeroes.
typedef struct {
    double sums[MOST_BATCHES];
    int64_t count;
} Batches;

void batches_add(Batches *batches, double logarithm);
// Within one run. All NaN if there are none.
Interval batches_interval(const Batches *batches);

#endif
