// How far a run's times can be trusted.
#ifndef PATHRACE_RUN_TIMING_H
#define PATHRACE_RUN_TIMING_H

#include "store/manifest.h"

// One worker's evidence, as sums that add across workers. Start with zeroes.
typedef struct {
    double probes;     // timings of a fixed piece of work, made between searches
    double probe_logs; // their logarithms
    double probe_squares;
    double wall_ns; // spent solving
    double processor_ns;
    double median_ns; // of repeated searches
    double deviation_ns;
    int64_t probed_at_ns;
} Noise;

// Times the fixed work, unless it did so a moment ago.
void noise_probe(Noise *noise);
// Sorts the times, counts their spread, and returns their median.
int64_t noise_median(Noise *noise, int64_t *times, size_t count);
void noise_add(Noise *total, const Noise *part);
int64_t thread_processor_ns(void);

// What reading the clock adds to each time.
int64_t measure_clock_ns(void);
// Fills all but the clock's cost.
void noise_describe(const Noise *noise, Timing *timing);

#endif
