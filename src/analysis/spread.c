#include "analysis/spread.h"

#include "app/memory.h"
#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A bin keeps a value's first seven bits.
enum { BINS_PER_DOUBLING = 64 };

static uint32_t bin_of(uint64_t value) {
    const uint32_t dropped = (uint32_t)(63 - __builtin_clzll(value / BINS_PER_DOUBLING | 1));
    return dropped * BINS_PER_DOUBLING + (uint32_t)(value >> dropped);
}

static double middle_of(uint32_t bin) {
    const uint32_t dropped = GREATEST(bin / BINS_PER_DOUBLING, 1) - 1;
    return ldexp(bin - dropped * BINS_PER_DOUBLING + 0.5, (int)dropped) - 0.5;
}

void spread_add(Spread *spread, int64_t value) {
    const uint32_t bin = bin_of((uint64_t)GREATEST(value, 0));
    size_t place = 0;
    for (size_t left = spread->bin_count; left > 1; left -= left / 2) {
        place += spread->bins[place + left / 2].bin <= bin ? left / 2 : 0;
    }
    place += place < spread->bin_count && spread->bins[place].bin < bin;
    if (place == spread->bin_count || spread->bins[place].bin != bin) {
        APPEND(spread->bins, spread->bin_count, (BinCount){0});
        memmove(spread->bins + place + 1, spread->bins + place,
                (spread->bin_count - 1 - place) * sizeof(BinCount));
        spread->bins[place] = (BinCount){bin, 0};
    }
    spread->bins[place].count++;
    spread->count++;
    spread->sum += (double)value;
}

double spread_quantile(const Spread *spread, double share) {
    int64_t left = (int64_t)ceil(share * (double)spread->count - 1e-9);
    for (size_t i = 0; i < spread->bin_count; i++) {
        left -= spread->bins[i].count;
        if (left <= 0) {
            return round(middle_of(spread->bins[i].bin));
        }
    }
    return NAN;
}

double spread_mean(const Spread *spread) {
    return spread->count > 0 ? spread->sum / (double)spread->count : (double)NAN;
}

void spread_free(Spread *spread) {
    free(spread->bins);
}
