// Costs as they are stored and printed: in ticks, which are hundred-millionths. Whole ticks make a
// summary the same whether its rows come from a search or back from the file.
#ifndef PATHRACE_BASE_TICKS_H
#define PATHRACE_BASE_TICKS_H

#include "base/cost.h"

typedef SignedCost Ticks;

enum { TICK_DECIMALS = 8, TICKS_PER_COST = 100000000 };

// Stands for a count, a time or a number of ticks that does not exist.
#define ABSENT INT64_MIN

// `unit` units make a cost of 1.
Ticks ticks_of_cost(Cost cost, Cost unit);
// ABSENT for a value that is not a number, or too large to be the cost of any path.
Ticks ticks_of_value(double value);

static inline double ticks_value(Ticks ticks) {
    return (ticks < 0 ? (double)ticks : cost_to_double((Cost)ticks)) / (double)TICKS_PER_COST;
}

#endif
