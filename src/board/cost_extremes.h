// The cheapest and the dearest of a board's free cells, kept up to date in a tree, so that a change
// need not look at the whole board even when it removes one of them.
#ifndef PATHRACE_BOARD_COST_EXTREMES_H
#define PATHRACE_BOARD_COST_EXTREMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EXTREME_LEVELS = 8 };

// Both are 0 where there is no free cell.
typedef struct {
    double cheapest;
    double dearest;
} Extremes;

// Each entry of a level covers a few of the level below; those of the first cover cells.
typedef struct {
    Extremes *entries;
    size_t starts[EXTREME_LEVELS + 1];
    size_t levels;
    size_t cells;
} CostExtremes;

// A wall's cost is 0. False when memory runs out.
bool cost_extremes_init(CostExtremes *tree, const double *costs, size_t cells);
void cost_extremes_renew(CostExtremes *tree, const double *costs, const uint32_t *changed,
                         size_t count);
void cost_extremes_free(CostExtremes *tree);

static inline Extremes cost_extremes_of_all(const CostExtremes *tree) {
    return tree->entries[tree->starts[tree->levels - 1]];
}

#endif
