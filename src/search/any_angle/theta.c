/* The searches over the cells' own points: Theta*, Lazy Theta*, and A* on the grid with smoothing.
 */
#include "search/any_angle/angle_search.h"

typedef enum { THETA, LAZY_THETA, ON_THE_GRID } Variant;

enum { CLOSED = 1, NEIGHBOURS = 8 };

static const Point steps[NEIGHBOURS] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                        {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};

typedef struct {
    Search *search;
    const Sight *sight;
    AngleNode *nodes;
    uint32_t stamp;
} Grid;

static uint32_t number_of(const Grid *grid, Point cell) {
    return (uint32_t)(cell.y * grid->sight->width + cell.x);
}

static Point cell_of(const Grid *grid, uint32_t number) {
    const uint32_t width = (uint32_t)grid->sight->width;
    return (Point){(int32_t)(number % width), (int32_t)(number / width)};
}

static bool sees(const Grid *grid, Point from, Point to) {
    return sight_is_clear(grid->sight, sight_point_of(grid->sight, from),
                          sight_point_of(grid->sight, to));
}

static double distance(const Grid *grid, Point from, Point to) {
    return length_between(sight_point_of(grid->sight, from), sight_point_of(grid->sight, to));
}

// 0 if there is no such step. Under ends=corner, one that squeezes may have to go round by the
// shared vertex.
static inline double step_cost(const Grid *grid, Point from, Point to, Variant variant) {
    const Sight *sight = grid->sight;
    if (!sight_is_free(sight, to.x, to.y) || from.x == to.x || from.y == to.y) {
        return sight_is_free(sight, to.x, to.y);
    }
    const int32_t free_sides =
        sight_is_free(sight, from.x, to.y) + sight_is_free(sight, to.x, from.y);
    if (free_sides == 2 || variant == ON_THE_GRID) {
        return free_sides == 2 || sight->squeezes ? M_SQRT2 : 0;
    }
    return sees(grid, from, to) ? M_SQRT2 : sight->squeezes ? 2 : 0;
}

static inline double estimate(const Grid *grid, Point cell, Variant variant) {
    const Point goal = grid->search->goal;
    const int32_t dx = abs(cell.x - goal.x);
    const int32_t dy = abs(cell.y - goal.y);
    return variant == ON_THE_GRID ? GREATEST(dx, dy) + (M_SQRT2 - 1) * LEAST(dx, dy)
                                  : distance(grid, cell, goal);
}

static inline void observe(const Grid *grid, EventKind kind, Point cell, Variant variant) {
    if (grid->search->observer) {
        angle_observe(grid->search, kind, cell, sight_point_of(grid->sight, cell),
                      grid->nodes[number_of(grid, cell)].g, estimate(grid, cell, variant));
    }
}

// Lazy Theta* took the line of sight on trust. Where there is none, the best closed neighbour is
// the parent.
static void verify_parent(const Grid *grid, Point cell, AngleNode *node) {
    if (node->parent == NO_PARENT || sees(grid, cell_of(grid, node->parent), cell)) {
        return;
    }
    node->g = INFINITY;
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        const Point other = {cell.x + steps[i].x, cell.y + steps[i].y};
        const double cost = step_cost(grid, cell, other, LAZY_THETA);
        const AngleNode *before = cost > 0 ? &grid->nodes[number_of(grid, other)] : NULL;
        if (before && before->stamp == grid->stamp + CLOSED && before->g + cost < node->g) {
            node->g = before->g + cost;
            node->parent = number_of(grid, other);
        }
    }
}

// False past the budget.
ALWAYS_INLINE bool expand(const Grid *grid, uint32_t number, Point cell, Variant variant) {
    Search *search = grid->search;
    const AngleNode *node = &grid->nodes[number];
    const uint32_t anchor =
        variant == ON_THE_GRID || node->parent == NO_PARENT ? number : node->parent;
    const Point anchor_cell = cell_of(grid, anchor);
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        const Point to = {cell.x + steps[i].x, cell.y + steps[i].y};
        const double cost = step_cost(grid, cell, to, variant);
        AngleNode *next = cost > 0 ? &grid->nodes[number_of(grid, to)] : NULL;
        search->answer.metrics.generated += cost > 0;
        if (!next || next->stamp == grid->stamp + CLOSED) {
            continue;
        }
        const double known = next->stamp == grid->stamp ? next->g - 1e-9 : (double)INFINITY;
        AngleNode way = {variant == ON_THE_GRID
                             ? node->g + cost
                             : grid->nodes[anchor].g + distance(grid, anchor_cell, to),
                         anchor, grid->stamp};
        if (variant == THETA && way.g < known && !sees(grid, anchor_cell, to)) {
            way = (AngleNode){node->g + cost, number, grid->stamp};
        }
        if (way.g < known) {
            *next = way;
            observe(grid, CELL_OPENED, to, variant);
            // Among equal paths on the grid, the one that has come further goes first.
            const double h = estimate(grid, to, variant) * (variant == ON_THE_GRID ? 1 + 1e-11 : 1);
            if (!angle_open(search->angle, (AngleEntry){way.g + h, number_of(grid, to), 0},
                            &search->budget)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_cell(const Grid *grid, Point cell) {
    const AngleMemory *memory = grid->search->angle;
    const HalfPoint to = sight_point_of(grid->sight, cell);
    const HalfPoint from = memory->bend_count > 0
                               ? ((const HalfPoint *)memory->bends.data)[memory->bend_count - 1]
                               : to;
    const bool goes_round = abs(to.x - from.x) == 2 && abs(to.y - from.y) == 2 &&
                            !sight_is_clear(grid->sight, from, to);
    return (!goes_round || angle_add_bend(grid->search, (HalfPoint){GREATEST(from.x, to.x),
                                                                    GREATEST(from.y, to.y)})) &&
           angle_add_bend(grid->search, to);
}

// From the start on, a point is dropped if the one kept before it sees the one after.
static void pull_tight(const Grid *grid) {
    AngleMemory *memory = grid->search->angle;
    HalfPoint *bends = memory->bends.data;
    size_t kept = 1;
    for (size_t i = 1; i < memory->bend_count; i++) {
        if (i + 1 == memory->bend_count ||
            !sight_is_clear(grid->sight, bends[kept - 1], bends[i + 1])) {
            bends[kept++] = bends[i];
        }
    }
    memory->bend_count = kept;
}

static void answer(const Grid *grid, Variant variant) {
    bool good = true;
    for (uint32_t number = number_of(grid, grid->search->goal); good && number != NO_PARENT;
         number = grid->nodes[number].parent) {
        good = add_cell(grid, cell_of(grid, number));
    }
    if (good) {
        angle_reverse_bends(grid->search->angle, 0);
        if (variant == ON_THE_GRID) {
            pull_tight(grid);
        }
        angle_answer(grid->search);
    }
}

ALWAYS_INLINE void solve(Search *search, Variant variant) {
    AngleMemory *memory = search->angle;
    const Grid grid = {search, search->table, memory->nodes.data, memory->stamp};
    int64_t *expanded = &search->answer.metrics.expanded;
    if (!search->graph->board->walls) {
        angle_answer_if_in_sight(search, grid.sight);
        return;
    }
    grid.nodes[number_of(&grid, search->start)] = (AngleNode){0, NO_PARENT, grid.stamp};
    observe(&grid, CELL_OPENED, search->start, variant);
    bool good =
        angle_open(memory, (AngleEntry){0, number_of(&grid, search->start), 0}, &search->budget);
    while (good && memory->open_count > 0) {
        const uint32_t number = angle_take(memory).node;
        const Point cell = cell_of(&grid, number);
        if (grid.nodes[number].stamp != grid.stamp) {
            continue;
        }
        if (variant == LAZY_THETA) {
            verify_parent(&grid, cell, &grid.nodes[number]);
        }
        if (point_equal(cell, search->goal)) {
            answer(&grid, variant);
            return;
        }
        grid.nodes[number].stamp += CLOSED;
        good = *expanded < search->max_expansions;
        if (good) {
            ++*expanded;
            observe(&grid, CELL_EXPANDED, cell, variant);
            good = expand(&grid, number, cell, variant);
        }
    }
    if (!good) {
        search_stop(search, *expanded);
    }
}

static void solve_theta(Search *search) {
    solve(search, THETA);
}

static void solve_lazy_theta(Search *search) {
    solve(search, LAZY_THETA);
}

static void solve_smoothed(Search *search) {
    solve(search, ON_THE_GRID);
}

static bool prepare(Search *search) {
    const Board *board = search->graph->board;
    return angle_prepare(search, board->walls ? (size_t)shape_area(&board->shape) : 0);
}

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(Sight);
}

static bool build(const Graph *graph, Table *table) {
    Budget budget = {.limit = table->order.most_bytes};
    const bool good = !graph->board->walls || sight_build(table->data, graph, &budget);
    table->held_bytes = budget.used;
    return good;
}

static void finish(Table *table) {
    sight_free(table->data);
}

static const TableKind runs_table = {.name = "runs of free cells",
                                     .measure = measure,
                                     .build = build,
                                     .finish = finish,
                                     .only_board = true};

const Kernel any_angle_theta = {
    .name = "Theta*", .solve = solve_theta, .table = &runs_table, .prepare = prepare};
const Kernel any_angle_lazy_theta = {
    .name = "Lazy Theta*", .solve = solve_lazy_theta, .table = &runs_table, .prepare = prepare};
const Kernel any_angle_smoothed = {
    .name = "smoothed A*", .solve = solve_smoothed, .table = &runs_table, .prepare = prepare};
