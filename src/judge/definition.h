// The judge's own reading of a rule on a board, written out again from the manual. It shares no
// table, constant or helper with the searches: this is the one place where a second copy is the
// point.
#ifndef PATHRACE_JUDGE_DEFINITION_H
#define PATHRACE_JUDGE_DEFINITION_H

#include "board/answer.h"

#include <stdlib.h>

typedef struct Reading Reading;

// Coordinates in 64 bits, so that no sum of a point and a move overflows.
typedef struct {
    int64_t x;
    int64_t y;
} Place;

// What is known of the least cost without a search.
typedef enum { FORMULA_NONE, FORMULA_NO_PATH, FORMULA_PATH } FormulaResult;

typedef struct {
    Cost cost;
    int64_t steps;
} Walk;

typedef struct {
    const char *family;
    // The length of the move, or 0 if the rule has no such move from there, whatever the walls.
    uint64_t (*length)(const Reading *reading, Place from, Place offset);

    // The rest is optional.
    // Why walls other than its two ends bar the move, or NULL.
    const char *(*obstacle)(const Reading *reading, Place from, Place offset);
    FormulaResult (*formula)(const Reading *reading, Point start, Point goal, Walk *least);
    Place (*centre)(Place cell); // of a hexagon
    bool has_runs;       // two points on one row, column or diagonal stand for the steps between
    bool is_any_angle;   // its moves are then only the steps between neighbours; see segments.h
    uint64_t step_value; // what users see as the cost of a step, if that is not 1
} Definition;

struct Reading {
    const Definition *definition;
    const Board *board;
    RuleName name;
    uint64_t step; // lengths
    uint64_t diagonal;
    Cost unit;   // the cost that users see as 1
    bool priced; // by the cells, by diagonal= or by any angle, so that equal costs may differ a
                 // little
};

// False if the judge has no definition of the rule.
bool reading_init(Reading *reading, const Board *board, const RuleName *name);

// Why the move is illegal, or NULL. The cell that it leaves is taken to be free.
const char *move_fault(const Reading *reading, Place from, Place offset);
// Of a legal move of that length.
Cost price_of_move(const Reading *reading, Place from, Place offset, uint64_t length);
// Whether every cost is a whole number, as users see it.
bool has_whole_costs(const Reading *reading);

static inline Place place_of(Point point) {
    return (Place){point.x, point.y};
}

static inline Place place_after(Place from, Place offset) {
    return (Place){from.x + offset.x, from.y + offset.y};
}

static inline bool is_on_board(const Reading *reading, Place place) {
    enum { EDGE_OF_PLANE = 2000000000 };
    const Shape *shape = &reading->board->shape;
    if (shape->width == 0) {
        return llabs(place.x) <= EDGE_OF_PLANE && llabs(place.y) <= EDGE_OF_PLANE;
    }
    return place.x >= 0 && place.y >= 0 && place.x < shape->width && place.y < shape->height;
}

static inline bool is_free_cell(const Reading *reading, Place place) {
    const Board *board = reading->board;
    return is_on_board(reading, place) &&
           (!board->walls || board->walls[place.y * board->shape.width + place.x] == 0);
}

// As move_fault, given what the definition's `length` says of the move.
static inline const char *fault_of_move_with_length(const Reading *reading, Place from,
                                                    Place offset, uint64_t length) {
    const Definition *definition = reading->definition;
    const Place to = place_after(from, offset);
    if (length == 0) {
        return "is not a move of this rule";
    }
    if (!is_free_cell(reading, to)) {
        return is_on_board(reading, to) ? "lands on a wall" : "leaves the board";
    }
    return definition->obstacle ? definition->obstacle(reading, from, offset) : NULL;
}

static inline double value_of(const Reading *reading, Cost cost) {
    return cost_to_double(cost) / cost_to_double(reading->unit);
}

#endif
