// Allocation for the program, as opposed to the library. A search has its own budget; where
// anything else finds no memory, the program says so and exits with status 3.
#ifndef PATHRACE_APP_MEMORY_H
#define PATHRACE_APP_MEMORY_H

#include <stddef.h>

_Noreturn void out_of_memory(void);
// Passes on the result of an allocation, unless it is NULL.
void *require_memory(void *memory) __attribute__((returns_nonnull));
// Zeroed.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
// As realloc.
void *reallocate(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *copy_string(const char *text) __attribute__((returns_nonnull));

// Makes room for one more in an array that only this function has sized.
void *array_extend(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

// Adds the value at the end of an array that starts as NULL with a count of 0.
#define APPEND(items, count, ...) \
    do { \
        (items) = array_extend((items), (count), sizeof *(items)); \
        (items)[count] = (__VA_ARGS__); \
        (count)++; \
    } while (0)

// As qsort, but an empty array may be NULL.
void array_sort(void *items, size_t count, size_t size, int (*order)(const void *, const void *));

// -1, 0 or 1, for comparison functions.
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

#endif
