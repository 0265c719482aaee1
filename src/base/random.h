// Seeded random numbers, the same on every machine. Never draw twice in one expression: C leaves
// the order of the draws open.
#ifndef PATHRACE_BASE_RANDOM_H
#define PATHRACE_BASE_RANDOM_H

#include "base/hash.h"

#include <assert.h>
#include <stdbool.h>

typedef struct {
    uint64_t seed;
    uint64_t drawn;
} Random;

// From 0 to bound - 1. The bias of the remainder is below bound / 2^64.
static inline uint64_t random_below(Random *random, uint64_t bound) {
    assert(bound > 0);
    return hash_mix(hash_mix(0, random->seed), random->drawn++) % bound;
}

// Both ends included.
static inline int32_t random_between(Random *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)random_below(random, (uint64_t)((int64_t)high - low + 1)));
}

static inline bool random_percent(Random *random, int32_t percent) {
    return random_between(random, 0, 99) < percent;
}

#endif
