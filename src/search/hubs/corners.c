#include "search/hubs/corners.h"

#include <stdlib.h>

enum { STRAIGHT_MOVES = 4, ENDS_AT_CORNER = 1 };

// The straight moves that make up a diagonal one, in the grids' order.
static int32_t across_of(int32_t diagonal) {
    return (diagonal - STRAIGHT_MOVES) / 2;
}

static int32_t down_of(int32_t diagonal) {
    return 2 + diagonal % 2;
}

// Both parts of some diagonal are open, but not the diagonal itself.
static bool is_corner(uint32_t legal) {
    bool found = false;
    for (int32_t diagonal = STRAIGHT_MOVES; diagonal < MAX_MOVES; diagonal++) {
        found |= legal >> across_of(diagonal) & legal >> down_of(diagonal) & ~legal >> diagonal & 1;
    }
    return found;
}

uint32_t corners_count(const Graph *graph) {
    uint32_t count = 0;
    for (size_t cell = 0; cell < graph->cell_count; cell++) {
        count += is_corner(graph->forward[cell]);
    }
    return count;
}

size_t corners_bytes(const Graph *graph, uint32_t count) {
    return graph->cell_count * (sizeof(uint32_t) + sizeof(uint16_t[4])) + count * sizeof(Spot);
}

static void measure_clearance(const Corners *corners, Cell cell, int32_t move) {
    const Cell next = cell + corners->graph->steps[move];
    if (corners->graph->forward[cell] >> move & 1) {
        corners->clearances[cell][move] =
            (uint16_t)(2 + (corners->numbers[next] != NO_CORNER ? ENDS_AT_CORNER
                                                                : corners->clearances[next][move]));
    }
}

bool corners_find(Corners *corners, const Graph *graph, uint32_t count) {
    *corners = (Corners){graph, 0, malloc((count + 1) * sizeof(Spot)),
                         malloc(graph->cell_count * sizeof(uint32_t)),
                         calloc(graph->cell_count, sizeof *corners->clearances)};
    if (!corners->spots || !corners->numbers || !corners->clearances) {
        return false;
    }
    for (Cell cell = 0; cell < (Cell)graph->cell_count; cell++) {
        corners->numbers[cell] = is_corner(graph->forward[cell]) ? corners->count : NO_CORNER;
        if (corners->numbers[cell] != NO_CORNER) {
            const Point point = graph_point(graph, cell);
            corners->spots[corners->count++] = (Spot){(int16_t)point.x, (int16_t)point.y};
        }
    }
    // Moves 1 and 3 lead to earlier cells, and 0 and 2 to later ones.
    for (Cell cell = 0, back = (Cell)graph->cell_count - 1; back >= 0; cell++, back--) {
        measure_clearance(corners, cell, 1);
        measure_clearance(corners, cell, 3);
        measure_clearance(corners, back, 0);
        measure_clearance(corners, back, 2);
    }
    return true;
}

void corners_free(Corners *corners) {
    free(corners->spots);
    free(corners->numbers);
    free(corners->clearances);
    *corners = (Corners){0};
}

size_t most_legs(const Graph *graph) {
    return (size_t)MAX_MOVES *
           (size_t)(LEAST(graph->board->shape.width, graph->board->shape.height) + 1);
}

typedef struct {
    const Corners *corners;
    Leg *legs;
    Surroundings found;
} Scan;

// Looks along one straight move, no further than `most` steps, from a cell that many diagonals out.
// Gives how far the next such line may look.
static inline int32_t look_along(Scan *scan, Cell cell, int32_t diagonals, int32_t move,
                                 int32_t most) {
    const Corners *corners = scan->corners;
    const int32_t clearance = corners->clearances[cell][move];
    const int32_t steps = clearance / 2;
    const bool sees_corner = clearance & ENDS_AT_CORNER && steps <= most;
    if (sees_corner) {
        scan->legs[scan->found.count++] =
            (Leg){corners->numbers[cell + steps * corners->graph->steps[move]],
                  (uint32_t)(diagonals * HUB_DIAGONAL + steps * HUB_STEP)};
    }
    scan->found.reach = GREATEST(scan->found.reach, diagonals + LEAST(steps, most));
    return LEAST(most, steps - sees_corner);
}

Surroundings corners_around(const Corners *corners, Point from, Leg *legs) {
    const Graph *graph = corners->graph;
    const Cell origin = graph_cell(graph, from);
    Scan scan = {corners, legs, {0}};
    int32_t straight[STRAIGHT_MOVES];
    for (int32_t move = 0; move < STRAIGHT_MOVES; move++) {
        straight[move] = look_along(&scan, origin, 0, move, INT32_MAX);
    }
    for (int32_t move = STRAIGHT_MOVES; move < MAX_MOVES; move++) {
        int32_t across = straight[across_of(move)];
        int32_t down = straight[down_of(move)];
        Cell cell = origin;
        for (int32_t diagonals = 1; graph->forward[cell] >> move & 1; diagonals++) {
            cell += graph->steps[move];
            scan.found.work++;
            if (corners->numbers[cell] != NO_CORNER) {
                legs[scan.found.count++] =
                    (Leg){corners->numbers[cell], (uint32_t)diagonals * HUB_DIAGONAL};
                scan.found.reach = GREATEST(scan.found.reach, diagonals);
                break;
            }
            across = look_along(&scan, cell, diagonals, across_of(move), across);
            down = look_along(&scan, cell, diagonals, down_of(move), down);
        }
    }
    return scan.found;
}
