// Lists a cell's successors under any set of its moves, with no branch. A successor is its cell
// times MAX_MOVES, plus the move.
#ifndef PATHRACE_SEARCH_PACKED_SUCCESSOR_SETS_H
#define PATHRACE_SEARCH_PACKED_SUCCESSOR_SETS_H

#include "board/move_table.h"

#include <string.h>

_Static_assert((uint64_t)MAX_MAP_SIDE *MAX_MAP_SIDE *MAX_MOVES <= UINT32_MAX,
               "a successor must fit 32 bits");

enum { HALF_OF_MOVES = MAX_MOVES / 2 };

// Start with zeroes.
typedef struct {
    // For each set of the first four moves, and of the last four: what to add to a cell.
    uint32_t shifts[2][1 << HALF_OF_MOVES][HALF_OF_MOVES];
    Cell steps[MAX_MOVES]; // for which those hold
    bool is_filled;
} SuccessorSets;

static inline void successor_sets_prepare(SuccessorSets *sets, const Graph *graph) {
    if (sets->is_filled && memcmp(sets->steps, graph->steps, sizeof sets->steps) == 0) {
        return;
    }
    sets->is_filled = true;
    memcpy(sets->steps, graph->steps, sizeof sets->steps);
    for (int32_t half = 0; half < 2; half++) {
        for (uint32_t set = 0; set < 1 << HALF_OF_MOVES; set++) {
            for (uint32_t count = 0, moves = set; moves != 0; count++) {
                const int32_t move = half * HALF_OF_MOVES + moves_take(&moves);
                sets->shifts[half][set][count] = (uint32_t)(sets->steps[move] * MAX_MOVES + move);
            }
        }
    }
}

// Gives the list's new end. It may write as far as MAX_MOVES places past the old one.
ALWAYS_INLINE uint32_t *successor_sets_list(const SuccessorSets *sets, uint32_t cell,
                                            uint32_t moves, uint32_t *end) {
    for (int32_t half = 0; half < 2; half++, moves >>= HALF_OF_MOVES) {
        const uint32_t set = moves % (1 << HALF_OF_MOVES);
        uint32_t four[HALF_OF_MOVES];
        for (size_t i = 0; i < HALF_OF_MOVES; i++) {
            four[i] = cell * MAX_MOVES + sets->shifts[half][set][i];
        }
        memcpy(end, four, sizeof four);
        end += move_counts[set];
    }
    return end;
}

#endif
