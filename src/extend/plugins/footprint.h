// How much memory this process holds, to tell what a plug-in's preparation adds.
#ifndef PATHRACE_EXTEND_PLUGINS_FOOTPRINT_H
#define PATHRACE_EXTEND_PLUGINS_FOOTPRINT_H

#include <stdint.h>

typedef struct {
    int64_t allocated; // by malloc, touched or not
    int64_t resident;  // however it was got; files aside
} Footprint;

Footprint footprint_now(void);
// Exact for memory from malloc, and otherwise in whole pages.
int64_t footprint_growth(Footprint before, Footprint after);

#endif
