#include "probe/hunt/hunt_cases.h"

#include "app/memory.h"
#include "input/case.h"
#include "probe/hunt/long_searches.h"
#include "probe/hunt/traps.h"

#include <stdlib.h>

enum {
    SMALL_SIDES = 5,
    CHESS_SIDE = 8,
    QUERIES_PER_BOARD = 10,
    CHANGED_PERCENT = 50,
    FIRST_WALLED_OFF = 2,
    CASES_PER_WALKED = 3
};

static int order_sizes(const void *first, const void *second) {
    const Point *a = first;
    const Point *b = second;
    return area_of(*a) != area_of(*b) ? ORDER_OF(area_of(*a), area_of(*b)) : ORDER_OF(a->y, b->y);
}

HuntCases hunt_cases_open(const HuntLimits *limits, uint64_t seed, int64_t pair_budget) {
    HuntCases cases = {.limits = limits,
                       .random = {.seed = seed},
                       .changes = {.seed = ~seed},
                       .walk = {.random = {.seed = hash_mix(0, seed)}}};
    if (limits->plane) {
        Board *plane = require_memory(board_create(0, 0, NULL));
        cases.task = (Task){require_memory(graph_create(plane, &limits->rule)),
                            .expected = EXPECTED_UNKNOWN};
        board_release(plane);
        return cases;
    }
    const Point least = limits->least;
    const Point most = limits->most;
    size_t count = 0;
    for (Point size = least; size.y <= LEAST(most.y, least.y + CHESS_SIDE); size.y++) {
        for (size.x = least.x; size.x <= LEAST(most.x, least.x + CHESS_SIDE); size.x++) {
            const bool chess =
                limits->rule.family->leaps && size.x == CHESS_SIDE && size.y == CHESS_SIDE;
            const bool small = size.x < least.x + SMALL_SIDES && size.y < least.y + SMALL_SIDES;
            if ((chess || small) && (!limits->square || size.x == size.y)) {
                APPEND(cases.open_sizes, count, size);
            }
        }
    }
    array_sort(cases.open_sizes, count, sizeof(Point), order_sizes);
    for (; cases.open_count < count; cases.open_count++) {
        const int64_t area = area_of(cases.open_sizes[cases.open_count]);
        pair_budget -= limits->corners ? 1 : area * area;
        if (pair_budget < 0) {
            break;
        }
    }
    cases.exhaustive = !limits->walls && limits->costs.count < 2 &&
                       (int64_t)cases.open_count == (int64_t)(most.x - least.x + 1) *
                                                        (limits->square ? 1 : most.y - least.y + 1);
    return cases;
}

void hunt_cases_end_pairs(HuntCases *cases) {
    cases->open_count = cases->opened;
    cases->quota = cases->all_pairs ? cases->asked : cases->quota;
    cases->exhaustive = false;
}

void hunt_cases_leave_board(HuntCases *cases) {
    cases->quota = cases->asked;
    cases->may_change = false;
    cases->walk.steps_left = 0;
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

static bool draft_contains(const Draft *draft, Point point) {
    return point.x >= 0 && point.y >= 0 && point.x < draft->size.x && point.y < draft->size.y;
}

static void wall_off(const Draft *draft, const Rule *rule, Point cell) {
    for (int32_t move = 0; move < rule->move_count; move++) {
        const Point to = {cell.x + rule->moves[move].offset.x, cell.y + rule->moves[move].offset.y};
        if (draft_contains(draft, to)) {
            draft->walls[draft_cell(draft, to)] = 1;
        }
    }
}

// The goal is left free.
static void generate_walls(const Draft *draft, const Rule *rule, Point goal, Random *random) {
    static const char *const kinds[] = {"random", "random", "random", "random", "random",
                                        "random", "fences", "fences", "maze",   "rooms"};
    // The rules that slip past corners, or leap, need more walls to be held up.
    const bool slips = rule->move_count > 4 && rule->traits & TRAIT_UNBLOCKED &&
                       rule->family->tiling == TILING_SQUARES;
    const uint64_t area = (uint64_t)area_of(draft->size);
    const MapKind *kind = map_kind_named(kinds[random_below(random, COUNT_OF(kinds))], &(Error){0});
    kind->fill(draft->walls, draft->size.x, draft->size.y,
               random_between(random, 5, slips ? 55 : 38), random);
    for (uint64_t holes = kind == map_kinds ? 0 : random_below(random, area / 4 + 1); holes > 0;
         holes--) {
        draft->walls[random_below(random, area)] = 0;
    }
    draft->walls[draft_cell(draft, goal)] = 0;
    if (random_percent(random, 10)) {
        wall_off(draft, rule, goal);
    }
}

static void generate_costs(const Draft *draft, const CostList *list, Random *random) {
    if (random_percent(random, 40)) {
        fill_terrain(draft->costs, draft->size.x, draft->size.y, list, random);
        return;
    }
    const int32_t percent = random_between(random, 20, 100);
    for (int64_t cell = 0; cell < area_of(draft->size); cell++) {
        if (random_percent(random, percent)) {
            draft->costs[cell] = list->costs[random_below(random, list->count)];
        }
    }
}

// `last` is the size of the board before: keeping it trips a solver that reloads only on a new
// size.
static void generate_next_board(HuntCases *cases, double grown, Point last) {
    const HuntLimits *limits = cases->limits;
    Random *random = &cases->random;
    Point size = {.x = random_side(random, limits->least.x, limits->most.x, grown)};
    size.y = random_side(random, limits->least.y, limits->most.y, grown);
    if (last.x > 0 && area_of(last) <= 2 * area_of(size) && random_percent(random, 10)) {
        size = last;
    }
    size.y = limits->square ? size.x : size.y;
    cases->task.goal.x = random_between(random, 0, size.x - 1);
    cases->task.goal.y = random_between(random, 0, size.y - 1);
    cases->task.goal = limits->corners ? (Point){size.x - 1, size.y - 1} : cases->task.goal;
    const Draft draft = draft_create(limits, size);
    if (limits->walls && !random_percent(random, draft.costs ? 30 : 5)) {
        generate_walls(&draft, &limits->rule, cases->task.goal, random);
    }
    if (draft.costs) {
        generate_costs(&draft, &limits->costs, random);
    }
    draft.walls[0] &= !limits->corners || (limits->blocked_ends && random_percent(random, 30));
    cases->task.graph = draft_finish(draft, limits);
    cases->quota = limits->corners ? 1 : QUERIES_PER_BOARD;
    cases->may_change = (limits->walls || limits->costs.count > 1) &&
                        random_percent(&cases->changes, CHANGED_PERCENT);
}

// The same query is asked again, which trips a path that was cached from before the change. A cell
// of that path is closed or given another cost; without a path, a wall is opened.
static void change_a_cell_or_two(HuntCases *cases, Path answered) {
    const HuntLimits *limits = cases->limits;
    Task *task = &cases->task;
    Random *random = &cases->changes;
    const Draft draft = draft_of(limits, task->graph->board);
    const uint64_t area = (uint64_t)area_of(draft.size);
    for (int32_t changes = random_between(random, 1, 2); changes > 0; changes--) {
        uint64_t cell = random_below(random, area);
        const bool closes = random_percent(random, answered.length > 2 ? 60 : 30);
        const Point on_path = answered.length > 2
                                  ? answered.points[1 + random_below(random, answered.length - 2)]
                                  : (Point){-1, -1};
        cell = closes && draft_contains(&draft, on_path) ? (uint64_t)draft_cell(&draft, on_path)
                                                         : cell;
        for (uint64_t passed = 0; !closes && !draft.walls[cell] && passed < area; passed++) {
            cell = (cell + 1) % area;
        }
        if (draft.costs && (!limits->walls || random_percent(random, 30))) {
            draft.costs[cell] = limits->costs.costs[random_below(random, limits->costs.count)];
        } else if ((int64_t)cell != draft_cell(&draft, task->start) &&
                   (int64_t)cell != draft_cell(&draft, task->goal)) {
            draft.walls[cell] = closes;
        }
    }
    graph_release(task->graph);
    task->graph = draft_finish(draft, limits);
}

static int32_t near_an_edge(Random *random, int32_t side) {
    const int32_t inset = random_between(random, 0, LEAST(side - 1, 2)) / 2;
    return random_percent(random, 50) ? inset : side - 1 - inset;
}

// Corners and edges come up far more often than chance would have them.
static Point generate_point(HuntCases *cases) {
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
static void generate_query(HuntCases *cases) {
    Task *task = &cases->task;
    Random *random = &cases->random;
    const Task last = *task;
    const int32_t roll = cases->asked == 0 ? 0 : random_between(random, 0, 99);
    task->start = generate_point(cases);
    task->goal = generate_point(cases);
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

static bool generate_trap(HuntCases *cases) {
    while (cases->trap < trap_count) {
        if (trap_generate(cases->trap++, cases->limits, &cases->task)) {
            cases->quota = 0;
            return true;
        }
    }
    return false;
}

static void generate_long_search(HuntCases *cases) {
    cases->demanding = cases->long_search >= FIRST_WIDE_SEARCH;
    cases->task = long_search(cases->long_search++, cases->limits, &cases->random);
    cases->asked = 1;
    cases->quota = cases->demanding || cases->limits->corners ? 1 : QUERIES_PER_BOARD;
}

// However short the hunt, a search is shown a goal that it cannot reach.
static void generate_walled_off(HuntCases *cases) {
    const HuntLimits *limits = cases->limits;
    const int32_t side = LEAST(limits->rule.reach, CHESS_SIDE) + 2 + (int32_t)cases->walled_off++;
    const Point size = {GREATEST(limits->least.x, LEAST(limits->most.x, side)),
                        GREATEST(limits->least.y, LEAST(limits->most.y, side))};
    const Draft draft = draft_create(limits, size);
    cases->task.goal = (Point){size.x - 1, size.y - 1};
    wall_off(&draft, &limits->rule, cases->task.goal);
    cases->task.graph = draft_finish(draft, limits);
    cases->quota = 0;
}

const Task *hunt_cases_next(HuntCases *cases, double grown, Path answered) {
    const HuntLimits *limits = cases->limits;
    Task *task = &cases->task;
    if (limits->plane) {
        cases->demanding = plane_cases_next(&cases->plane, limits, &cases->random, grown, task);
        return task;
    }
    if (task->is_changing && walk_step(&cases->walk, limits, answered, task)) {
        cases->walk_credit -= CASES_PER_WALKED;
        return task;
    }
    if (cases->asked == cases->quota && cases->may_change) {
        cases->may_change = false;
        change_a_cell_or_two(cases, answered);
        return task;
    }
    if (cases->asked == cases->quota) {
        const Shape *shape = task->graph ? &task->graph->board->shape : &(Shape){0};
        const bool is_usual = shape->width <= limits->most.x && shape->height <= limits->most.y;
        if (!task->is_changing) {
            cases->last_size = is_usual ? (Point){shape->width, shape->height} : (Point){0, 0};
        }
        graph_release(task->graph);
        *task = (Task){.expected = EXPECTED_UNKNOWN};
        cases->asked = 0;
        cases->demanding = false;
        if (limits->walls && cases->walled_off < FIRST_WALLED_OFF) {
            generate_walled_off(cases);
            return task;
        }
        cases->all_pairs = cases->opened < cases->open_count;
        if (cases->all_pairs) {
            const Point size = cases->open_sizes[cases->opened++];
            task->graph = draft_finish(draft_create(limits, size), limits);
            cases->quota = limits->corners ? 1 : area_of(size) * area_of(size);
        } else if (cases->exhaustive) {
            return NULL;
        } else if (generate_trap(cases)) {
            return task;
        } else if (grown > 0.9 && cases->long_search < LONG_SEARCH_COUNT) {
            generate_long_search(cases);
            return task;
        } else if (limits->walks && (limits->walls || limits->costs.count > 1) &&
                   cases->walk_credit > 0) {
            *task = walk_begin(&cases->walk, limits, grown);
            cases->walk_credit -= CASES_PER_WALKED;
            cases->quota = 0;
            return task;
        } else {
            generate_next_board(cases, grown, cases->last_size);
            cases->walk_credit += cases->quota;
        }
    }
    if (limits->corners) {
        const Shape *shape = &task->graph->board->shape;
        task->goal = (Point){shape->width - 1, shape->height - 1};
    } else if (cases->all_pairs) {
        const int64_t width = task->graph->board->shape.width;
        const int64_t area = shape_area(&task->graph->board->shape);
        task->start =
            (Point){(int32_t)(cases->asked / area % width), (int32_t)(cases->asked / area / width)};
        task->goal =
            (Point){(int32_t)(cases->asked % area % width), (int32_t)(cases->asked % area / width)};
    } else {
        generate_query(cases);
    }
    cases->asked++;
    return task;
}
