#include "extend/footprint.h"

#include "base/compiler.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

// The stack and the allocator's own pages come and go by about this much.
enum { RESIDENT_NOISE = 256 << 10 };

static int64_t resident_bytes(void) {
    char text[128] = "";
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    int64_t pages[3] = {0}; // all, resident, and of those the files'
    char *next = text;
    for (size_t i = 0; length > 0 && i < COUNT_OF(pages); i++) {
        pages[i] = strtoll(next, &next, 10);
    }
    return (pages[1] - pages[2]) * sysconf(_SC_PAGESIZE);
}

Footprint footprint_now(void) {
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    return (Footprint){(int64_t)(heap.uordblks + heap.hblkhd), resident_bytes()};
}

int64_t footprint_growth(Footprint before, Footprint after) {
    const int64_t allocated = GREATEST(after.allocated - before.allocated, 0);
    const int64_t resident = after.resident - before.resident;
    return resident > allocated + RESIDENT_NOISE ? resident : allocated;
}
