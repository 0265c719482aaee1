// The one place where two solvers, or two runs of one, are set against each other. Every ratio that
// any command, page or file shows comes from a Pair.
#ifndef PATHRACE_ANALYSIS_PAIR_H
#define PATHRACE_ANALYSIS_PAIR_H

#include "board/answer.h"
#include "store/manifest.h"

typedef enum { MEASURE_NODES, MEASURE_TIME, MEASURE_COUNT } Measure;

// What one answer took. A measure that is NaN takes no part in any ratio.
typedef struct {
    double amounts[MEASURE_COUNT];
    double logarithms[MEASURE_COUNT];
    TimedBy timed_by;
} Effort;

// `expanded` may be ABSENT, and a time that is not above 0 is none.
Effort effort_of(int64_t expanded, double time_ns, TimedBy timed_by);

enum { BATCH_COUNT = 10 };

// Sums over the cases that both sides answered. Start with zeroes.
typedef struct {
    struct {
        int64_t cases;
        double logarithms; // of own over other
        double own;
        double other;
    } sums[MEASURE_COUNT];
    double batches[BATCH_COUNT]; // the logarithms of the times, dealt out in turn
    int64_t stretch;             // how many in a row go to one batch, if more than one
    uint32_t timers;             // one bit per TimedBy, of either side
} Pair;

// A round trip's time is compared only with another round trip.
void pair_add(Pair *pair, const Effort *own, const Effort *other);

// Own over other, so below 1 is better. Both are NaN where no case compares.
typedef struct {
    double typical; // the geometric mean of the cases' ratios, in which each case counts alike
    double total;   // the ratio of the sums, in which the long searches count most
    int64_t cases;
} Ratio;

typedef struct {
    Ratio of[MEASURE_COUNT];
    double time_low; // the 95% interval of the typical time
    double time_high;
    uint32_t timers;
} Ratios;

// What the machine alone may have done to the logarithm of a ratio of times.
typedef struct {
    double spread; // a standard deviation, for what cannot be seen
    double moved;  // the most that its measured change of speed explains, with its sign
} Drift;

extern const Drift drift_within_run;
Drift drift_between_runs(const Timing *old_timing, const Timing *new_timing);

Ratios pair_ratios(const Pair *pair, Drift drift);
// Other over own.
Ratios ratios_inverse(Ratios ratios);

#endif
