// The knight's formula, which searches inline.
#ifndef PATHRACE_HEURISTIC_LEAPER_H
#define PATHRACE_HEURISTIC_LEAPER_H

#include "heuristic/geometric.h"

static inline Cost estimate_knight(const Estimator *estimator, Point from) {
    const Offsets offsets = offsets_between(from, estimator->goal);
    const uint64_t sum = offsets.longer + offsets.shorter;
    if (UNLIKELY(sum <= 4) && (sum == 1 || offsets.shorter == 2)) {
        return (Cost)(sum == 1 ? 3 : 4) * LENGTH_STEP;
    }
    const uint64_t moves = GREATEST((offsets.longer + 1) / 2, (sum + 2) / 3);
    // Every move changes colour.
    return (Cost)(moves + ((moves + sum) & 1)) * LENGTH_STEP;
}

#endif
