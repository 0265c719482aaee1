#include "check/walk.h"

#include <inttypes.h>
#include <stdlib.h>

static int64_t sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

static const char *landing_fault(const Board *board, int64_t x, int64_t y) {
    if (board_is_free(board, x, y)) {
        return NULL;
    }
    return shape_contains(&board->shape, x, y) ? "lands on a wall" : "leaves the board";
}

static const char *leap_fault(const Question *question, Point from, int64_t dx, int64_t dy) {
    const RuleDefinition *rule = &question->rule->is;
    if (GREATEST(llabs(dx), llabs(dy)) != rule->long_leg ||
        LEAST(llabs(dx), llabs(dy)) != rule->short_leg) {
        return "is not a move of this rule";
    }
    const char *fault = landing_fault(question->board, from.x + dx, from.y + dy);
    if (!fault && rule->needs == NEEDS_LEG) {
        const bool wide = llabs(dx) > llabs(dy);
        if (!board_is_free(question->board, from.x + (wide ? sign_of(dx) : 0),
                           from.y + (wide ? 0 : sign_of(dy)))) {
            return "is blocked by the wall at the horse's leg";
        }
    }
    return fault;
}

static const char *run_fault(const Question *question, Point from, int64_t dx, int64_t dy,
                             bool lenient) {
    const Board *board = question->board;
    const RuleDefinition *rule = &question->rule->is;
    const int64_t steps = GREATEST(llabs(dx), llabs(dy));
    const bool diagonal = dx != 0 && dy != 0;
    if (steps == 0 || (steps > 1 && !lenient) ||
        (diagonal && (llabs(dx) != llabs(dy) || !rule->diagonal))) {
        return "is not a move of this rule";
    }
    if (!board->walls) {
        return landing_fault(board, from.x + dx, from.y + dy);
    }
    const int32_t sides_needed =
        rule->needs == NEEDS_BOTH_SIDES ? 2 : rule->needs == NEEDS_ONE_SIDE;
    for (int64_t step = 1; step <= steps; step++) {
        const int64_t x = from.x + step * sign_of(dx);
        const int64_t y = from.y + step * sign_of(dy);
        const char *fault = landing_fault(board, x, y);
        if (fault) {
            return step < steps && shape_contains(&board->shape, x, y) ? "runs through a wall"
                                                                       : fault;
        }
        if (diagonal &&
            board_is_free(board, x - sign_of(dx), y) + board_is_free(board, x, y - sign_of(dy)) <
                sides_needed) {
            return sides_needed == 2 ? "cuts the corner of a wall" : "squeezes between two walls";
        }
    }
    return NULL;
}

static bool check_end(const Question *question, const char *verb, Point is, Point due,
                      Error *error) {
    const int32_t origin = question->origin;
    return point_equal(is, due) ||
           FAIL_INPUT(error, "the path %s at (%d,%d), not at (%d,%d)", verb, is.x + origin,
                      is.y + origin, due.x + origin, due.y + origin);
}

bool walk_path(const Question *question, Path path, bool lenient, Walk *walk, Error *error) {
    *walk = (Walk){0};
    if (path.length == 0) {
        return FAIL_INPUT(error, "the path has no points");
    }
    if (!check_end(question, "starts", path.points[0], question->start, error)) {
        return false;
    }
    if (!board_is_free(question->board, question->start.x, question->start.y)) {
        return FAIL_INPUT(error, "the path starts on a wall");
    }
    const bool leaps = rule_leaps(question->rule);
    for (size_t i = 1; i < path.length; i++) {
        const Point from = path.points[i - 1];
        const Point to = path.points[i];
        if (lenient && point_equal(from, to)) {
            continue;
        }
        const int64_t dx = (int64_t)to.x - from.x;
        const int64_t dy = (int64_t)to.y - from.y;
        const char *fault =
            leaps ? leap_fault(question, from, dx, dy) : run_fault(question, from, dx, dy, lenient);
        if (fault) {
            const int32_t origin = question->origin;
            return FAIL_INPUT(error, "move %" PRId64 ", from (%d,%d) to (%d,%d), %s",
                              walk->steps + 1, from.x + origin, from.y + origin, to.x + origin,
                              to.y + origin, fault);
        }
        const int64_t steps = leaps ? 1 : GREATEST(llabs(dx), llabs(dy));
        const Cost each =
            !leaps && dx != 0 && dy != 0 ? question->rule->is.diagonal : COST_STRAIGHT;
        walk->cost = cost_add(walk->cost, (Cost)steps * each);
        walk->steps += steps;
    }
    return check_end(question, "ends", path.points[path.length - 1], question->goal, error);
}
