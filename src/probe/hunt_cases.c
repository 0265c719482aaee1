#include "probe/hunt_cases.h"

#include "input/case.h"
#include "input/generate.h"
#include "probe/traps.h"
#include "support/memory.h"

#include <stdlib.h>

enum { SMALL_SIDES = 5, CHESS_SIDE = 8, QUERIES_PER_BOARD = 10, LONG_BOARD_WIDTH = 12 };

// Boards for what goes wrong only in a long search: small counters, caps, packed keys, and a
// heuristic that is slightly too large.
enum { FEAT_FLOOD, FEAT_SERPENT, FIRST_LONG_FEAT, FEAT_COUNT = FIRST_LONG_FEAT + 8 };

static int64_t area_of(Point size) {
    return (int64_t)size.x * size.y;
}

static int order_sizes(const void *first, const void *second) {
    const Point *a = first;
    const Point *b = second;
    return area_of(*a) != area_of(*b) ? ORDER_OF(area_of(*a), area_of(*b)) : ORDER_OF(a->y, b->y);
}

HuntCases hunt_cases_open(const HuntLimits *limits, uint64_t seed, int64_t pair_budget) {
    HuntCases cases = {.limits = limits, .random = {.seed = seed}};
    const Point least = limits->least;
    const Point most = limits->most;
    size_t count = 0;
    for (Point size = least; size.y <= LEAST(most.y, least.y + CHESS_SIDE); size.y++) {
        for (size.x = least.x; size.x <= LEAST(most.x, least.x + CHESS_SIDE); size.x++) {
            const bool chess =
                limits->rule.family->leaps && size.x == CHESS_SIDE && size.y == CHESS_SIDE;
            if (chess || (size.x < least.x + SMALL_SIDES && size.y < least.y + SMALL_SIDES)) {
                APPEND(cases.open_sizes, count, size);
            }
        }
    }
    array_sort(cases.open_sizes, count, sizeof(Point), order_sizes);
    for (; cases.open_count < count; cases.open_count++) {
        const int64_t area = area_of(cases.open_sizes[cases.open_count]);
        pair_budget -= area * area;
        if (pair_budget < 0) {
            break;
        }
    }
    cases.exhaustive =
        !limits->walls &&
        (int64_t)cases.open_count == (int64_t)(most.x - least.x + 1) * (most.y - least.y + 1);
    return cases;
}

void hunt_cases_close(HuntCases *cases) {
    graph_release(cases->task.graph);
    free(cases->open_sizes);
}

static int32_t random_side(Random *random, int32_t least, int32_t most, double grown) {
    const int32_t top = LEAST(most, least + 4 + (int32_t)(grown * grown * (most - least)));
    const bool narrow = random_percent(random, 8);
    return narrow ? random_between(random, least, LEAST(top, least + 3))
                  : random_between(random, GREATEST(least, top / 3), top);
}

static void wall_off(uint8_t *walls, const Shape *shape, const Rule *rule, Point cell) {
    walls[cell.y * shape->width + cell.x] = 0;
    for (int32_t move = 0; move < rule->move_count; move++) {
        const Point to = {cell.x + rule->moves[move].offset.x, cell.y + rule->moves[move].offset.y};
        if (shape_contains(shape, to.x, to.y)) {
            walls[to.y * shape->width + to.x] = 1;
        }
    }
}

// Its first query runs from corner to corner.
static void deal_feat(HuntCases *cases) {
    const HuntLimits *limits = cases->limits;
    const size_t feat = cases->feat++;
    Point size = limits->most;
    if (feat >= FIRST_LONG_FEAT) {
        const Point narrow = {GREATEST(limits->least.x, LEAST(size.x, LONG_BOARD_WIDTH)),
                              GREATEST(limits->least.y, LEAST(size.y, LONG_BOARD_WIDTH))};
        size =
            feat % 2 ? (Point){limits->longest.x, narrow.y} : (Point){narrow.x, limits->longest.y};
    }
    uint8_t *walls =
        limits->walls && feat != FEAT_FLOOD ? allocate((size_t)area_of(size), 1) : NULL;
    for (int32_t cell = 1; walls && cell < area_of(size) - 1; cell++) {
        const int32_t y = cell / size.x;
        const int32_t gap = y % 4 == 1 ? size.x - 1 : 0;
        walls[cell] = feat == FEAT_SERPENT
                          ? y % 2 == 1 && y + 1 < size.y && cell % size.x != gap
                          : random_percent(&cases->random, (int32_t)(1 + feat * feat / 4));
    }
    cases->task = (Task){graph_of_walls(&limits->rule, size.x, size.y, walls),
                         {0, 0},
                         {size.x - 1, size.y - 1},
                         EXPECTED_UNKNOWN};
    cases->asked = 1;
    cases->quota = QUERIES_PER_BOARD;
}

// `last` is the size of the board before: keeping it trips a solver that reloads only on a new
// size.
static void deal_board(HuntCases *cases, double grown, Shape last) {
    static const char *const kinds[] = {"random", "random", "random", "random", "random",
                                        "random", "fences", "fences", "maze",   "rooms"};
    const HuntLimits *limits = cases->limits;
    Random *random = &cases->random;
    Shape shape = {.width = random_side(random, limits->least.x, limits->most.x, grown)};
    shape.height = random_side(random, limits->least.y, limits->most.y, grown);
    if (shape_area(&last) <= 2 * shape_area(&shape) && random_percent(random, 10)) {
        shape = (Shape){.width = last.width, .height = last.height};
    }
    cases->task.goal.x = random_between(random, 0, shape.width - 1);
    cases->task.goal.y = random_between(random, 0, shape.height - 1);
    uint8_t *walls = NULL;
    if (limits->walls && !random_percent(random, 5)) {
        // The rules that slip past corners, or leap, need more walls to be held up.
        const bool slips = limits->rule.move_count > 4 && limits->rule.traits & TRAIT_UNBLOCKED;
        walls = allocate((size_t)shape_area(&shape), 1);
        const MapKind *kind =
            map_kind_named(kinds[random_below(random, COUNT_OF(kinds))], &(Error){0});
        kind->fill(walls, shape.width, shape.height, random_between(random, 5, slips ? 55 : 38),
                   random);
        for (int64_t holes = kind == map_kinds ? 0
                                               : (int64_t)random_below(
                                                     random, (uint64_t)shape_area(&shape) / 4 + 1);
             holes > 0; holes--) {
            walls[random_below(random, (uint64_t)shape_area(&shape))] = 0;
        }
        walls[cases->task.goal.y * shape.width + cases->task.goal.x] = 0;
        if (random_percent(random, 10)) {
            wall_off(walls, &shape, &limits->rule, cases->task.goal);
        }
    }
    cases->task.graph = graph_of_walls(&limits->rule, shape.width, shape.height, walls);
    cases->quota = QUERIES_PER_BOARD;
}

static int32_t near_an_edge(Random *random, int32_t side) {
    const int32_t inset = random_between(random, 0, LEAST(side - 1, 2)) / 2;
    return random_percent(random, 50) ? inset : side - 1 - inset;
}

// Corners and edges come up far more often than chance would have them.
static Point deal_point(HuntCases *cases) {
    const Board *board = cases->task.graph->board;
    Random *random = &cases->random;
    Point point = random_free_point(board, random);
    const Point fallback = point;
    point.x = random_percent(random, 45) ? near_an_edge(random, board->shape.width) : point.x;
    point.y = random_percent(random, 45) ? near_an_edge(random, board->shape.height) : point.y;
    const bool may_block = cases->limits->blocked_ends && random_percent(random, 30);
    return may_block || board_is_free(board, point.x, point.y) ? point : fallback;
}

// A query often shares an end with the one before, which is what trips a stale cache.
static void deal_query(HuntCases *cases) {
    Task *task = &cases->task;
    Random *random = &cases->random;
    const Task last = *task;
    const int32_t roll = cases->asked == 0 ? 0 : random_between(random, 0, 99);
    task->start = deal_point(cases);
    task->goal = deal_point(cases);
    if (roll < 8) {
        task->goal = last.goal;
    } else if (roll < 14) {
        task->start = last.start;
    } else if (roll < 18) {
        task->start = last.goal;
        task->goal = last.start;
    } else if (roll < 21) {
        task->goal = task->start;
    } else if (roll < 28) {
        Point near = task->start;
        near.x += random_between(random, -3, 3);
        near.y += random_between(random, -3, 3);
        task->goal = board_is_free(task->graph->board, near.x, near.y) ? near : task->goal;
    }
}

static bool deal_trap(HuntCases *cases) {
    while (cases->trap < trap_count) {
        if (trap_deal(cases->trap++, cases->limits, &cases->task)) {
            cases->quota = 0;
            return true;
        }
    }
    return false;
}

const Task *hunt_cases_next(HuntCases *cases, double grown) {
    Task *task = &cases->task;
    if (cases->asked == cases->quota) {
        const bool has_usual_board = task->graph &&
                                     task->graph->board->shape.width <= cases->limits->most.x &&
                                     task->graph->board->shape.height <= cases->limits->most.y;
        const Shape last = has_usual_board ? task->graph->board->shape : (Shape){0};
        graph_release(task->graph);
        *task = (Task){.expected = EXPECTED_UNKNOWN};
        cases->asked = 0;
        cases->all_pairs = cases->opened < cases->open_count;
        if (cases->all_pairs) {
            const Point size = cases->open_sizes[cases->opened++];
            task->graph = graph_of_walls(&cases->limits->rule, size.x, size.y, NULL);
            cases->quota = area_of(size) * area_of(size);
        } else if (cases->exhaustive) {
            return NULL;
        } else if (deal_trap(cases)) {
            return task;
        } else if (grown > 0.9 && cases->feat < FEAT_COUNT) {
            deal_feat(cases);
            return task;
        } else {
            deal_board(cases, grown, last);
        }
    }
    if (cases->all_pairs) {
        const int64_t width = task->graph->board->shape.width;
        const int64_t area = shape_area(&task->graph->board->shape);
        task->start =
            (Point){(int32_t)(cases->asked / area % width), (int32_t)(cases->asked / area / width)};
        task->goal =
            (Point){(int32_t)(cases->asked % area % width), (int32_t)(cases->asked % area / width)};
    } else {
        deal_query(cases);
    }
    cases->asked++;
    return task;
}
