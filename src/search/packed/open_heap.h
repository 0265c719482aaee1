// The open list that suits any f: a binary heap.
#ifndef PATHRACE_SEARCH_PACKED_OPEN_HEAP_H
#define PATHRACE_SEARCH_PACKED_OPEN_HEAP_H

#include "search/packed/nodes.h"
#include "search/search.h"

typedef struct {
    uint64_t f;
    uint64_t word; // the node's word when it was inserted; the entry is stale once that changes
    Point at;
    uint64_t order; // the rank among equals
} Entry;

typedef struct {
    Entry *entries; // from index 1
    size_t count;
    uint64_t inserted;
    uint64_t flip; // inverts the insertion number for last in, first out
    Buffer *memory;
} Heap;

ALWAYS_INLINE Heap heap_open(Buffer *memory, Ties ties) {
    return (Heap){.flip = ties == TIES_FIFO ? 0 : UINT64_MAX, .memory = memory};
}

// Each lower-ranking comparison is carried into the next, which needs no branch.
ALWAYS_INLINE bool entry_precedes(const Entry *a, const Entry *b, const bool deep) {
    bool wins_tie = a->order < b->order;
    if (deep) {
        wins_tie = node_rank(a->word) < node_rank(b->word) + wins_tie;
    }
    return a->f < b->f + wins_tie;
}

ALWAYS_INLINE void heap_rise(Entry *entries, size_t hole, const Entry *entry, const bool deep) {
    for (; hole > 1 && entry_precedes(entry, &entries[hole / 2], deep); hole /= 2) {
        entries[hole] = entries[hole / 2];
    }
    entries[hole] = *entry;
}

ALWAYS_INLINE bool heap_insert(Heap *heap, Entry entry, Budget *budget, const bool deep) {
    if (!buffer_reserve(heap->memory, (heap->count + 2) * sizeof(Entry), budget)) {
        return false;
    }
    heap->entries = heap->memory->data;
    entry.order = heap->inserted++ ^ heap->flip;
    heap_rise(heap->entries, ++heap->count, &entry, deep);
    return true;
}

// The hole sinks to a leaf before the last entry is put back: that one nearly always belongs there.
ALWAYS_INLINE bool heap_take(Heap *heap, Entry *taken, const bool deep) {
    if (heap->count == 0) {
        return false;
    }
    Entry *entries = heap->entries;
    *taken = entries[1];
    const Entry last = entries[heap->count--];
    size_t hole = 1;
    while (2 * hole <= heap->count) {
        const size_t child =
            2 * hole + entry_precedes(&entries[2 * hole + 1], &entries[2 * hole], deep);
        entries[hole] = entries[child];
        hole = child;
    }
    heap_rise(entries, LEAST(hole, heap->count + 1), &last, deep);
    return true;
}

#endif
