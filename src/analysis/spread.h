// The spread of many whole numbers, in memory that does not grow with their number.
#ifndef PATHRACE_ANALYSIS_SPREAD_H
#define PATHRACE_ANALYSIS_SPREAD_H

#include <stddef.h>
#include <stdint.h>

// Start with zeroes.
typedef struct {
    uint64_t *slots;   // a hash table: a bin in the top bits, and its count in the rest
    size_t slot_count; // a power of two
    size_t bin_count;
    int64_t count;
    double sum;
} Spread;

void spread_add(Spread *spread, int64_t value);
// The least value that this share of them do not exceed: exact below 128, and else within 0.8%. NaN
// if there are none, as is the mean.
double spread_quantile(const Spread *spread, double share);
double spread_mean(const Spread *spread);
Spread spread_copy(const Spread *spread);
void spread_free(Spread *spread);

#endif
