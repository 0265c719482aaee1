#include "app/memory.h"

#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void out_of_memory(void) {
    fputs("pathrace: out of memory\n", stderr);
    _exit(STATUS_UNFINISHED);
}

void *require_memory(void *memory) {
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return require_memory(calloc(GREATEST(count, 1), size));
}

void *reallocate(void *items, size_t count, size_t size) {
    size_t bytes = 0;
    return require_memory(
        __builtin_mul_overflow(GREATEST(count, 1), size, &bytes) ? NULL : realloc(items, bytes));
}

char *copy_string(const char *text) {
    return require_memory(strdup(text));
}

void *array_extend(void *items, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? reallocate(items, 2 * count, size) : items;
}

void array_sort(void *items, size_t count, size_t size, int (*order)(const void *, const void *)) {
    if (count > 0) {
        qsort(items, count, size, order);
    }
}
