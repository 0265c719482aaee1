#include "probe/quarry.h"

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

Quarry quarry_open(const Confines *confines, uint64_t seed, int64_t pair_budget) {
    Quarry quarry = {.confines = confines, .random = {.seed = seed}};
    const Point least = confines->least;
    const Point most = confines->most;
    size_t count = 0;
    for (Point size = least; size.y <= LEAST(most.y, least.y + CHESS_SIDE); size.y++) {
        for (size.x = least.x; size.x <= LEAST(most.x, least.x + CHESS_SIDE); size.x++) {
            const bool chess =
                rule_leaps(&confines->rule) && size.x == CHESS_SIDE && size.y == CHESS_SIDE;
            if (chess || (size.x < least.x + SMALL_SIDES && size.y < least.y + SMALL_SIDES)) {
                APPEND(quarry.open_sizes, count, size);
            }
        }
    }
    array_sort(quarry.open_sizes, count, sizeof(Point), order_sizes);
    for (; quarry.open_count < count; quarry.open_count++) {
        const int64_t area = area_of(quarry.open_sizes[quarry.open_count]);
        pair_budget -= area * area;
        if (pair_budget < 0) {
            break;
        }
    }
    quarry.exhaustive =
        !confines->walls &&
        (int64_t)quarry.open_count == (int64_t)(most.x - least.x + 1) * (most.y - least.y + 1);
    return quarry;
}

void quarry_close(Quarry *quarry) {
    graph_release(quarry->task.graph);
    free(quarry->open_sizes);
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
        const Point to = {cell.x + rule->moves[move].x, cell.y + rule->moves[move].y};
        if (shape_contains(shape, to.x, to.y)) {
            walls[to.y * shape->width + to.x] = 1;
        }
    }
}

// Its first query runs from corner to corner.
static void deal_feat(Quarry *quarry) {
    const Confines *confines = quarry->confines;
    const size_t feat = quarry->feat++;
    Point size = confines->most;
    if (feat >= FIRST_LONG_FEAT) {
        const Point narrow = {GREATEST(confines->least.x, LEAST(size.x, LONG_BOARD_WIDTH)),
                              GREATEST(confines->least.y, LEAST(size.y, LONG_BOARD_WIDTH))};
        size = feat % 2 ? (Point){confines->longest.x, narrow.y}
                        : (Point){narrow.x, confines->longest.y};
    }
    uint8_t *walls =
        confines->walls && feat != FEAT_FLOOD ? allocate((size_t)area_of(size), 1) : NULL;
    for (int32_t cell = 1; walls && cell < area_of(size) - 1; cell++) {
        const int32_t y = cell / size.x;
        const int32_t gap = y % 4 == 1 ? size.x - 1 : 0;
        walls[cell] = feat == FEAT_SERPENT
                          ? y % 2 == 1 && y + 1 < size.y && cell % size.x != gap
                          : random_percent(&quarry->random, (int32_t)(1 + feat * feat / 4));
    }
    quarry->task = (Task){graph_of_walls(&confines->rule, size.x, size.y, walls),
                          {0, 0},
                          {size.x - 1, size.y - 1},
                          EXPECTED_UNKNOWN};
    quarry->asked = 1;
    quarry->quota = QUERIES_PER_BOARD;
}

// `last` is the size of the board before: keeping it trips a solver that reloads only on a new
// size.
static void deal_board(Quarry *quarry, double grown, Shape last) {
    static const char *const kinds[] = {"random", "random", "random", "random", "random",
                                        "random", "fences", "fences", "maze",   "rooms"};
    const Confines *confines = quarry->confines;
    Random *random = &quarry->random;
    Shape shape = {.width = random_side(random, confines->least.x, confines->most.x, grown)};
    shape.height = random_side(random, confines->least.y, confines->most.y, grown);
    if (shape_area(&last) <= 2 * shape_area(&shape) && random_percent(random, 10)) {
        shape = (Shape){.width = last.width, .height = last.height};
    }
    quarry->task.goal.x = random_between(random, 0, shape.width - 1);
    quarry->task.goal.y = random_between(random, 0, shape.height - 1);
    uint8_t *walls = NULL;
    if (confines->walls && !random_percent(random, 5)) {
        // The rules that slip past corners, or leap, need more walls to be held up.
        const bool slips =
            confines->rule.move_count > 4 && confines->rule.is.needs == NEEDS_NOTHING;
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
        walls[quarry->task.goal.y * shape.width + quarry->task.goal.x] = 0;
        if (random_percent(random, 10)) {
            wall_off(walls, &shape, &confines->rule, quarry->task.goal);
        }
    }
    quarry->task.graph = graph_of_walls(&confines->rule, shape.width, shape.height, walls);
    quarry->quota = QUERIES_PER_BOARD;
}

static int32_t near_an_edge(Random *random, int32_t side) {
    const int32_t inset = random_between(random, 0, LEAST(side - 1, 2)) / 2;
    return random_percent(random, 50) ? inset : side - 1 - inset;
}

// Corners and edges come up far more often than chance would have them.
static Point deal_point(Quarry *quarry) {
    const Board *board = quarry->task.graph->board;
    Random *random = &quarry->random;
    Point point = random_free_point(board, random);
    const Point fallback = point;
    point.x = random_percent(random, 45) ? near_an_edge(random, board->shape.width) : point.x;
    point.y = random_percent(random, 45) ? near_an_edge(random, board->shape.height) : point.y;
    const bool may_block = quarry->confines->blocked_ends && random_percent(random, 30);
    return may_block || board_is_free(board, point.x, point.y) ? point : fallback;
}

// A query often shares an end with the one before, which is what trips a stale cache.
static void deal_query(Quarry *quarry) {
    Task *task = &quarry->task;
    Random *random = &quarry->random;
    const Task last = *task;
    const int32_t roll = quarry->asked == 0 ? 0 : random_between(random, 0, 99);
    task->start = deal_point(quarry);
    task->goal = deal_point(quarry);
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

static bool deal_trap(Quarry *quarry) {
    while (quarry->trap < trap_count) {
        if (trap_deal(quarry->trap++, quarry->confines, &quarry->task)) {
            quarry->quota = 0;
            return true;
        }
    }
    return false;
}

const Task *quarry_next(Quarry *quarry, double grown) {
    Task *task = &quarry->task;
    if (quarry->asked == quarry->quota) {
        const bool has_usual_board = task->graph &&
                                     task->graph->board->shape.width <= quarry->confines->most.x &&
                                     task->graph->board->shape.height <= quarry->confines->most.y;
        const Shape last = has_usual_board ? task->graph->board->shape : (Shape){0};
        graph_release(task->graph);
        *task = (Task){.expected = EXPECTED_UNKNOWN};
        quarry->asked = 0;
        quarry->all_pairs = quarry->opened < quarry->open_count;
        if (quarry->all_pairs) {
            const Point size = quarry->open_sizes[quarry->opened++];
            task->graph = graph_of_walls(&quarry->confines->rule, size.x, size.y, NULL);
            quarry->quota = area_of(size) * area_of(size);
        } else if (quarry->exhaustive) {
            return NULL;
        } else if (deal_trap(quarry)) {
            return task;
        } else if (grown > 0.9 && quarry->feat < FEAT_COUNT) {
            deal_feat(quarry);
            return task;
        } else {
            deal_board(quarry, grown, last);
        }
    }
    if (quarry->all_pairs) {
        const int64_t width = task->graph->board->shape.width;
        const int64_t area = shape_area(&task->graph->board->shape);
        task->start = (Point){(int32_t)(quarry->asked / area % width),
                              (int32_t)(quarry->asked / area / width)};
        task->goal = (Point){(int32_t)(quarry->asked % area % width),
                             (int32_t)(quarry->asked % area / width)};
    } else {
        deal_query(quarry);
    }
    quarry->asked++;
    return task;
}
