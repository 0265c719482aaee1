// Every rule, one row each.
#include "board/rule.h"

// clang-format off
#define STEP(x, y)     {.offset = {x, y}, .length = LENGTH_STEP}
#define SLANT(x, y)    {.offset = {x, y}, .length = LENGTH_ROOT_TWO}
#define SLANT_14(x, y) {.offset = {x, y}, .length = LENGTH_FOURTEEN_TENTHS}
#define SLANT_BY_ONE_SIDE(x, y) \
    {.offset = {x, y}, .length = LENGTH_ROOT_TWO, .barrier_count = 1, .barriers = {{{x, 0}, {0, y}}}}
#define SLANT_BY_BOTH_SIDES(x, y) \
    {.offset = {x, y}, .length = LENGTH_ROOT_TWO, \
     .barrier_count = 2, .barriers = {{{x, 0}, {x, 0}}, {{0, y}, {0, y}}}}
#define LEAP_BY_LEG(x, y) \
    {.offset = {x, y}, .length = LENGTH_STEP, \
     .barrier_count = 1, .barriers = {{{(x) / 2, (y) / 2}, {(x) / 2, (y) / 2}}}}

#define FROM_ODD(x, y)  {.offset = {x, y}, .length = LENGTH_STEP, .missing = NOT_FROM_EVEN}
#define FROM_EVEN(x, y) {.offset = {x, y}, .length = LENGTH_STEP, .missing = NOT_FROM_ODD}

#define STRAIGHT STEP(1, 0), STEP(-1, 0), STEP(0, 1), STEP(0, -1)
#define DIAGONALS(MOVE) MOVE(1, 1), MOVE(1, -1), MOVE(-1, 1), MOVE(-1, -1)
#define LEAPS(MOVE) \
    MOVE(2, 1), MOVE(2, -1), MOVE(1, -2), MOVE(-1, -2), MOVE(-2, -1), MOVE(-2, 1), MOVE(-1, 2), MOVE(1, 2)

const RuleFamily rule_families[] = {
    {"knight", "the chess knight; leaps over walls", "knight-admissible",
     {LEAPS(STEP)}, .leaps = true},
    {"horse", "the xiangqi horse: a knight that a wall beside it can block", "knight-admissible",
     {LEAPS(LEAP_BY_LEG)}, .leaps = true},
    {"leaper", "leaps A cells one way and B the other", "leaper-bound",
     {LEAPS(STEP)}, .takes = TAKES_LEGS, .leaps = true},
    {"grid4", "four neighbours", "manhattan",
     .moves = {STRAIGHT}},
    {"king", "eight neighbours at cost 1; no corner check", "chebyshev",
     .moves = {STRAIGHT, DIAGONALS(STEP)}},
    {"octile", "eight at 1 and sqrt 2; a diagonal needs both sides free", "octile",
     {STRAIGHT, DIAGONALS(SLANT_BY_BOTH_SIDES)}, .takes = TAKES_DIAGONAL | TAKES_MEAN4},
    {"octile-cut", "eight at 1 and sqrt 2; a diagonal needs one side free", "octile",
     {STRAIGHT, DIAGONALS(SLANT_BY_ONE_SIDE)}, .takes = TAKES_DIAGONAL},
    {"octile-squeeze", "eight at 1 and sqrt 2; no corner check", "octile",
     {STRAIGHT, DIAGONALS(SLANT)}, .takes = TAKES_DIAGONAL},
    {"octile-10-14", "eight at 10 and 14; no corner check", "octile",
     {STRAIGHT, DIAGONALS(SLANT_14)}, .step_value = 10},
    {"hex", "hexagons in axial coordinates", "hex",
     {STRAIGHT, STEP(1, -1), STEP(-1, 1)}, .tiling = TILING_HEX_AXIAL},
    {"hex-odd-r", "hexagons in rows; odd rows lie to the right", "hex",
     {STRAIGHT, FROM_ODD(1, 1), FROM_ODD(1, -1), FROM_EVEN(-1, 1), FROM_EVEN(-1, -1)},
     .tiling = TILING_HEX_ROWS, .shifted = 1},
    {"hex-even-r", "hexagons in rows; even rows lie to the right", "hex",
     {STRAIGHT, FROM_EVEN(1, 1), FROM_EVEN(1, -1), FROM_ODD(-1, 1), FROM_ODD(-1, -1)},
     .tiling = TILING_HEX_ROWS, .shifted = 0},
    {"hex-odd-q", "hexagons in columns; odd columns lie lower", "hex",
     {STRAIGHT, FROM_ODD(1, 1), FROM_EVEN(1, -1), FROM_ODD(-1, 1), FROM_EVEN(-1, -1)},
     .tiling = TILING_HEX_COLUMNS, .shifted = 1},
    {"hex-even-q", "hexagons in columns; even columns lie lower", "hex",
     {STRAIGHT, FROM_EVEN(1, 1), FROM_ODD(1, -1), FROM_EVEN(-1, 1), FROM_ODD(-1, -1)},
     .tiling = TILING_HEX_COLUMNS, .shifted = 0},
    {"any-angle", "straight segments in any direction, at their length", "euclidean",
     {STRAIGHT, DIAGONALS(SLANT_BY_ONE_SIDE)}, .takes = TAKES_ANGLES},
};
// clang-format on
const size_t rule_family_count = COUNT_OF(rule_families);
