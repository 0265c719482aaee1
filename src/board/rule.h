// Move rules as data: which moves exist, in which order, what blocks them and how long they are.
// The judge has its own reading of each rule, and never sees this one.
#ifndef PATHRACE_BOARD_RULE_H
#define PATHRACE_BOARD_RULE_H

#include "base/cost.h"
#include "board/board.h"
#include "board/rule_name.h"

enum { MAX_MOVES = 8, MAX_BARRIERS = 2, MAX_LEAP = 100000, MAX_DIAGONAL = 1000 };

// The ratio of the first two is a convergent of √2, close enough to order any two sums of 1 and √2
// that a board within the limits can produce.
#define LENGTH_STEP UINT64_C(543339720)
#define LENGTH_ROOT_TWO UINT64_C(768398401)
#define LENGTH_FOURTEEN_TENTHS UINT64_C(760675608)

// A move is barred where both of these cells are walls. They are offsets from the cell that it
// leaves, and lie within the rectangle that it spans.
typedef struct {
    Point first;
    Point second;
} Barrier;

// Bits: the rows or columns from which a move does not exist.
enum { NOT_FROM_EVEN = 1, NOT_FROM_ODD = 2 };

typedef struct {
    Point offset;
    uint64_t length; // 0 ends a list
    uint32_t missing;
    int32_t barrier_count;
    Barrier barriers[MAX_BARRIERS];
} Move;

// How the cells lie. Under the two offset layouts, `shifted` lines lie half a cell further on.
typedef enum { TILING_SQUARES, TILING_HEX_AXIAL, TILING_HEX_ROWS, TILING_HEX_COLUMNS } Tiling;

// Bits: what may follow a family's name, beside charge=enter and charge=mean.
enum {
    TAKES_LEGS = 1,     // A and B, which replace the 2 and the 1 in its offsets
    TAKES_DIAGONAL = 2, // a length that replaces √2
    TAKES_MEAN4 = 4,
    TAKES_ANGLES = 8 // ends= and squeeze=, and no charge: a path is straight segments of any length
};

typedef struct {
    const char *name;
    const char *summary;
    const char *own_heuristic;
    Move moves[MAX_MOVES]; // in the promised successor order
    uint32_t takes;
    bool leaps;          // it stands only where it lands, so no run can stand for its moves
    uint32_t step_value; // what users see as the cost of LENGTH_STEP, if that is not 1
    Tiling tiling;
    int32_t shifted; // 1 for the odd lines, 0 for the even
} RuleFamily;

extern const RuleFamily rule_families[];
extern const size_t rule_family_count;
extern const char *const charge_names[];

typedef struct {
    RuleName name;
    const RuleFamily *family;
    uint64_t step; // the length of a step, in the units of `moves`
    uint64_t unit; // the length that users see as 1
    int32_t move_count;
    Move moves[MAX_MOVES];

    // These follow from the moves.
    uint32_t moves_from[2]; // from an even line and from an odd one, one bit each
    uint64_t shortest;
    uint64_t longest;
    int32_t reach;   // no move goes further along an axis
    uint32_t traits; // see traits.h
} Rule;

// Reads FAMILY[:A:B][:OPTION=VALUE]... in any letter case.
bool rule_parse(const char *text, Rule *rule, Error *error);
// Like its name, but the same for both orders of its legs.
void rule_canonical_name(const Rule *rule, char name[RULE_NAME_SIZE]);
// Its name without the options.
void rule_bare_name(const Rule *rule, char name[RULE_NAME_SIZE]);

// Fills the rule from its family and name.
void rule_derive(Rule *rule);
// The index of the move with that offset, or -1.
int32_t rule_find_move(const Rule *rule, Point offset);
// How many of the two cells beside a diagonal step must be free.
int32_t rule_sides_needed(const Rule *rule);
// True if no sum of the rule's offsets leads from the start to the goal, on any board.
bool rule_excludes(const Rule *rule, Point start, Point goal);
// Refuses a board on which a path could cost more than can be kept exactly.
bool rule_check_costs(const Rule *rule, const Shape *shape, Error *error);

// Its moves are then only the steps to the neighbouring cells.
static inline bool rule_is_any_angle(const Rule *rule) {
    return rule->family->takes & TAKES_ANGLES;
}

static inline const char *ends_name(const RuleName *name) {
    return name->ends_on_corners ? "corner" : "centre";
}

// The moves that exist from a cell, whatever the walls.
static inline uint32_t rule_moves_from(const Rule *rule, int64_t x, int64_t y) {
    return rule->moves_from[(uint64_t)(rule->family->tiling == TILING_HEX_COLUMNS ? x : y) & 1];
}

#endif
