#include "run/timing.h"

#include "app/memory.h"
#include "base/clock.h"
#include "base/hash.h"

#include <math.h>

enum {
    PROBE_INTERVAL_NS = 500000,
    PROBE_ROUNDS = 400,
    MANY_PROBES = 1000,
    CLOCK_SAMPLES = 201,
    LEAST_JUDGED_NS = 100000000
};

static int order_times(const void *a, const void *b) {
    return ORDER_OF(*(const int64_t *)a, *(const int64_t *)b);
}

// Four independent chains keep the core as busy as a search does, so the probe slows when another
// thread shares the core or the clock rate drops.
static NEVER_INLINE uint64_t fixed_work(uint64_t seed) {
    uint64_t chains[] = {seed, seed + 1, seed + 2, seed + 3};
    for (uint64_t round = 0; round < PROBE_ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(chains); i++) {
            chains[i] = hash_mix(chains[i], round);
        }
    }
    return chains[0] ^ chains[1] ^ chains[2] ^ chains[3];
}

void noise_probe(Noise *noise) {
    int64_t began = clock_ns();
    // A long run has enough of them.
    if (began - noise->probed_at_ns <
        (int64_t)PROBE_INTERVAL_NS * (noise->probes < (double)MANY_PROBES ? 1 : 8)) {
        return;
    }
    // The better of two, since cold code or an interrupt says nothing of the machine's speed.
    int64_t best = INT64_MAX;
    for (int32_t turn = 0; turn < 2; turn++, began = noise->probed_at_ns) {
        UNUSED const volatile uint64_t result = fixed_work((uint64_t)began);
        noise->probed_at_ns = clock_ns();
        best = LEAST(best, noise->probed_at_ns - began);
    }
    const double logarithm = log((double)GREATEST(best, 1));
    noise->probes++;
    noise->probe_logs += logarithm;
    noise->probe_squares += logarithm * logarithm;
}

int64_t noise_median(Noise *noise, int64_t *times, size_t count) {
    array_sort(times, count, sizeof *times, order_times);
    const int64_t median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    noise->median_ns += (double)median;
    const int64_t middle_half = times[count - 1 - count / 4] - times[count / 4];
    noise->deviation_ns += (double)middle_half / 2;
    return median;
}

void noise_add(Noise *total, const Noise *part) {
    total->probes += part->probes;
    total->probe_logs += part->probe_logs;
    total->probe_squares += part->probe_squares;
    total->wall_ns += part->wall_ns;
    total->processor_ns += part->processor_ns;
    total->median_ns += part->median_ns;
    total->deviation_ns += part->deviation_ns;
}

int64_t thread_processor_ns(void) {
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

int64_t measure_clock_ns(void) {
    int64_t gaps[CLOCK_SAMPLES];
    for (size_t i = 0; i < CLOCK_SAMPLES; i++) {
        const int64_t before = clock_ns();
        gaps[i] = clock_ns() - before;
    }
    struct timespec resolution;
    clock_getres(SYSTEM_CLOCK, &resolution);
    const int64_t median = noise_median(&(Noise){0}, gaps, CLOCK_SAMPLES);
    return GREATEST(median, resolution.tv_nsec);
}

void noise_describe(const Noise *noise, Timing *timing) {
    const double count = fmax(noise->probes, 1);
    const double mean = noise->probe_logs / count;
    timing->probe_ns = round(exp(mean));
    timing->probe_spread = sqrt(fmax(0, noise->probe_squares / count - mean * mean));
    timing->repeat_spread = noise->deviation_ns / fmax(noise->median_ns, 1);
    // One short pause should not condemn a run that was over in a moment.
    timing->waiting =
        fmax(0, noise->wall_ns - noise->processor_ns) / fmax(noise->wall_ns, LEAST_JUDGED_NS);
}
