// A board's costs as small whole numbers, laid out as its nodes are.
#ifndef PATHRACE_SEARCH_PACKED_WEIGHTS_H
#define PATHRACE_SEARCH_PACKED_WEIGHTS_H

#include "board/graph.h"

// Needs TRAIT_SMALL_WEIGHTS.
extern const TableKind weight_table;

// One per cell, with a margin on both sides, so that illegal neighbours can be read too.
static inline const uint16_t *weights_in(const void *table, const Graph *graph) {
    return (const uint16_t *)table + graph->margin;
}

#endif
