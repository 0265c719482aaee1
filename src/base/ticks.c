#include "base/ticks.h"

#include <math.h>

Ticks ticks_of_cost(Cost cost, Cost unit) {
    if (cost <= INT64_MAX / 2 / TICKS_PER_COST && unit <= INT64_MAX / 4 && unit >= 1 << 16) {
        // A division of doubles is far quicker than one of integers, and here is off by at most 1.
        const int64_t divisor = (int64_t)unit;
        const int64_t scaled = (int64_t)cost * TICKS_PER_COST + divisor / 2;
        const int64_t nearly = (int64_t)((double)scaled / (double)divisor);
        const int64_t rest = scaled - nearly * divisor;
        return nearly + (rest >= divisor) - (rest < 0);
    }
    return (Ticks)(cost / unit * TICKS_PER_COST + (cost % unit * TICKS_PER_COST + unit / 2) / unit);
}

Ticks ticks_of_value(double value) {
    if (!(fabs(value) < 1e29)) {
        return ABSENT;
    }
    return (Ticks)value * TICKS_PER_COST + llround((value - trunc(value)) * (double)TICKS_PER_COST);
}
