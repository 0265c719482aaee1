// The open list for any f: a ring of buckets for the entries that lie close together, and a heap
// for the rest. It gives the same order as the heap alone with `ties=lifo`.
//
// Most heuristics are nearly consistent, so the heap is mostly empty. An entry in the ring keeps
// its insertion number in the place of its cell, to be ranked against the heap's.
#ifndef PATHRACE_SEARCH_PACKED_OPEN_MIXED_H
#define PATHRACE_SEARCH_PACKED_OPEN_MIXED_H

#include "search/packed/open_ring.h"

// A bucket that is crowded with different values would cost more than the heap.
enum { LONGEST_WALK = 12 };

// Which buckets the ring stands for, counted from f = 0.
typedef struct {
    uint64_t lowest;
    uint64_t highest;
    size_t count; // of its entries
    uint32_t shift;
} Window;

// Where the entry belongs in the ring, or NULL if it is for the heap.
ALWAYS_INLINE Link *mixed_place(Ring *ring, Window *window, uint64_t f) {
    const uint64_t bucket = f >> window->shift;
    const uint64_t lowest = window->count == 0 ? bucket : LEAST(window->lowest, bucket);
    const uint64_t highest = window->count == 0 ? bucket : GREATEST(window->highest, bucket);
    if (UNLIKELY(highest - lowest >= RING_BUCKETS)) {
        return NULL;
    }
    Link *place = &ring->buckets->heads[bucket % RING_BUCKETS];
    for (uint32_t walked = 0; UNLIKELY(*place > (~f << 32 | UINT32_MAX)); walked++) {
        if (walked == LONGEST_WALK) {
            return NULL;
        }
        place = &ring->entries[(uint32_t)*place].next;
    }
    window->lowest = lowest;
    window->highest = highest;
    window->count++;
    ring->buckets->occupied[bucket % RING_BUCKETS / 64] |= UINT64_C(1) << bucket % 64;
    return place;
}

ALWAYS_INLINE bool mixed_insert(Ring *ring, Window *window, Heap *heap, Entry entry,
                                Budget *budget) {
    if (UNLIKELY(ring->unused == 0) && !ring_extend(ring, budget)) {
        return false;
    }
    Link *place = mixed_place(ring, window, entry.f);
    if (UNLIKELY(!place)) {
        return heap_insert(heap, entry, budget, false);
    }
    RingEntry *added = &ring->entries[ring->unused];
    const Link link = ~entry.f << 32 | ring->unused;
    ring->unused = added->next;
    *added = (RingEntry){*place, entry.word, entry.at, (Cell)(heap->inserted++ ^ heap->flip)};
    *place = link;
    return true;
}

// The ring's first entry. It must have one.
ALWAYS_INLINE Entry mixed_front(Ring *ring, Window *window) {
    Buckets *buckets = ring->buckets;
    ring->current = window->lowest % RING_BUCKETS;
    while (buckets->heads[ring->current] == 0) {
        ring_advance(ring);
        window->lowest += (ring->current - window->lowest) % RING_BUCKETS;
    }
    const Link link = buckets->heads[ring->current];
    const RingEntry *entry = &ring->entries[(uint32_t)link];
    const uint64_t within = ~link >> 32 & ((UINT64_C(1) << window->shift) - 1);
    return (Entry){window->lowest << window->shift | within, entry->word, entry->at,
                   (uint64_t)entry->cell};
}

ALWAYS_INLINE bool mixed_take(Ring *ring, Window *window, Heap *heap, Entry *taken) {
    if (UNLIKELY(window->count == 0)) {
        return heap_take(heap, taken, false);
    }
    *taken = mixed_front(ring, window);
    if (heap->count > 0 && entry_precedes(&heap->entries[1], taken, false)) {
        return heap_take(heap, taken, false);
    }
    Link *head = &ring->buckets->heads[ring->current];
    const uint32_t index = (uint32_t)*head;
    *head = ring->entries[index].next;
    ring->entries[index].next = ring->unused;
    ring->unused = index;
    window->count--;
    return true;
}

#endif
