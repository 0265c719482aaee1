// Costs are whole units, so that equal routes tie exactly and on every machine.
#ifndef PATHRACE_BOARD_COST_H
#define PATHRACE_BOARD_COST_H

#include <stdint.h>

typedef uint64_t Cost;

// The ratio of the first two is a convergent of √2, close enough to order any two sums of 1 and √2
// that a board within the limits can produce.
#define COST_STRAIGHT ((Cost)543339720)
#define COST_ROOT_TWO ((Cost)768398401)
#define COST_FOURTEEN_TENTHS ((Cost)760675608)

// Where h and f saturate. Two such values add without overflow.
#define COST_MAX ((Cost)INT64_MAX)

static inline Cost cost_add(Cost a, Cost b) {
    return a + b < COST_MAX ? a + b : COST_MAX;
}

// Rounds a non-negative number of units to the nearest, halves upwards.
static inline Cost cost_round(double units) {
    if (!(units < 0x1p63)) {
        return COST_MAX;
    }
    const int64_t whole = (int64_t)units;
    return (Cost)whole + (units - (double)whole >= 0.5);
}

#endif
