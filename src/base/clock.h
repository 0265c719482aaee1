// The one clock behind every reported time.
#ifndef PATHRACE_BASE_CLOCK_H
#define PATHRACE_BASE_CLOCK_H

#include "base/system.h"

static inline int64_t clock_ns(void) {
    struct timespec now;
    clock_gettime(SYSTEM_CLOCK, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif
