// Works out from a rule's moves all that follows from them.
#include "board/traits.h"

#include <stdlib.h>

// A sum of costs and lengths up to this fits a Cost, in the searches' units and in the judge's.
static const double MOST_PATH_COST = 1e15;

int32_t rule_find_move(const Rule *rule, Point offset) {
    for (int32_t index = 0; index < rule->move_count; index++) {
        if (point_equal(rule->moves[index].offset, offset)) {
            return index;
        }
    }
    return -1;
}

static int32_t with_legs(int32_t coordinate, const RuleName *name) {
    const int32_t leg = abs(coordinate) == 2 ? GREATEST(name->legs[0], name->legs[1])
                                             : LEAST(name->legs[0], name->legs[1]);
    return coordinate < 0 ? -leg : leg;
}

static void list_moves(Rule *rule) {
    const RuleName *name = &rule->name;
    for (size_t index = 0; index < MAX_MOVES && rule->family->moves[index].length > 0; index++) {
        Move move = rule->family->moves[index];
        if (rule->family->takes & TAKES_LEGS) {
            move.offset = (Point){with_legs(move.offset.x, name), with_legs(move.offset.y, name)};
        }
        if (name->diagonal) {
            move.length = move.length == LENGTH_ROOT_TWO ? name->diagonal
                                                         : move.length / LENGTH_STEP * BILLION;
        }
        if (rule_find_move(rule, move.offset) < 0) {
            rule->moves[rule->move_count++] = move;
        }
    }
}

// Whether the way back is barred by the same two cells.
static bool bars_way_back(const Move *back, Barrier barrier) {
    const Point first = {barrier.first.x + back->offset.x, barrier.first.y + back->offset.y};
    const Point second = {barrier.second.x + back->offset.x, barrier.second.y + back->offset.y};
    bool found = false;
    for (int32_t index = 0; index < back->barrier_count; index++) {
        const Barrier *other = &back->barriers[index];
        found |= (point_equal(other->first, first) && point_equal(other->second, second)) ||
                 (point_equal(other->first, second) && point_equal(other->second, first));
    }
    return found;
}

static bool takes_back(const Rule *rule, int32_t index, int32_t opposite) {
    const Move *move = &rule->moves[index];
    bool same = rule->moves[opposite].length == move->length;
    for (int32_t barrier = 0; barrier < move->barrier_count; barrier++) {
        same &= bars_way_back(&rule->moves[opposite], move->barriers[barrier]);
    }
    for (int32_t line = 0; line < 2; line++) {
        const uint32_t onward = rule_moves_from(rule, line + move->offset.x, line + move->offset.y);
        same &= (rule->moves_from[line] >> index & 1) == (onward >> opposite & 1);
    }
    return same;
}

int32_t rule_sides_needed(const Rule *rule) {
    const int32_t diagonal = rule_find_move(rule, (Point){1, 1});
    return diagonal < 0 ? 0 : rule->moves[diagonal].barrier_count;
}

static uint32_t traits_of_moves(const Rule *rule) {
    static const Point grid[] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                 {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    uint32_t traits = TRAIT_OPPOSITES | TRAIT_REVERSIBLE | TRAIT_UNBLOCKED | TRAIT_TWO_COSTS |
                      (rule->shortest == rule->longest ? TRAIT_EQUAL_LENGTHS : 0U) |
                      (rule->move_count == 4 ? TRAIT_GRID4 : 0U) |
                      (rule->move_count == 6 ? TRAIT_AXIAL : 0U) |
                      (rule->move_count == 8 ? TRAIT_GRID8 | TRAIT_OCTILE : 0U);
    for (int32_t index = 0; index < rule->move_count; index++) {
        const Move *move = &rule->moves[index];
        const bool later = index >= 4;
        const int32_t opposite = rule_find_move(rule, (Point){-move->offset.x, -move->offset.y});
        uint32_t lost = move->barrier_count > 0 ? TRAIT_UNBLOCKED : 0U;
        if (opposite < 0 || !takes_back(rule, index, opposite)) {
            lost |= TRAIT_REVERSIBLE | TRAIT_OCTILE | (opposite < 0 ? TRAIT_OPPOSITES : 0U);
        }
        if (!point_equal(move->offset, grid[index])) {
            lost |= TRAIT_GRID4 | TRAIT_GRID8 | TRAIT_OCTILE;
        }
        if (index < 6 && !point_equal(move->offset, grid[index + later])) {
            lost |= TRAIT_AXIAL;
        }
        if (move->length != (later ? rule->longest : LENGTH_STEP) ||
            move->length > LENGTH_ROOT_TWO) {
            lost |= TRAIT_TWO_COSTS;
        }
        if (move->missing || move->barrier_count != (later ? 2 : 0) ||
            move->length != (later ? LENGTH_ROOT_TWO : LENGTH_STEP)) {
            lost |= TRAIT_OCTILE;
        }
        traits &= ~lost;
    }
    return traits;
}

void rule_derive(Rule *rule) {
    rule->step = rule->name.diagonal ? BILLION : LENGTH_STEP;
    rule->unit = rule->step / GREATEST(rule->family->step_value, 1);
    list_moves(rule);
    rule->shortest = UINT64_MAX;
    for (int32_t index = 0; index < rule->move_count; index++) {
        const Move *move = &rule->moves[index];
        rule->moves_from[0] |= move->missing & NOT_FROM_EVEN ? 0 : 1U << index;
        rule->moves_from[1] |= move->missing & NOT_FROM_ODD ? 0 : 1U << index;
        rule->shortest = LEAST(rule->shortest, move->length);
        rule->longest = GREATEST(rule->longest, move->length);
        rule->reach = GREATEST(rule->reach, GREATEST(abs(move->offset.x), abs(move->offset.y)));
    }
    rule->traits = rule_is_any_angle(rule) ? TRAIT_ANY_ANGLE : traits_of_moves(rule);
}

uint32_t traits_of(const Rule *rule, const Shape *shape) {
    const bool even_costs = shape->costs.cheapest == shape->costs.dearest;
    uint32_t traits = rule->traits;
    if (shape_has_costs(shape) || rule->name.diagonal) {
        traits &= ~(uint32_t)TRAIT_TWO_COSTS;
    } else {
        traits |= TRAIT_UNPRICED;
    }
    if (shape_is_dense(shape)) {
        const bool small = GREATEST(shape->width, shape->height) <= MAX_MAP_SIDE;
        traits |= TRAIT_DENSE | (small ? TRAIT_MAP_SIZED : 0U);
    }
    if (traits & TRAIT_EQUAL_LENGTHS && even_costs) {
        traits |= TRAIT_EQUAL_COSTS;
    }
    if (traits & TRAIT_REVERSIBLE && (even_costs || rule->name.charge != CHARGE_ENTER)) {
        traits |= TRAIT_SYMMETRIC;
    }
    return traits;
}

bool rule_has_whole_costs(const Rule *rule, const Shape *shape) {
    return traits_of(rule, shape) & TRAIT_UNPRICED && rule->shortest % rule->unit == 0 &&
           rule->longest % rule->unit == 0;
}

typedef struct {
    int64_t x;
    int64_t y;
} Vector;

// Euclid's algorithm brings the offsets down to two that have the same sums: `across`, and one
// straight `down`.
bool rule_excludes(const Rule *rule, Point start, Point goal) {
    Vector across = {0, 0};
    int64_t down = 0;
    for (int32_t index = 0; index < rule->move_count; index++) {
        Vector other = {rule->moves[index].offset.x, rule->moves[index].offset.y};
        while (other.x != 0) {
            const int64_t times = across.x / other.x;
            const Vector rest = {across.x - times * other.x, across.y - times * other.y};
            across = other;
            other = rest;
        }
        while (other.y != 0) {
            const int64_t rest = down % other.y;
            down = other.y;
            other.y = rest;
        }
        across.y = down != 0 ? across.y % down : across.y;
    }
    const int64_t dx = (int64_t)goal.x - start.x;
    if (across.x != 0 ? dx % across.x != 0 : dx != 0) {
        return true;
    }
    const int64_t dy = (int64_t)goal.y - start.y - (dx != 0 ? dx / across.x * across.y : 0);
    return down != 0 ? dy % down != 0 : dy != 0;
}

bool rule_check_costs(const Rule *rule, const Shape *shape, Error *error) {
    if (rule_is_any_angle(rule) && shape_has_costs(shape)) {
        return FAIL_INPUT(error,
                          "any-angle takes no terrain costs, and the board has cells of cost %g to "
                          "%g; make each free or a wall with --legend",
                          shape->costs.cheapest, shape->costs.dearest);
    }
    return shape->costs.total * (double)rule->longest / (double)rule->step <= MOST_PATH_COST ||
           FAIL_INPUT(error,
                      "the board is too large for its costs, %g to %g, to be added exactly under "
                      "%s; lower the dearest, or make those cells walls",
                      shape->costs.cheapest, shape->costs.dearest, rule->name.text);
}
