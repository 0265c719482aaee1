#include "board/cost_extremes.h"

#include <stdlib.h>

#include "base/error.h"

enum { BRANCHES = 16 };

// True if the entry has changed.
static bool renew_entry(CostExtremes *tree, const double *costs, size_t level, size_t index) {
    const size_t below = level == 0 ? tree->cells : tree->starts[level] - tree->starts[level - 1];
    Extremes all = {0};
    for (size_t i = index * BRANCHES; i < LEAST((index + 1) * BRANCHES, below); i++) {
        const Extremes part = level == 0 ? (Extremes){costs[i], costs[i]}
                                         : tree->entries[tree->starts[level - 1] + i];
        if (part.dearest > 0) {
            all = (Extremes){all.dearest > 0 ? LEAST(all.cheapest, part.cheapest) : part.cheapest,
                             GREATEST(all.dearest, part.dearest)};
        }
    }
    Extremes *entry = &tree->entries[tree->starts[level] + index];
    const bool differs = entry->cheapest != all.cheapest || entry->dearest != all.dearest;
    *entry = all;
    return differs;
}

bool cost_extremes_init(CostExtremes *tree, const double *costs, size_t cells) {
    *tree = (CostExtremes){.cells = cells};
    for (size_t count = cells; tree->levels == 0 || count > 1; tree->levels++) {
        count = (count + BRANCHES - 1) / BRANCHES;
        tree->starts[tree->levels + 1] = tree->starts[tree->levels] + count;
    }
    tree->entries = calloc(tree->starts[tree->levels], sizeof *tree->entries);
    for (size_t level = 0; tree->entries && level < tree->levels; level++) {
        for (size_t index = 0; index < tree->starts[level + 1] - tree->starts[level]; index++) {
            renew_entry(tree, costs, level, index);
        }
    }
    return tree->entries != NULL;
}

void cost_extremes_renew(CostExtremes *tree, const double *costs, const uint32_t *changed,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t index = changed[i] / BRANCHES;
        const bool is_done = i > 0 && index == changed[i - 1] / BRANCHES;
        for (size_t level = 0;
             !is_done && level < tree->levels && renew_entry(tree, costs, level, index); level++) {
            index /= BRANCHES;
        }
    }
}

void cost_extremes_free(CostExtremes *tree) {
    free(tree->entries);
}
