#include "base/ticks.h"

#include <math.h>

Ticks ticks_of_cost(Cost cost, Cost unit) {
    if (cost <= UINT64_MAX / 2 / TICKS_PER_COST && unit <= UINT64_MAX) {
        return ((uint64_t)cost * TICKS_PER_COST + (uint64_t)unit / 2) / (uint64_t)unit;
    }
    return (Ticks)(cost / unit * TICKS_PER_COST + (cost % unit * TICKS_PER_COST + unit / 2) / unit);
}

Ticks ticks_of_value(double value) {
    if (!(fabs(value) < 1e29)) {
        return ABSENT;
    }
    return (Ticks)value * TICKS_PER_COST + llround((value - trunc(value)) * (double)TICKS_PER_COST);
}
