#include "judge/formula.h"

#include <stdlib.h>

enum { NO_PATH = -1 };

// Deliberately not the formula of `knight-admissible`, which this one judges. It counts moves by
// how far the goal lies off the diagonal.
static int64_t knight_on_plane(int64_t far, int64_t near) {
    if (far == 1 && near == 0) {
        return 3;
    }
    if (far == 2 && near == 2) {
        return 4;
    }
    const int64_t off = far - near;
    return near > off ? off + 2 * ((near - off + 2) / 3) : off - 2 * ((off - near) / 4);
}

// One axis of a case.
typedef struct {
    int64_t side;
    int64_t low; // the lesser coordinate
    int64_t gap;
} Axis;

static bool at_edge(const Axis *axis, int64_t coordinate) {
    return coordinate == 0 || coordinate == axis->side - 1;
}

// Where a narrow board takes away every shortest route of the plane, for ends that differ only
// along one axis.
static bool is_cramped(const Axis *along, const Axis *across) {
    const bool middle_of_three = across->side == 3 && across->low == 1;
    const bool side_of_four = along->side == 4;
    return across->gap == 0 &&
           ((middle_of_three && along->gap == 2) ||
            (middle_of_three && side_of_four && along->gap == 1 && along->low == 1) ||
            (side_of_four && along->gap == 3 && at_edge(across, across->low)));
}

static int64_t knight_distance(const Shape *shape, Point start, Point goal) {
    const Axis x = {shape->width, LEAST(start.x, goal.x), llabs((int64_t)start.x - goal.x)};
    const Axis y = {shape->height, LEAST(start.y, goal.y), llabs((int64_t)start.y - goal.y)};
    const int64_t unbounded = knight_on_plane(GREATEST(x.gap, y.gap), LEAST(x.gap, y.gap));
    if (shape->width == 0 || unbounded == 0) {
        return unbounded;
    }
    const Axis *narrow = x.side < y.side ? &x : &y;
    const Axis *wide = x.side < y.side ? &y : &x;
    if (narrow->side <= 2) {
        // Every move goes two cells along and changes lane.
        const bool reachable =
            narrow->side == 2 && wide->gap % 2 == 0 && wide->gap / 2 % 2 == narrow->gap;
        return reachable ? wide->gap / 2 : NO_PATH;
    }
    const Point centre = {1, 1};
    if (wide->side == 3 && (point_equal(start, centre) || point_equal(goal, centre))) {
        return NO_PATH;
    }
    const bool in_corner = (at_edge(&x, start.x) && at_edge(&y, start.y)) ||
                           (at_edge(&x, goal.x) && at_edge(&y, goal.y));
    const bool detour =
        (in_corner && x.gap == 1 && y.gap == 1) || is_cramped(&x, &y) || is_cramped(&y, &x);
    return unbounded + (detour ? 2 : 0);
}

// Without walls, nothing blocks a horse's leg.
FormulaResult knight_formula(const Reading *reading, Point start, Point goal, Walk *least) {
    const int64_t moves = knight_distance(&reading->board->shape, start, goal);
    if (moves == NO_PATH) {
        return FORMULA_NO_PATH;
    }
    *least = (Walk){(Cost)moves * reading->step, moves};
    return FORMULA_PATH;
}

FormulaResult leaper_formula(const Reading *reading, Point start, Point goal, Walk *least) {
    const int64_t one = reading->name.legs[0];
    const int64_t other = reading->name.legs[1];
    if (one * other == 2) {
        return knight_formula(reading, start, goal, least);
    }
    int64_t divisor = one;
    for (int64_t rest = other; rest != 0;) {
        const int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    // It keeps to multiples of its legs' divisor and, if the legs then sum to an even number, to
    // one colour.
    const int64_t dx = (int64_t)goal.x - start.x;
    const int64_t dy = (int64_t)goal.y - start.y;
    const bool keeps_colour = (one + other) / divisor % 2 == 0;
    const bool ruled_out =
        dx % divisor != 0 || dy % divisor != 0 || (keeps_colour && (dx + dy) / divisor % 2 != 0);
    return ruled_out ? FORMULA_NO_PATH : FORMULA_NONE;
}

FormulaResult grid_formula(const Reading *reading, Point start, Point goal, Walk *least) {
    const int64_t dx = llabs((int64_t)start.x - goal.x);
    const int64_t dy = llabs((int64_t)start.y - goal.y);
    const uint64_t diagonal = reading->definition->length(reading, (Place){0, 0}, (Place){1, 1});
    const int64_t diagonals = diagonal > 0 && diagonal <= 2 * reading->step ? LEAST(dx, dy) : 0;
    const int64_t straights = dx + dy - 2 * diagonals;
    *least =
        (Walk){(Cost)straights * reading->step + (Cost)diagonals * diagonal, straights + diagonals};
    return FORMULA_PATH;
}

// Each change of line gains half a cell along the lines for nothing.
FormulaResult hexagon_formula(const Reading *reading, Point start, Point goal, Walk *least) {
    const Place one = reading->definition->centre(place_of(start));
    const Place other = reading->definition->centre(place_of(goal));
    const int64_t lines = llabs(one.y - other.y);
    const int64_t steps = lines + GREATEST(llabs(one.x - other.x) - lines, 0) / 2;
    *least = (Walk){(Cost)steps * reading->step, steps};
    return FORMULA_PATH;
}

FormulaResult formula_distance(const Reading *reading, Point start, Point goal, Walk *least) {
    *least = (Walk){0};
    return reading->board->walls || !reading->definition->formula
               ? FORMULA_NONE
               : reading->definition->formula(reading, start, goal, least);
}
