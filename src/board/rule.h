// Move rules: which steps exist, in which order, what blocks them and what they cost.
#ifndef PATHRACE_BOARD_RULE_H
#define PATHRACE_BOARD_RULE_H

#include "board/board.h"
#include "board/cost.h"

enum { MAX_MOVES = 8, MAX_LEAP = 100000, RULE_NAME_SIZE = 32 };

// What a move needs besides a free cell to land on.
typedef enum { NEEDS_NOTHING, NEEDS_ONE_SIDE, NEEDS_BOTH_SIDES, NEEDS_LEG } Needs;

typedef struct {
    const char *name;
    const char *summary;
    const char *own_heuristic;
    int32_t long_leg; // 0 for a grid rule
    int32_t short_leg;
    Cost diagonal;          // 0 for a leaper, and for a grid without diagonals
    int32_t straight_value; // what users see as the cost of a straight step
    Needs needs;
} RuleDefinition;

typedef struct {
    char name[RULE_NAME_SIZE];
    RuleDefinition is;
    int32_t move_count;
    Point moves[MAX_MOVES]; // in the promised successor order
    Cost costs[MAX_MOVES];
} Rule;

extern const RuleDefinition rule_definitions[];
extern const size_t rule_definition_count;

// Reads a rule's name in any letter case.
bool rule_parse(const char *text, Rule *rule, Error *error);
// Like `name`, but the same for both spellings of a leaper.
void rule_canonical_name(const Rule *rule, char name[RULE_NAME_SIZE]);
// True if colour or a common divisor keeps a leaper from the goal on any board.
bool rule_excludes(const Rule *rule, Point start, Point goal);

static inline bool rule_leaps(const Rule *rule) {
    return rule->is.long_leg > 0;
}

static inline bool rule_is_knight(const Rule *rule) {
    return rule->is.long_leg == 2 && rule->is.short_leg == 1;
}

static inline Cost rule_dearest_move(const Rule *rule) {
    return GREATEST(rule->is.diagonal, COST_STRAIGHT);
}

static inline bool rule_is_unit_cost(const Rule *rule) {
    return rule_dearest_move(rule) == COST_STRAIGHT;
}

static inline bool rule_is_reversible(const Rule *rule) {
    return rule->is.needs != NEEDS_LEG;
}

static inline bool rule_has_whole_costs(const Rule *rule) {
    return rule->is.diagonal != COST_ROOT_TWO;
}

// How many units make a cost of 1 as users see it.
static inline Cost rule_unit(const Rule *rule) {
    return COST_STRAIGHT / (Cost)rule->is.straight_value;
}

static inline double rule_value(const Rule *rule, Cost cost) {
    return (double)cost / (double)rule_unit(rule);
}

#endif
