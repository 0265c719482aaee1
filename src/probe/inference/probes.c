#include "probe/inference/probes.h"

#include <stdlib.h>

#include "app/memory.h"
#include "input/case.h"
#include "probe/hunt/draft.h"

enum {
    WALLED_PROBES = 12,
    MOST_TRIES = 2000,
    MOST_CELLS_TRIED = 100000,
    WALL_PERCENT = 27,
    MOST_SPAN = 7
};

typedef struct {
    Probes *probes;
    HuntLimits limits;
    Random random;
    Judge judge;
    Rule rules[3];
} Maker;

static Point size_for(const Maker *maker, Point usual) {
    return maker->probes->style.fixed ? maker->probes->style.size : usual;
}

// It uses up the draft.
static Task task_on(const Maker *maker, Draft draft, Point start, Point goal) {
    const Point last = {draft.size.x - 1, draft.size.y - 1};
    const bool corners = maker->probes->style.corners;
    start = corners ? (Point){0, 0} : (Point){LEAST(start.x, last.x), LEAST(start.y, last.y)};
    goal = corners ? last : (Point){LEAST(goal.x, last.x), LEAST(goal.y, last.y)};
    draft.walls[draft_cell(&draft, start)] = draft.walls[draft_cell(&draft, goal)] = 0;
    return (Task){draft_finish(draft, &maker->limits), start, goal, .expected = EXPECTED_UNKNOWN};
}

static void add(const Maker *maker, ProbeSort sort, Task task) {
    APPEND(maker->probes->items, maker->probes->count, (Probe){.task = task, .sort = sort});
    maker->probes->counts[sort]++;
}

static void add_open(const Maker *maker, ProbeSort sort, Point size, Point start, Point goal) {
    size = size_for(maker, size);
    if (size.x > 0) {
        add(maker, sort, task_on(maker, draft_create(&maker->limits, size), start, goal));
        return;
    }
    Board *plane = require_memory(board_create(0, 0, NULL));
    add(maker, sort,
        (Task){require_memory(graph_create(plane, &maker->limits.rule)), start, goal,
               .expected = EXPECTED_UNKNOWN});
    board_release(plane);
}

// Half of the coordinates lie on an edge, where a wrong origin or size shows.
static Point some_point(Maker *maker, Point size) {
    int32_t sides[] = {LEAST(size.x, MOST_SPAN + 1), LEAST(size.y, MOST_SPAN + 1)};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const int32_t roll = random_between(&maker->random, 0, 3);
        sides[i] = roll == 0   ? 0
                   : roll == 1 ? sides[i] - 1
                               : random_between(&maker->random, 0, sides[i] - 1);
    }
    return (Point){sides[0], sides[1]};
}

// Under how many of the rules the walls lengthen the way; -1 if they shut it.
static int32_t count_detours(Maker *maker, const Task *task, Board *open) {
    int32_t count = 0;
    for (size_t i = 0; count == (int32_t)i && i < COUNT_OF(maker->rules); i++) {
        Truth truths[2];
        Board *const boards[] = {task->graph->board, open};
        for (size_t j = 0; j < COUNT_OF(boards); j++) {
            const Query query = {boards[j], &maker->rules[i].name, task->start, task->goal};
            judge_find_truth(&maker->judge, &query, &truths[j], NULL, &(Error){0});
        }
        count = truths[0].reachable ? count + (truths[0].value > truths[1].value)
                : i == 0            ? -1
                                    : count;
    }
    return count;
}

static void add_walled(Maker *maker, ProbeSort sort, Point size) {
    size = size_for(maker, size);
    Board *open = require_memory(board_create(size.x, size.y, NULL));
    Task best = {0};
    int32_t most = -2;
    for (int64_t tries = LEAST(MOST_TRIES, MOST_CELLS_TRIED / area_of(size) + 1);
         tries > 0 && most < (int32_t)COUNT_OF(maker->rules); tries--) {
        const Draft draft = draft_create(&maker->limits, size);
        map_kinds->fill(draft.walls, size.x, size.y, WALL_PERCENT, &maker->random);
        const Point start = some_point(maker, size);
        const Task task = task_on(maker, draft, start, some_point(maker, size));
        const int32_t count = count_detours(maker, &task, open);
        graph_release(count > most ? best.graph : task.graph);
        best = count > most ? task : best;
        most = GREATEST(count, most);
    }
    add(maker, sort, best);
    board_release(open);
}

// The wall is too thick to leap.
static void add_walled_off(const Maker *maker, int32_t side) {
    const Draft draft = draft_create(&maker->limits, size_for(maker, (Point){side, side}));
    for (int64_t cell = 0; cell < area_of(draft.size); cell++) {
        const int64_t ring = GREATEST(cell % draft.size.x, cell / draft.size.x);
        draft.walls[cell] = ring == side - 3 || ring == side - 2;
    }
    add(maker, PROBE_WALLED_OFF, task_on(maker, draft, (Point){0, 0}, (Point){side - 1, side - 1}));
}

Probes probes_create(ProbeStyle style) {
    Probes probes = {.style = style};
    Maker *maker = allocate(1, sizeof *maker);
    *maker =
        (Maker){.probes = &probes, .random = {.seed = 1}, .judge = {.limits = limits_default()}};
    static const char *const rules[] = {"grid4", "king", "knight"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        rule_parse(rules[i], &maker->rules[i], &(Error){0});
    }
    maker->limits.rule = maker->rules[0];
    const int32_t first_side = style.corners ? 2 : 4;
    add_open(maker, PROBE_OPEN, (Point){first_side, first_side}, (Point){0, 0}, (Point){1, 1});
    add_open(maker, PROBE_OPEN, (Point){4, 4}, (Point){0, 1}, (Point){3, 2});
    add_open(maker, PROBE_OPEN, (Point){5, 5}, (Point){4, 3}, (Point){1, 0});
    add_open(maker, PROBE_OPEN, (Point){3 + 2 * !style.corners, 3 + 2 * !style.corners},
             (Point){1, 4}, (Point){4, 0});
    for (int32_t i = 0; i < WALLED_PROBES; i++) {
        const int32_t side = style.walls ? 5 + i / 4 : 6 + i % 2;
        const Point size = {side, side};
        if (style.walls) {
            add_walled(maker, PROBE_WALLED, size);
            continue;
        }
        const Point span = style.size.x > 0 ? style.size : size;
        const Point start = some_point(maker, span);
        add_open(maker, PROBE_OPEN, size, start, some_point(maker, span));
    }
    if (!style.corners) {
        add_open(maker, PROBE_SAME_ENDS, (Point){4, 4}, (Point){2, 1}, (Point){2, 1});
    }
    if (!style.fixed) {
        add_open(maker, PROBE_OBLONG, (Point){6, 3}, (Point){0, 1}, (Point){5, 2});
        add_open(maker, PROBE_OBLONG, (Point){3, 6}, (Point){2, 5}, (Point){1, 0});
    }
    if (!style.fixed && style.walls) {
        add_walled(maker, PROBE_OBLONG, (Point){7, 4});
        add_walled(maker, PROBE_OBLONG, (Point){4, 7});
    }
    for (int32_t side = 4; style.walls && side <= 5; side++) {
        add_walled_off(maker, side);
    }
    judge_free(&maker->judge);
    free(maker);
    return probes;
}

void probes_free(Probes *probes) {
    for (size_t i = 0; i < probes->count; i++) {
        graph_release(probes->items[i].task.graph);
    }
    free(probes->items);
}
