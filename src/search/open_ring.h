// The open list for an f that never falls and rises by at most two moves: a ring of buckets.
// It gives the same order as the heap with `ties=lifo`.
//
// A bucket is a list sorted by f, latest first among equals. Buckets are narrow enough that most
// hold a single value, so an insertion is nearly always a push at the front.
#ifndef PATHRACE_SEARCH_OPEN_RING_H
#define PATHRACE_SEARCH_OPEN_RING_H

#include "search/open_heap.h"

enum { RING_BUCKETS = 4096, RING_SHIFT = 19, RING_WORDS = RING_BUCKETS / 64, RING_BATCH = 32 };

_Static_assert(((Cost)RING_BUCKETS - 1) << RING_SHIFT > 2 * COST_ROOT_TWO,
               "the ring must span two of the dearest move");

// All zero between searches.
typedef struct {
    uint32_t heads[RING_BUCKETS];
    uint64_t occupied[RING_WORDS];
} Buckets;

typedef struct {
    Entry *entries; // entry 0 ends every list, and has the greatest f
    Buckets *buckets;
    uint32_t current;
    uint32_t unused; // a list of entries for reuse
    size_t count;
    Buffer *memory;
} Ring;

static inline uint32_t ring_bucket(Cost f) {
    return (uint32_t)(f >> RING_SHIFT) % RING_BUCKETS;
}

ALWAYS_INLINE Ring ring_open(Buffer *memory, Buckets *buckets, Cost least_f) {
    return (Ring){.buckets = buckets, .current = ring_bucket(least_f), .memory = memory};
}

ALWAYS_INLINE bool ring_extend(Ring *ring, Budget *budget) {
    const size_t end = ring->count + RING_BATCH;
    if (end > UINT32_MAX || !buffer_reserve(ring->memory, (end + 1) * sizeof(Entry), budget)) {
        return false;
    }
    ring->entries = ring->memory->data;
    ring->entries[0].f = UINT64_MAX;
    ring->unused = (uint32_t)ring->count + 1;
    for (size_t index = ring->unused; index < end; index++) {
        ring->entries[index].link = index + 1;
    }
    ring->entries[end].link = 0;
    ring->count = end;
    return true;
}

ALWAYS_INLINE bool ring_insert(Ring *ring, Entry entry, Budget *budget) {
    if (UNLIKELY(ring->unused == 0) && !ring_extend(ring, budget)) {
        return false;
    }
    Entry *entries = ring->entries;
    const uint32_t index = ring->unused;
    ring->unused = (uint32_t)entries[index].link;
    const uint32_t bucket = ring_bucket(entry.f);
    uint64_t before = ring->buckets->heads[bucket];
    if (UNLIKELY(entries[before].f < entry.f)) {
        while (entries[entries[before].link].f < entry.f) {
            before = entries[before].link;
        }
        entry.link = entries[before].link;
        entries[before].link = index;
    } else {
        entry.link = before;
        ring->buckets->heads[bucket] = index;
        ring->buckets->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    }
    entries[index] = entry;
    return true;
}

// Moves on from an emptied bucket. False if all are empty.
ALWAYS_INLINE bool ring_advance(Ring *ring) {
    uint64_t *occupied = ring->buckets->occupied;
    uint32_t word = ring->current / 64;
    occupied[word] &= ~(UINT64_C(1) << ring->current % 64);
    uint64_t bits = occupied[word] & UINT64_MAX << ring->current % 64;
    for (uint32_t passed = 0; bits == 0; passed++) {
        if (passed == RING_WORDS) {
            return false;
        }
        word = (word + 1) % RING_WORDS;
        bits = occupied[word];
    }
    ring->current = word * 64 + (uint32_t)__builtin_ctzll(bits);
    return true;
}

ALWAYS_INLINE bool ring_take(Ring *ring, Entry *taken) {
    uint32_t *heads = ring->buckets->heads;
    if (heads[ring->current] == 0 && !ring_advance(ring)) {
        return false;
    }
    const uint32_t index = heads[ring->current];
    *taken = ring->entries[index];
    heads[ring->current] = (uint32_t)taken->link;
    ring->entries[index].link = ring->unused;
    ring->unused = index;
    return true;
}

static inline void buckets_clear(Buckets *buckets) {
    for (size_t word = 0; word < RING_WORDS; word++) {
        for (uint64_t bits = buckets->occupied[word]; bits != 0; bits &= bits - 1) {
            buckets->heads[word * 64 + (size_t)__builtin_ctzll(bits)] = 0;
        }
        buckets->occupied[word] = 0;
    }
}

#endif
