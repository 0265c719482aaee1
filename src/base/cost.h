// Costs are whole numbers of units, so that equal routes tie exactly and on every machine. How many
// units make a cost of 1 is for each owner to say: the searches and the judge choose apart.
#ifndef PATHRACE_BASE_COST_H
#define PATHRACE_BASE_COST_H

#include <stdint.h>

__extension__ typedef unsigned __int128 Cost;
__extension__ typedef __int128 SignedCost;

// Where sums saturate. Two such values add without overflow.
#define COST_MAX (~(Cost)0 >> 1)

// The conversion from 128 bits is a library call, and few costs need it.
static inline double cost_to_double(Cost cost) {
    return cost <= INT64_MAX ? (double)(int64_t)cost : (double)cost;
}

// Rounds a non-negative number of units to the nearest, halves upwards.
static inline Cost cost_round(double units) {
    if (units < 0x1p63) {
        const int64_t whole = (int64_t)units;
        return (uint64_t)whole + (units - (double)whole >= 0.5);
    }
    return units < 0x1p127 ? (Cost)units : COST_MAX;
}

#endif
