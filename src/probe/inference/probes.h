/* The small cases by which a function's habits are told. */
#ifndef PATHRACE_PROBE_INFERENCE_PROBES_H
#define PATHRACE_PROBE_INFERENCE_PROBES_H

#include "run/case_runner.h"

// In the order in which they are asked. A way of calling that is wrong fails the first few.
typedef enum {
    PROBE_OPEN,
    PROBE_WALLED,
    PROBE_SAME_ENDS,
    PROBE_OBLONG,
    PROBE_WALLED_OFF,
    PROBE_SORTS
} ProbeSort;

enum { MOST_RULES = 64 };

typedef struct {
    Task task;
    ProbeSort sort;
    Truth truths[MOST_RULES]; // under each rule that is tried, once it is needed
} Probe;

typedef struct {
    bool walls;
    bool corners;
    bool fixed; // then every board has this size, which may be the plane's
    Point size;
} ProbeStyle;

// The first goes one step along a diagonal, where the style lets it. On a walled one, the walls
// lengthen the way under every usual rule.
typedef struct {
    ProbeStyle style;
    Probe *items;
    size_t count;
    int32_t counts[PROBE_SORTS];
} Probes;

Probes probes_create(ProbeStyle style);
void probes_free(Probes *probes);

#endif
