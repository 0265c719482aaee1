// The open list for an f that never falls and rises by at most two moves: a ring of buckets.
// It gives the same order as the heap with `ties=lifo`.
//
// A bucket is a list sorted by f, latest first among equals. Buckets are narrow enough that most
// hold a single value, so an insertion is nearly always a push at the front.
#ifndef PATHRACE_SEARCH_PACKED_OPEN_RING_H
#define PATHRACE_SEARCH_PACKED_OPEN_RING_H

#include "base/buffer.h"
#include "base/compiler.h"
#include "board/graph.h"
#include "search/packed/open_heap.h"

// A bucket spans 2^shift units of f: RING_SHIFT where nothing is priced, and never more than 32.
enum {
    RING_BUCKETS = 4096,
    RING_SHIFT = 19,
    MOST_RING_SHIFT = 32,
    RING_WORDS = RING_BUCKETS / 64,
    RING_BATCH = 32
};

_Static_assert(((uint64_t)RING_BUCKETS - 1) << RING_SHIFT > 2 * LENGTH_ROOT_TWO,
               "the ring must span two of the dearest move");

// An entry's number in the low half, and the complement of the low half of its f in the high one.
// So a list can be kept in order without a look at its entries, and 0 ends it as the greatest f.
typedef uint64_t Link;

typedef struct {
    Link next;
    uint64_t word;
    Point at;
    Cell cell;
} RingEntry;

// All zero between searches.
typedef struct {
    Link heads[RING_BUCKETS];
    uint64_t occupied[RING_WORDS];
} Buckets;

typedef struct {
    RingEntry *entries; // from index 1
    Buckets *buckets;
    uint64_t current;
    uint64_t unused; // a list of entries for reuse
    size_t count;
    Buffer *memory;
} Ring;

ALWAYS_INLINE uint64_t ring_bucket(uint64_t f, uint32_t shift) {
    return (f >> shift) % RING_BUCKETS;
}

// The least shift with which the ring spans two of the dearest move.
static inline uint32_t ring_shift(Cost dearest_move) {
    uint32_t shift = RING_SHIFT;
    while (((Cost)RING_BUCKETS - 1) << shift <= 2 * dearest_move) {
        shift++;
    }
    return shift;
}

ALWAYS_INLINE Ring ring_open(Buffer *memory, Buckets *buckets, uint64_t least_f, uint32_t shift) {
    return (Ring){.buckets = buckets, .current = ring_bucket(least_f, shift), .memory = memory};
}

ALWAYS_INLINE bool ring_extend(Ring *ring, Budget *budget) {
    const size_t end = ring->count + RING_BATCH;
    if (end > UINT32_MAX || !buffer_reserve(ring->memory, (end + 1) * sizeof(RingEntry), budget)) {
        return false;
    }
    ring->entries = ring->memory->data;
    ring->entries[0] = (RingEntry){0};
    ring->unused = ring->count + 1;
    for (size_t index = ring->unused; index < end; index++) {
        ring->entries[index].next = index + 1;
    }
    ring->entries[end].next = 0;
    ring->count = end;
    return true;
}

ALWAYS_INLINE bool ring_insert(Ring *ring, Entry entry, Cell cell, uint32_t shift, Budget *budget) {
    if (UNLIKELY(ring->unused == 0) && !ring_extend(ring, budget)) {
        return false;
    }
    RingEntry *added = &ring->entries[ring->unused];
    const Link link = ~entry.f << 32 | ring->unused;
    ring->unused = added->next;
    const uint64_t bucket = ring_bucket(entry.f, shift);
    Link *place = &ring->buckets->heads[bucket];
    while (UNLIKELY(*place > (link | UINT32_MAX))) {
        place = &ring->entries[(uint32_t)*place].next;
    }
    *added = (RingEntry){*place, entry.word, entry.at, cell};
    *place = link;
    ring->buckets->occupied[bucket / 64] |= UINT64_C(1) << bucket % 64;
    return true;
}

// Moves on from an emptied bucket. False if all are empty.
ALWAYS_INLINE bool ring_advance(Ring *ring) {
    uint64_t *occupied = ring->buckets->occupied;
    uint64_t word = ring->current / 64;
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

// Only the low half of the entry's f comes back, which is all that the ring needs of it.
ALWAYS_INLINE bool ring_take(Ring *ring, Entry *taken, Cell *cell) {
    Link *heads = ring->buckets->heads;
    if (heads[ring->current] == 0 && !ring_advance(ring)) {
        return false;
    }
    const Link link = heads[ring->current];
    RingEntry *entry = &ring->entries[(uint32_t)link];
    *taken = (Entry){~link >> 32, entry->word, entry->at, 0};
    *cell = entry->cell;
    heads[ring->current] = entry->next;
    entry->next = ring->unused;
    ring->unused = (uint32_t)link;
    return true;
}

// The entry that is next unless a better one is inserted first, or one of zeroes.
ALWAYS_INLINE const RingEntry *ring_peek(const Ring *ring) {
    return &ring->entries[(uint32_t)ring->buckets->heads[ring->current]];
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
