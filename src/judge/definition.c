#include "judge/definition.h"

#include "judge/formula.h"

#include "judge/segments.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The manual's units, in which √2 and 1.4 steps are whole numbers.
static const uint64_t STEP = 543339720;
static const uint64_t ROOT_TWO = 768398401;
// For lengths that are no sums of those: as fine as a double is.
static const uint64_t FINE_STEP = UINT64_C(1) << 50;
// A cell's cost is kept to 13 decimals, and a move pays four quarters.
static const double CELL_PRECISION = 1e13;
enum { QUARTERS = 4 };

static bool has_legs(Place offset, int64_t one, int64_t other) {
    const int64_t across = llabs(offset.x);
    const int64_t down = llabs(offset.y);
    return LEAST(across, down) == LEAST(one, other) &&
           GREATEST(across, down) == GREATEST(one, other);
}

static uint64_t knight_length(const Reading *reading, UNUSED Place from, Place offset) {
    return has_legs(offset, 1, 2) ? reading->step : 0;
}

static uint64_t leaper_length(const Reading *reading, UNUSED Place from, Place offset) {
    return has_legs(offset, reading->name.legs[0], reading->name.legs[1]) ? reading->step : 0;
}

static uint64_t four_way_length(const Reading *reading, UNUSED Place from, Place offset) {
    return has_legs(offset, 0, 1) ? reading->step : 0;
}

static uint64_t king_length(const Reading *reading, UNUSED Place from, Place offset) {
    return has_legs(offset, 0, 1) || has_legs(offset, 1, 1) ? reading->step : 0;
}

static uint64_t octile_length(const Reading *reading, Place from, Place offset) {
    return has_legs(offset, 1, 1) ? reading->diagonal : four_way_length(reading, from, offset);
}

static uint64_t ten_fourteen_length(const Reading *reading, Place from, Place offset) {
    return has_legs(offset, 1, 1) ? reading->step / 10 * 14
                                  : four_way_length(reading, from, offset);
}

// Where a hexagon's centre lies: which line it is in, and how many half cells along that.
static Place axial_centre(Place cell) {
    return (Place){2 * cell.x + cell.y, cell.y};
}

static Place odd_row_centre(Place cell) {
    return (Place){2 * cell.x + (cell.y % 2 != 0), cell.y};
}

static Place even_row_centre(Place cell) {
    return (Place){2 * cell.x + (cell.y % 2 == 0), cell.y};
}

static Place odd_column_centre(Place cell) {
    return odd_row_centre((Place){cell.y, cell.x});
}

static Place even_column_centre(Place cell) {
    return even_row_centre((Place){cell.y, cell.x});
}

static uint64_t hexagon_length(const Reading *reading, Place from, Place offset) {
    const Place one = reading->definition->centre(from);
    const Place other = reading->definition->centre(place_after(from, offset));
    const int64_t halves = llabs(one.x - other.x);
    const int64_t lines = llabs(one.y - other.y);
    return (lines == 0 && halves == 2) || (lines == 1 && halves == 1) ? reading->step : 0;
}

static const char *horse_obstacle(const Reading *reading, Place from, Place offset) {
    const Place leg = llabs(offset.x) == 2 ? (Place){offset.x / 2, 0} : (Place){0, offset.y / 2};
    return is_free_cell(reading, place_after(from, leg))
               ? NULL
               : "is blocked by the wall at the horse's leg";
}

// For a straight step these are its own two ends.
static int32_t free_sides(const Reading *reading, Place from, Place offset) {
    return is_free_cell(reading, (Place){from.x + offset.x, from.y}) +
           is_free_cell(reading, (Place){from.x, from.y + offset.y});
}

static const char *corner_obstacle(const Reading *reading, Place from, Place offset) {
    return free_sides(reading, from, offset) == 2 ? NULL : "cuts the corner of a wall";
}

static const char *gap_obstacle(const Reading *reading, Place from, Place offset) {
    return free_sides(reading, from, offset) >= 1 ? NULL : "squeezes between two walls";
}

static const char *sight_obstacle(const Reading *reading, Place from, Place offset) {
    const Point first = {(int32_t)from.x, (int32_t)from.y};
    return is_in_sight(reading, first,
                       (Point){first.x + (int32_t)offset.x, first.y + (int32_t)offset.y})
               ? NULL
               : "crosses a wall";
}

static FormulaResult line_formula(const Reading *reading, Point start, Point goal, Walk *least) {
    const Cost cost =
        cost_of_length(reading, hypot((double)goal.x - start.x, (double)goal.y - start.y));
    *least = (Walk){cost, cost > 0};
    return FORMULA_PATH;
}

static const Definition definitions[] = {
    {"knight", knight_length, .formula = knight_formula},
    {"horse", knight_length, .obstacle = horse_obstacle, .formula = knight_formula},
    {"leaper", leaper_length, .formula = leaper_formula},
    {"grid4", four_way_length, .formula = grid_formula, .has_runs = true},
    {"king", king_length, .formula = grid_formula, .has_runs = true},
    {"octile", octile_length, .obstacle = corner_obstacle, .formula = grid_formula,
     .has_runs = true},
    {"octile-cut", octile_length, .obstacle = gap_obstacle, .formula = grid_formula,
     .has_runs = true},
    {"octile-squeeze", octile_length, .formula = grid_formula, .has_runs = true},
    {"octile-10-14", ten_fourteen_length, .formula = grid_formula, .has_runs = true,
     .step_value = 10},
    {"hex", hexagon_length, .formula = hexagon_formula, .centre = axial_centre},
    {"hex-odd-r", hexagon_length, .formula = hexagon_formula, .centre = odd_row_centre},
    {"hex-even-r", hexagon_length, .formula = hexagon_formula, .centre = even_row_centre},
    {"hex-odd-q", hexagon_length, .formula = hexagon_formula, .centre = odd_column_centre},
    {"hex-even-q", hexagon_length, .formula = hexagon_formula, .centre = even_column_centre},
    {"any-angle", octile_length, .obstacle = sight_obstacle, .formula = line_formula,
     .is_any_angle = true},
};

bool reading_init(Reading *reading, const Board *board, const RuleName *name) {
    *reading = (Reading){.board = board,
                         .name = *name,
                         .step = name->diagonal ? BILLION : STEP,
                         .diagonal = name->diagonal ? name->diagonal : ROOT_TWO,
                         .priced = board->costs || name->diagonal};
    for (size_t i = 0; i < COUNT_OF(definitions) && !reading->definition; i++) {
        if (strcmp(definitions[i].family, name->family) == 0) {
            reading->definition = &definitions[i];
            reading->unit = reading->step / GREATEST(definitions[i].step_value, 1);
        }
    }
    if (reading->definition && reading->definition->is_any_angle) {
        reading->unit = reading->step = FINE_STEP;
        reading->diagonal = (uint64_t)cost_of_length(reading, sqrt(2));
        reading->priced = true;
    }
    reading->unit *= board->costs ? QUARTERS * (uint64_t)CELL_PRECISION : 1;
    return reading->definition != NULL;
}

const char *move_fault(const Reading *reading, Place from, Place offset) {
    return fault_of_move_with_length(reading, from, offset,
                                     reading->definition->length(reading, from, offset));
}

// The whole part is scaled apart, so that a dear cell loses none of its decimals.
static Cost cell_cost(const Reading *reading, int64_t x, int64_t y) {
    const double cost = reading->board->costs[y * reading->board->shape.width + x];
    const int64_t whole = (int64_t)cost;
    return (Cost)whole * (uint64_t)CELL_PRECISION +
           (uint64_t)llround((cost - (double)whole) * CELL_PRECISION);
}

Cost price_of_move(const Reading *reading, Place from, Place offset, uint64_t length) {
    if (!reading->board->costs) {
        return length;
    }
    const Place to = place_after(from, offset);
    const Cost entered = cell_cost(reading, to.x, to.y);
    if (reading->name.charge == CHARGE_ENTER) {
        return QUARTERS * entered * length;
    }
    const Cost ends = entered + cell_cost(reading, from.x, from.y);
    if (reading->name.charge == CHARGE_MEAN || offset.x == 0 || offset.y == 0) {
        return 2 * ends * length;
    }
    return (ends + cell_cost(reading, from.x, to.y) + cell_cost(reading, to.x, from.y)) * length;
}

bool has_whole_costs(const Reading *reading) {
    const uint64_t diagonal = reading->definition->length(reading, (Place){0, 0}, (Place){1, 1});
    return !reading->priced && diagonal != ROOT_TWO;
}
