#include "base/buffer.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_SIZE = 1024, HUGE_PAGE = 2 << 20, MOST_IN_HUGE_PAGES = 512 << 20 };

bool buffer_grow(Buffer *buffer, size_t bytes, Budget *budget) {
    const size_t size = GREATEST(bytes, buffer->size + buffer->size / 2 + FIRST_SIZE);
    if (!budget_charge(budget, size - buffer->size)) {
        return false;
    }
    if (size > buffer->allocated) {
        void *data = realloc(buffer->data, size);
        if (!data) {
            return false;
        }
        buffer->data = data;
        buffer->allocated = size;
    }
    buffer->size = size;
    return true;
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}

// Searches hop between rows, so huge pages spare them many address translations. Past the upper
// bound, a short search would spend its time zeroing them.
static bool suits_huge_pages(size_t bytes) {
    return bytes >= HUGE_PAGE / 2 && bytes <= MOST_IN_HUGE_PAGES;
}

static size_t mapped_size(size_t bytes) {
    return suits_huge_pages(bytes) ? (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE : bytes;
}

void *pages_allocate(size_t bytes) {
    void *pages =
        mmap(NULL, mapped_size(bytes), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        return NULL;
    }
#ifdef MADV_HUGEPAGE
    if (suits_huge_pages(bytes)) {
        madvise(pages, mapped_size(bytes), MADV_HUGEPAGE);
    }
#endif
    return pages;
}

void *pages_allocate_touched(size_t bytes) {
    void *pages = pages_allocate(bytes);
    return pages && bytes <= MOST_TOUCHED_BYTES ? memset(pages, 0, bytes) : pages;
}

void pages_free(void *pages, size_t bytes) {
    if (pages) {
        munmap(pages, mapped_size(bytes));
    }
}
