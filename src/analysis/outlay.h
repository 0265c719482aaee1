// Query time against memory, and the solvers that no other beats in both.
#ifndef PATHRACE_ANALYSIS_OUTLAY_H
#define PATHRACE_ANALYSIS_OUTLAY_H

#include "analysis/report.h"

// NaN where it is not known, or not to be compared. A solver that prepares nothing has 0 bytes.
typedef struct {
    double bytes;
    double mean_ns;
} Outlay;

// For one rule's solvers. Both arrays have room for `count`. Gives the length of the Pareto front,
// which runs from the least memory.
size_t find_outlays(const Report *report, const Group *groups, size_t count, Outlay *outlays,
                    Outlay *front);

#endif
