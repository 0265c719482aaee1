// What may be true of a board under a rule. Code asks for these, never for which rule it has.
#ifndef PATHRACE_BOARD_TRAITS_H
#define PATHRACE_BOARD_TRAITS_H

#include "board/rule.h"

typedef enum {
    // Of the rule alone.
    TRAIT_EQUAL_LENGTHS = 1 << 0,
    TRAIT_OPPOSITES = 1 << 1,  // the opposite of each offset is an offset too
    TRAIT_REVERSIBLE = 1 << 2, // a legal move can be taken back, at the same length
    TRAIT_GRID4 = 1 << 3,      // the offsets are a grid's four straight ones, in their order
    TRAIT_GRID8 = 1 << 4,      // those, and then its four diagonals
    TRAIT_UNBLOCKED = 1 << 5,  // only a wall on the cell entered bars a move
    TRAIT_OCTILE = 1 << 6,     // eight everywhere, at 1 and √2, and no corner is cut

    // Of the board under it.
    TRAIT_DENSE = 1 << 7,     // there is room to keep something for every cell
    TRAIT_MAP_SIZED = 1 << 8, // dense, and coordinates fit 16 bits
    TRAIT_UNPRICED = 1 << 9,  // neither cell costs nor diagonal=
    TRAIT_EQUAL_COSTS = 1 << 10,
    TRAIT_SYMMETRIC = 1 << 11, // reversible, and at the same cost
    // Unpriced; the first four moves cost LENGTH_STEP, and the others share a cost up to √2.
    TRAIT_TWO_COSTS = 1 << 12,

    // Known only to a graph: dense, with weights that fit 16 bits and paths that fit a node's word.
    TRAIT_SMALL_WEIGHTS = 1 << 13,

    // Of the rule alone: the four straight offsets, and then (1,-1) and (-1,1).
    TRAIT_AXIAL = 1 << 14,

    // Of the rule alone, which then has no other trait of its own.
    TRAIT_ANY_ANGLE = 1 << 15,

    TRAIT_UNIT_COSTS = TRAIT_UNPRICED | TRAIT_EQUAL_COSTS
} Trait;

// All but TRAIT_SMALL_WEIGHTS.
uint32_t traits_of(const Rule *rule, const Shape *shape);

// Whether every path costs a whole number, as users see it.
bool rule_has_whole_costs(const Rule *rule, const Shape *shape);

static inline bool has_traits(uint32_t traits, uint32_t needed) {
    return (traits & needed) == needed;
}

#endif
