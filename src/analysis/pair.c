#include "analysis/pair.h"

#include "base/compiler.h"

#include <math.h>

const Drift drift_within_run = {0.02, 0};
// What two runs on a quiet machine differ by, from memory layout and clock rate.
static const double DRIFT_BETWEEN_RUNS = 0.06;
// A busy machine slows short searches about twice as much as the probe, and at times far more.
// `make bench-noise` measures the false alarms and misses that these constants give.
static const double PROBE_LEVERAGE = 4;
// The spread of one time, for when there are too few to measure it.
static const double SPREAD_OF_ONE = 0.3;

Drift drift_between_runs(const Timing *old_timing, const Timing *new_timing) {
    // The probe is the same work in both runs, so any change in its time is the machine's.
    const double probe = log(fmax(new_timing->probe_ns, 1) / fmax(old_timing->probe_ns, 1));
    return (Drift){DRIFT_BETWEEN_RUNS, PROBE_LEVERAGE * probe};
}

// A search that expands nothing counts as one node in the typical ratio.
Effort effort_of(int64_t expanded, double time_ns, TimedBy timed_by) {
    const double time = time_ns > 0 ? time_ns : (double)NAN;
    return (Effort){{expanded == ABSENT ? (double)NAN : (double)expanded, time},
                    {expanded > 1 ? log((double)expanded) : 0, time_ns > 0 ? log(time) : 0},
                    timed_by};
}

void pair_add(Pair *pair, const Effort *own, const Effort *other) {
    const bool timed_alike =
        (own->timed_by == TIMED_BY_ROUND_TRIP) == (other->timed_by == TIMED_BY_ROUND_TRIP);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        if (isnan(own->amounts[measure] + other->amounts[measure]) ||
            (measure == MEASURE_TIME && !timed_alike)) {
            continue;
        }
        const double logarithm = own->logarithms[measure] - other->logarithms[measure];
        const int64_t earlier = pair->sums[measure].cases++;
        pair->sums[measure].logarithms += logarithm;
        pair->sums[measure].own += own->amounts[measure];
        pair->sums[measure].other += other->amounts[measure];
        if (measure == MEASURE_TIME) {
            pair->batches[(pair->stretch > 1 ? earlier / pair->stretch : earlier) % BATCH_COUNT] +=
                logarithm;
            pair->timers |= 1U << own->timed_by | 1U << other->timed_by;
        }
    }
}

// Half the width of the 95% interval of the times' mean logarithm: Student's t on the batches'
// means, joined with the drift.
static double half_width(const Pair *pair, double drift) {
    static const double student_t[BATCH_COUNT] = {1.96, 12.71, 4.30, 3.18, 2.78,
                                                  2.57, 2.45,  2.36, 2.31, 2.26};
    const int64_t stretch = GREATEST(pair->stretch, 1);
    const int64_t rounds = pair->sums[MEASURE_TIME].cases / (stretch * BATCH_COUNT);
    const int64_t rest = pair->sums[MEASURE_TIME].cases % (stretch * BATCH_COUNT);
    double sum = 0;
    double squares = 0;
    int64_t used = 0;
    for (; used < BATCH_COUNT && (rounds > 0 || rest > used * stretch); used++) {
        const int64_t size = rounds * stretch + LEAST(GREATEST(rest - used * stretch, 0), stretch);
        const double mean = pair->batches[used] / (double)size;
        sum += mean;
        squares += mean * mean;
    }
    const double count = (double)used;
    const double error = used > 1
                             ? sqrt(fmax(squares - sum * sum / count, 0) / (count * (count - 1)))
                             : SPREAD_OF_ONE;
    return hypot(student_t[GREATEST(used, 1) - 1] * error, student_t[0] * drift);
}

Ratios pair_ratios(const Pair *pair, Drift drift) {
    Ratios ratios = {.timers = pair->timers};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const int64_t cases = pair->sums[measure].cases;
        ratios.of[measure] =
            cases == 0 ? (Ratio){NAN, NAN, 0}
                       : (Ratio){exp(pair->sums[measure].logarithms / (double)cases),
                                 pair->sums[measure].own == pair->sums[measure].other
                                     ? 1
                                     : pair->sums[measure].own / pair->sums[measure].other,
                                 cases};
    }
    const double half = half_width(pair, drift.spread);
    ratios.time_low = ratios.of[MEASURE_TIME].typical * exp(-half - fmax(drift.moved, 0));
    ratios.time_high = ratios.of[MEASURE_TIME].typical * exp(half - fmin(drift.moved, 0));
    return ratios;
}

Ratios ratios_inverse(Ratios ratios) {
    Ratios inverse = {.time_low = 1 / ratios.time_high,
                      .time_high = 1 / ratios.time_low,
                      .timers = ratios.timers};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        const Ratio *ratio = &ratios.of[measure];
        inverse.of[measure] = (Ratio){1 / ratio->typical, 1 / ratio->total, ratio->cases};
    }
    return inverse;
}
