// Growable memory that is charged to one search's budget.
#ifndef PATHRACE_BASE_BUFFER_H
#define PATHRACE_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t limit;
    size_t used;
} Budget;

// The memory outlives a search but its `size` does not: each search pays anew for what it grows
// into, so whether it meets the limit never depends on the searches before it.
typedef struct {
    void *data;
    size_t size;
    size_t allocated;
} Buffer;

static inline bool budget_charge(Budget *budget, size_t bytes) {
    if (bytes > budget->limit - budget->used) {
        return false;
    }
    budget->used += bytes;
    return true;
}

bool buffer_grow(Buffer *buffer, size_t bytes, Budget *budget);
void buffer_free(Buffer *buffer);

// False past the budget or when memory runs out; the contents stay valid either way.
static inline bool buffer_reserve(Buffer *buffer, size_t bytes, Budget *budget) {
    return bytes <= buffer->size || buffer_grow(buffer, bytes, budget);
}

// For memory that no search pays for.
static inline bool buffer_reserve_unbilled(Buffer *buffer, size_t bytes) {
    return buffer_reserve(buffer, bytes, &(Budget){.limit = SIZE_MAX});
}

enum { MOST_TOUCHED_BYTES = 32 << 20 };

// Zeroed memory that costs nothing until it is touched. NULL on failure.
void *pages_allocate(size_t bytes);
// The same, but up to MOST_TOUCHED_BYTES it is touched, to keep page faults out of the times.
void *pages_allocate_touched(size_t bytes);
void pages_free(void *pages, size_t bytes);

#endif
