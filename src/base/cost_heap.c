#include "base/cost_heap.h"

static bool precedes(const HeapEntry *a, const HeapEntry *b) {
    if (a->cost != b->cost) {
        return a->cost < b->cost;
    }
    return a->second != b->second ? a->second < b->second : a->third < b->third;
}

bool cost_heap_insert(CostHeap *heap, HeapEntry entry, Budget *budget) {
    if (!buffer_reserve(&heap->entries, (heap->count + 1) * sizeof entry, budget)) {
        return false;
    }
    HeapEntry *entries = heap->entries.data;
    size_t hole = heap->count++;
    for (; hole > 0 && precedes(&entry, &entries[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        entries[hole] = entries[(hole - 1) / 2];
    }
    entries[hole] = entry;
    return true;
}

bool cost_heap_take(CostHeap *heap, HeapEntry *least) {
    if (heap->count == 0) {
        return false;
    }
    HeapEntry *entries = heap->entries.data;
    const HeapEntry last = entries[--heap->count];
    *least = entries[0];
    size_t hole = 0;
    for (size_t child = 1; child < heap->count; hole = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && precedes(&entries[child + 1], &entries[child]);
        if (!precedes(&entries[child], &last)) {
            break;
        }
        entries[hole] = entries[child];
    }
    entries[hole] = last;
    return true;
}
