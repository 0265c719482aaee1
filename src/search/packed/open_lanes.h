// The open list for an f that rises only by one of a few deltas: a lane for each delta. It gives
// the same order as the heap with `ties=lifo`, and an insertion is one store.
//
// Cells are expanded in order of f, so the entries of one lane come in order of f too, and need no
// sorting. The lane of delta 0 is a stack. When that is empty, it is refilled with the next *run*:
// the entries at the head of a lane that share the least f. Among lanes with equal f, the one with
// the smaller delta was filled later, and so goes first.
#ifndef PATHRACE_SEARCH_PACKED_OPEN_LANES_H
#define PATHRACE_SEARCH_PACKED_OPEN_LANES_H

#include "search/packed/f_deltas.h"
#include "search/packed/nodes.h"

// A cell in the low half, and the low half of its parent's f in the high one. So a successor's
// entry is its parent's, as the stack holds it, plus the move's step.
typedef uint64_t LaneEntry;

typedef struct {
    LaneEntry *heads[MOST_DELTAS];
    LaneEntry *tails[MOST_DELTAS];
    LaneEntry *ends[MOST_DELTAS];
    Buffer *memory; // that holds all the lanes
    Buffer *spare;
} Lanes;

// Start with zeroes and the two buffers. Makes room for that many more insertions, with any runs
// that are taken between them. False past the budget.
bool lanes_make_room(Lanes *lanes, size_t insertions, Budget *budget);

ALWAYS_INLINE bool lanes_stack_is_empty(const Lanes *lanes) {
    return lanes->tails[0] == lanes->heads[0];
}

// Refills the empty stack, and raises `f` to the run's. An entry is stale if its cell has been
// expanded, since a cheaper route has a lower f; those are dropped. False if all lanes are empty.
ALWAYS_INLINE bool lanes_take_run(Lanes *lanes, const uint32_t *deltas, const uint64_t *words,
                                  uint32_t *f) {
    uint64_t least = UINT64_MAX;
#pragma GCC unroll 8
    for (uint64_t lane = 1; lane < MOST_DELTAS; lane++) {
        const uint32_t rise = (uint32_t)(*lanes->heads[lane] >> 32) + deltas[lane] - *f;
        const uint64_t if_empty = -(uint64_t)(lanes->heads[lane] == lanes->tails[lane]);
        least = LEAST(least, ((uint64_t)rise * MAX_MOVES + lane) | if_empty);
    }
    if (least == UINT64_MAX) {
        return false;
    }
    *f += (uint32_t)(least / MAX_MOVES);
    const uint64_t lane = least % MAX_MOVES;
    LaneEntry *head = lanes->heads[lane];
    LaneEntry *top = lanes->tails[0];
    const LaneEntry first = *head;
    *lanes->tails[lane] = ~first; // ends the run, should it be the last
    do {
        const uint32_t cell = (uint32_t)*head;
        *top = (uint64_t)*f << 32 | cell;
        top += !(words[cell] & NODE_FLAG);
    } while (*++head >> 32 == first >> 32);
    lanes->heads[lane] = head;
    lanes->tails[0] = top;
    return true;
}

#endif
