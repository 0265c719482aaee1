#include "report/interval.h"

#include <math.h>

// What two runs on a quiet machine differ by, from memory layout and clock rate.
static const double DRIFT_BETWEEN_RUNS = 0.06;
static const double DRIFT_WITHIN_A_RUN = 0.02;
// A busy machine slows short searches about twice as much as the probe, and at times far more.
// `make bench-noise` measures the false alarms and misses that these constants give.
static const double PROBE_LEVERAGE = 4;
// The spread of one time, for when there are too few to measure it.
static const double SPREAD_OF_ONE = 0.3;

Drift drift_between(const Timing *old_timing, const Timing *new_timing) {
    if (old_timing == new_timing) {
        return (Drift){DRIFT_WITHIN_A_RUN, 0};
    }
    // The probe is the same work in both runs, so any change in its time is the machine's.
    const double probe = log(fmax(new_timing->probe_ns, 1) / fmax(old_timing->probe_ns, 1));
    return (Drift){DRIFT_BETWEEN_RUNS, PROBE_LEVERAGE * probe};
}

// Neighbouring cases share the machine's mood, so the spread is taken between batches of them.
Interval interval_of(const double *logarithms, size_t count, Drift drift) {
    static const double student_t[MOST_BATCHES] = {1.96, 12.71, 4.30, 3.18, 2.78,
                                                   2.57, 2.45,  2.36, 2.31, 2.26};
    const size_t batches = count == 0 ? 1 : LEAST(count, MOST_BATCHES);
    double sums[MOST_BATCHES] = {0};
    double sizes[MOST_BATCHES] = {0};
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        sums[i * batches / count] += logarithms[i];
        sizes[i * batches / count]++;
        mean += logarithms[i] / (double)count;
    }
    double squares = 0;
    for (size_t batch = 0; batch < batches; batch++) {
        squares += pow(sums[batch] / sizes[batch] - mean, 2);
    }
    const double error =
        batches > 1 ? sqrt(squares / (double)(batches * (batches - 1))) : SPREAD_OF_ONE;
    const double half = hypot(student_t[batches - 1] * error, student_t[0] * drift.spread);
    return (Interval){exp(mean), exp(mean - half - fmax(drift.moved, 0)),
                      exp(mean + half - fmin(drift.moved, 0))};
}

void batches_add(Batches *batches, double logarithm) {
    batches->sums[batches->count++ % MOST_BATCHES] += logarithm;
}

Interval batches_interval(const Batches *batches) {
    if (batches->count < 1) {
        return (Interval){NAN, NAN, NAN};
    }
    const int64_t count = LEAST(batches->count, MOST_BATCHES);
    double means[MOST_BATCHES] = {0};
    double sum = 0;
    for (int64_t i = 0; i < count; i++) {
        const int64_t size = (batches->count - i + MOST_BATCHES - 1) / MOST_BATCHES;
        means[i] = batches->sums[i] / (double)size;
        sum += batches->sums[i];
    }
    // The batches differ a little in size, so they give only the width.
    const Interval of_means = interval_of(means, (size_t)count, (Drift){DRIFT_WITHIN_A_RUN, 0});
    const double ratio = exp(sum / (double)batches->count);
    return (Interval){ratio, ratio * of_means.low / of_means.ratio,
                      ratio * of_means.high / of_means.ratio};
}
