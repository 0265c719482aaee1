// The knight's formula, which searches inline.
#ifndef PATHRACE_HEURISTIC_LEAPER_H
#define PATHRACE_HEURISTIC_LEAPER_H

#include "heuristic/geometric.h"

static inline uint64_t knight_moves(Point from, Point to) {
    const Offsets offsets = offsets_between(from, to);
    const uint64_t sum = offsets.longer + offsets.shorter;
    if (UNLIKELY(sum <= 4) && (sum == 1 || offsets.shorter == 2)) {
        return sum == 1 ? 3 : 4;
    }
    const uint64_t moves = GREATEST((offsets.longer + 1) / 2, (sum + 2) / 3);
    // Every move changes colour.
    return moves + ((moves + sum) & 1);
}

// Whether `knight_moves` is at most `moves`, which must be odd or even as that is.
static inline bool knight_is_within(Point from, Point to, uint64_t moves) {
    enum { MOST_MOVES_OF_AN_EXCEPTION = 4 };
    if (UNLIKELY(moves < MOST_MOVES_OF_AN_EXCEPTION)) {
        return knight_moves(from, to) <= moves;
    }
    const Offsets offsets = offsets_between(from, to);
    return (offsets.longer <= 2 * moves) & (offsets.longer + offsets.shorter <= 3 * moves);
}

#endif
