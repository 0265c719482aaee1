// A ratio of times with a 95% interval that allows for noise between runs.
#ifndef PATHRACE_REPORT_INTERVAL_H
#define PATHRACE_REPORT_INTERVAL_H

#include "support/json.h"

typedef struct {
    double ratio; // the geometric mean over cases
    double low;
    double high;
} Interval;

// How far, as a standard deviation of the logarithm, the machine alone may move a whole run's
// times. It takes two manifests' `timing`; the same one twice means solvers within one run.
double drift_between(const cJSON *timing, const cJSON *other_timing);
// From the logarithms of the cases' ratios, at least one, in the order in which they were run.
Interval interval_of(const double *logarithms, size_t count, double drift);

#endif
