#include "analysis/spread.h"

#include "app/memory.h"
#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A bin keeps a value's first seven bits.
enum { BINS_PER_DOUBLING = 64, COUNT_BITS = 52 };

static uint32_t bin_of(uint64_t value) {
    const uint32_t dropped = (uint32_t)(63 - __builtin_clzll(value / BINS_PER_DOUBLING | 1));
    return dropped * BINS_PER_DOUBLING + (uint32_t)(value >> dropped);
}

static double middle_of(uint32_t bin) {
    const uint32_t dropped = GREATEST(bin / BINS_PER_DOUBLING, 1) - 1;
    return ldexp(bin - dropped * BINS_PER_DOUBLING + 0.5, (int)dropped) - 0.5;
}

// By the golden ratio, neighbouring bins are spread evenly over the slots.
static inline uint64_t *slot_of(const Spread *spread, uint64_t bin) {
    size_t index = (uint32_t)(bin * 0x9e3779b9U) * spread->slot_count >> 32;
    while (spread->slots[index] >> COUNT_BITS != bin && spread->slots[index] != 0) {
        index = (index + 1) & (spread->slot_count - 1);
    }
    return &spread->slots[index];
}

static NEVER_INLINE void grow(Spread *spread) {
    const Spread old = *spread;
    spread->slot_count = GREATEST(2 * old.slot_count, 2);
    spread->slots = allocate(spread->slot_count, sizeof *spread->slots);
    for (size_t i = 0; i < old.slot_count; i++) {
        if (old.slots[i] != 0) {
            *slot_of(spread, old.slots[i] >> COUNT_BITS) = old.slots[i];
        }
    }
    free(old.slots);
}

void spread_add(Spread *spread, int64_t value) {
    if (2 * spread->bin_count >= spread->slot_count) {
        grow(spread);
    }
    const uint64_t bin = bin_of((uint64_t)GREATEST(value, 0));
    uint64_t *slot = slot_of(spread, bin);
    spread->bin_count += *slot == 0;
    *slot = (*slot | bin << COUNT_BITS) + 1;
    spread->count++;
    spread->sum += (double)value;
}

static int order_slots(const void *a, const void *b) {
    return ORDER_OF(*(const uint64_t *)a, *(const uint64_t *)b);
}

double spread_quantile(const Spread *spread, double share) {
    uint64_t *sorted = allocate(spread->bin_count + 1, sizeof *sorted);
    size_t count = 0;
    for (size_t i = 0; i < spread->slot_count; i++) {
        sorted[count] = spread->slots[i];
        count += spread->slots[i] != 0;
    }
    array_sort(sorted, count, sizeof *sorted, order_slots);
    int64_t left = (int64_t)ceil(share * (double)spread->count - 1e-9);
    double value = NAN;
    for (size_t i = 0; i < count; i++) {
        left -= (int64_t)(sorted[i] & ((UINT64_C(1) << COUNT_BITS) - 1));
        if (left <= 0) {
            value = round(middle_of((uint32_t)(sorted[i] >> COUNT_BITS)));
            break;
        }
    }
    free(sorted);
    return value;
}

double spread_mean(const Spread *spread) {
    return spread->count > 0 ? spread->sum / (double)spread->count : (double)NAN;
}

Spread spread_copy(const Spread *spread) {
    Spread copy = *spread;
    if (spread->slots) {
        copy.slots = allocate(spread->slot_count, sizeof *copy.slots);
        memcpy(copy.slots, spread->slots, spread->slot_count * sizeof *copy.slots);
    }
    return copy;
}

void spread_free(Spread *spread) {
    free(spread->slots);
}
