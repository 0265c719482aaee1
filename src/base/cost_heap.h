// A plain binary heap of numbered things, least cost first, for the general searches and sweeps.
#ifndef PATHRACE_BASE_COST_HEAP_H
#define PATHRACE_BASE_COST_HEAP_H

#include "base/buffer.h"
#include "base/cost.h"

// Ordered by each field in turn.
typedef struct {
    Cost cost;
    Cost second;
    uint64_t third;
    uint64_t item;
} HeapEntry;

// Start with zeroes.
typedef struct {
    Buffer entries;
    size_t count;
} CostHeap;

// False past the budget.
bool cost_heap_insert(CostHeap *heap, HeapEntry entry, Budget *budget);
// False if it is empty.
bool cost_heap_take(CostHeap *heap, HeapEntry *least);

#endif
