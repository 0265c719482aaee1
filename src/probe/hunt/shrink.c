// Each step below proposes one kind of smaller sequence, and `adopt_if_failing` tries it.
#include "probe/hunt/shrink.h"

#include "app/interrupt.h"
#include "base/clock.h"
#include "base/random.h"
#include "probe/hunt/edit.h"

#include <stdlib.h>

enum {
    LEAST_CHARGE = 30,  // however small the board, asking a program takes as long as so many cells
    JUDGE_SPEEDUP = 20, // over a program, for an attempt that ends before the program is asked
    MOST_CELLS_FOR_ALL_MOVES = 150,
    MOST_STRETCHES = 16,
    NEAR_MOVE = 3,
    FEW_LINES = 4
};

typedef struct {
    Tester *tester;
    const HuntLimits *limits;
    QuerySequence *sequence;
    QuerySequence candidate;
    ShrinkPlan plan;
} Shrinker;

static const Board *board_of(const Shrinker *shrinker, size_t task) {
    return shrinker->sequence->tasks[task].graph->board;
}

static int64_t count_unusual_cells(const Board *board) {
    int64_t count = 0;
    for (int64_t cell = 0; board->walls && cell < shape_area(&board->shape); cell++) {
        count += board->walls[cell] || (board->costs && board->costs[cell] != 1);
    }
    return count;
}

static int64_t distance_from_origin(Point start, Point goal) {
    return llabs(start.x) + llabs(start.y) + llabs(goal.x) + llabs(goal.y);
}

bool sequence_is_smaller(const QuerySequence *sequence, const QuerySequence *other) {
    const Task *a = sequence_last(sequence);
    const Task *b = sequence_last(other);
    if (sequence->count != other->count) {
        return sequence->count < other->count;
    }
    if (task_cells(a) != task_cells(b)) {
        return task_cells(a) < task_cells(b);
    }
    return shape_is_plane(&a->graph->board->shape)
               ? distance_from_origin(a->start, a->goal) < distance_from_origin(b->start, b->goal)
               : count_unusual_cells(a->graph->board) < count_unusual_cells(b->graph->board);
}

static QuerySequence *propose(Shrinker *shrinker) {
    shrinker->candidate = sequence_of(shrinker->sequence->tasks, shrinker->sequence->count);
    return &shrinker->candidate;
}

static void charge_attempt(Shrinker *shrinker) {
    ShrinkPlan *plan = &shrinker->plan;
    const Tester *tester = shrinker->tester;
    const int64_t work = task_cells(sequence_last(&shrinker->candidate)) / CELLS_PER_EFFORT;
    const bool restarted = plan->afresh || tester->judgement.verdict == VERDICT_ERROR;
    const int64_t cost = tester->answer ? (int64_t)shrinker->candidate.count * (1 + work) +
                                              (restarted ? RESTART_EFFORT : 0)
                                        : work / JUDGE_SPEEDUP;
    plan->effort -= cost;
    plan->large_effort -= task_cells(sequence_last(shrinker->sequence)) > LARGE_BOARD ? cost : 0;
    if (plan->large_effort <= 0 || clock_ns() >= plan->deadline_ns || interrupted()) {
        plan->effort = 0;
    }
}

static bool adopt_if_failing(Shrinker *shrinker) {
    const ShrinkPlan *plan = &shrinker->plan;
    Tester *tester = shrinker->tester;
    tester->answer = NULL;
    const bool fails = plan->effort > 0 &&
                       tester_replay(tester, &shrinker->candidate, plan->kind, plan->afresh) &&
                       (tester->judgement.verdict == VERDICT_ERROR) == plan->crash &&
                       (tester->answer->cause == CAUSE_HANG) == plan->hang;
    if (plan->effort > 0) {
        charge_attempt(shrinker);
    }
    sequence_free(fails ? shrinker->sequence : &shrinker->candidate);
    if (fails) {
        *shrinker->sequence = shrinker->candidate;
    }
    return fails;
}

static bool drop_queries(Shrinker *shrinker) {
    bool shrunk = false;
    // A fault that needs many queries would use up all the effort on the smaller stretches.
    for (size_t count = shrinker->sequence->count / 2;
         count > 0 && shrinker->sequence->count <= MOST_STRETCHES * count; count /= 2) {
        for (size_t first = 0; first + count < shrinker->sequence->count;) {
            edit_drop(propose(shrinker), first, count);
            const bool dropped = adopt_if_failing(shrinker);
            first += dropped ? 0 : count;
            shrunk |= dropped;
        }
    }
    return shrunk;
}

static bool try_cut(Shrinker *shrinker, size_t task, Point corner, Point size) {
    const Shape *shape = &board_of(shrinker, task)->shape;
    const Point least = shrinker->limits->least;
    if (shrinker->limits->square && size.x != size.y) {
        corner = size.x > 0 ? (Point){corner.x, corner.x} : (Point){corner.y, corner.y};
        size.x = size.y = size.x + size.y;
    }
    if (shrinker->plan.effort <= 0 || corner.x + size.x > shape->width ||
        corner.y + size.y > shape->height || shape->width - size.x < least.x ||
        shape->height - size.y < least.y) {
        return false;
    }
    // Boards of one size stay so, since that may be what the fault needs.
    QuerySequence *candidate = propose(shrinker);
    for (size_t i = 0; i < candidate->count; i++) {
        if (have_same_size(&candidate->tasks[i], &shrinker->sequence->tasks[task])) {
            edit_cut(candidate, shrinker->limits, i, corner, size);
        }
    }
    return adopt_if_failing(shrinker);
}

// Each attempt on a large board is dear, so its four edges are moved in by bisection.
static bool trim_edges(Shrinker *shrinker, size_t task) {
    const Shape before = board_of(shrinker, task)->shape;
    for (int32_t count = GREATEST(before.width, before.height) / 2; count > 0; count /= 2) {
        for (int32_t edge = 0; edge < 4; edge++) {
            const Shape shape = board_of(shrinker, task)->shape;
            const Point size = edge % 2 ? (Point){0, count} : (Point){count, 0};
            const Point last =
                edge % 2 ? (Point){0, shape.height - count} : (Point){shape.width - count, 0};
            if (shape_area(&shape) > LARGE_BOARD && last.x + last.y > 0) {
                try_cut(shrinker, task, edge < 2 ? (Point){0, 0} : last, size);
            }
        }
    }
    return shape_area(&board_of(shrinker, task)->shape) < shape_area(&before);
}

// Broad bands of columns or rows first, and then a few lines from every place.
static bool cut_lines(Shrinker *shrinker, size_t task) {
    const Shape before = board_of(shrinker, task)->shape;
    const int32_t side = GREATEST(before.width, before.height);
    for (int32_t count = side / 2; count > 0; count = count > FEW_LINES ? count / 2 : count - 1) {
        const int32_t pitch = count > FEW_LINES ? count : 1;
        for (int32_t first = 0; first < side; first += pitch) {
            while (try_cut(shrinker, task, (Point){first, 0}, (Point){count, 0}) ||
                   try_cut(shrinker, task, (Point){0, first}, (Point){0, count})) {
            }
        }
    }
    return shape_area(&board_of(shrinker, task)->shape) < shape_area(&before);
}

// A diagonal run, or a leap, goes only with a row and a column together.
static bool cut_crosses(Shrinker *shrinker, size_t task) {
    const Shape shape = board_of(shrinker, task)->shape;
    for (int32_t cell = 0;
         shape_area(&shape) <= MOST_CELLS_FOR_ALL_MOVES && cell < shape_area(&shape); cell++) {
        if (try_cut(shrinker, task, (Point){cell % shape.width, cell / shape.width},
                    (Point){1, 1})) {
            return true;
        }
    }
    return false;
}

// On the task's own board or, if `together`, on all of its size.
static bool try_change(Shrinker *shrinker, size_t task, Stretch cells, CellChange change,
                       double cost, bool together) {
    QuerySequence *candidate = propose(shrinker);
    bool changed = edit_cells(candidate, shrinker->limits, task, cells, change, cost);
    for (size_t i = 0; changed && together && i < candidate->count; i++) {
        if (have_same_size(&candidate->tasks[i], &candidate->tasks[task])) {
            edit_cells(candidate, shrinker->limits, i, cells, change, cost);
        }
    }
    if (!changed) {
        sequence_free(candidate);
    }
    return changed && adopt_if_failing(shrinker);
}

// Clears walls, or levels costs, in ever shorter stretches.
static bool simplify_cells(Shrinker *shrinker, size_t task, CellChange change) {
    const int64_t area = shape_area(&board_of(shrinker, task)->shape);
    const double cost = shrinker->limits->costs.usual;
    bool shrunk = false;
    for (int64_t count = area; count > 0; count /= 2) {
        for (int64_t first = 0; first < area && shrinker->plan.effort > 0; first += count) {
            const Stretch cells = {first, LEAST(first + count, area) - 1};
            shrunk |= try_change(shrinker, task, cells, change, cost, true) ||
                      (shrinker->sequence->count > 1 &&
                       try_change(shrinker, task, cells, change, cost, false));
        }
    }
    return shrunk;
}

static int64_t distance_between(Point start, Point goal) {
    return llabs((int64_t)start.x - goal.x) + llabs((int64_t)start.y - goal.y);
}

// Closer together, or else closer to the origin. Queries that are the same stay so.
static bool try_ends(Shrinker *shrinker, size_t task, Point start, Point goal) {
    const Task now = shrinker->sequence->tasks[task];
    const int64_t gain = distance_between(now.start, now.goal) - distance_between(start, goal);
    if (shrinker->plan.effort <= 0 || gain < 0 ||
        (gain == 0 &&
         distance_from_origin(start, goal) >= distance_from_origin(now.start, now.goal))) {
        return false;
    }
    QuerySequence *candidate = propose(shrinker);
    for (Task *each = candidate->tasks; each < candidate->tasks + candidate->count; each++) {
        const Shape *shape = &each->graph->board->shape;
        // A walk keeps one goal.
        if (now.is_changing && have_same_size(each, &now) && point_equal(each->goal, now.goal) &&
            !have_same_ends(each, &now) && shape_contains(shape, goal.x, goal.y)) {
            each->goal = goal;
            continue;
        }
        if (!have_same_ends(each, &now)) {
            continue;
        }
        if (!shape_contains(shape, start.x, start.y) || !shape_contains(shape, goal.x, goal.y)) {
            sequence_free(candidate);
            return false;
        }
        each->start = start;
        each->goal = goal;
    }
    return adopt_if_failing(shrinker);
}

static bool try_shift(Shrinker *shrinker, size_t task, Point by) {
    const Task now = shrinker->sequence->tasks[task];
    const Point start = {now.start.x + by.x, now.start.y + by.y};
    const Point goal = {now.goal.x + by.x, now.goal.y + by.y};
    return try_ends(shrinker, task, start, now.goal) || try_ends(shrinker, task, now.start, goal) ||
           try_ends(shrinker, task, start, goal);
}

static bool move_ends(Shrinker *shrinker, size_t task) {
    const Shape shape = board_of(shrinker, task)->shape;
    const int32_t reach = shape_area(&shape) <= MOST_CELLS_FOR_ALL_MOVES
                              ? GREATEST(shape.width, shape.height)
                              : NEAR_MOVE;
    bool moved = false;
    for (int32_t dy = -reach; dy <= reach; dy++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            moved |= try_shift(shrinker, task, (Point){dx, dy});
        }
    }
    return moved;
}

// The plane has no lines to cut, so its ends move by ever shorter strides.
static bool pull_ends(Shrinker *shrinker, size_t task) {
    static const Point directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Task *now = &shrinker->sequence->tasks[task];
    const int64_t farthest = distance_from_origin(now->start, now->goal);
    bool moved = false;
    for (int32_t stride = 1 << 20; stride > NEAR_MOVE; stride /= 2) {
        for (size_t i = 0; stride <= farthest && i < COUNT_OF(directions); i++) {
            moved |= try_shift(shrinker, task,
                               (Point){directions[i].x * stride, directions[i].y * stride});
        }
    }
    return moved;
}

static bool shrink_task(Shrinker *shrinker, size_t task) {
    const bool plane = shrinker->limits->plane;
    bool shrunk = (plane ? pull_ends : trim_edges)(shrinker, task);
    shrunk |= !plane && cut_lines(shrinker, task);
    shrunk |= move_ends(shrinker, task);
    shrunk |= !plane && simplify_cells(shrinker, task, CLEAR_WALLS);
    shrunk |= shrinker->limits->costs.count > 0 && simplify_cells(shrinker, task, SET_COSTS);
    return shrunk || cut_crosses(shrinker, task);
}

static void descend(Shrinker *shrinker) {
    for (bool shrunk = true; shrunk && shrinker->plan.effort > 0;) {
        shrunk = drop_queries(shrinker);
        for (size_t task = shrinker->sequence->count; task-- > 0;) {
            shrunk |= shrink_task(shrinker, task);
        }
    }
}

static void nudge_an_end(Shrinker *shrinker, bool start, Random *random, Point otherwise) {
    Task *task = propose(shrinker)->tasks;
    Point *end = start ? &task->start : &task->goal;
    const int32_t reach = task->graph->rule.reach;
    Point near = {.x = end->x + random_between(random, -reach, reach)};
    near.y = end->y + random_between(random, -reach, reach);
    *end = shape_contains(&task->graph->board->shape, near.x, near.y) ? near : otherwise;
    adopt_if_failing(shrinker);
}

// Random changes that keep the size, and the failure, until a cut becomes possible.
static void random_walk(Shrinker *shrinker) {
    enum { CUTS = 30, NUDGES = CUTS + 15, NEW_COSTS = NUDGES + 35 }; // out of 100
    const CostList *costs = &shrinker->limits->costs;
    Random random = {.seed = shrinker->plan.seed};
    for (int64_t left = shrinker->plan.walk_cells; left > 0 && shrinker->plan.effort > 0;) {
        const Board *board = board_of(shrinker, 0);
        left -= GREATEST(shape_area(&board->shape), LEAST_CHARGE);
        const int32_t roll = random_between(&random, 0, 99);
        Point at = {.x = random_between(&random, 0, board->shape.width - 1)};
        at.y = random_between(&random, 0, board->shape.height - 1);
        const int64_t cell = (int64_t)at.y * board->shape.width + at.x;
        if (roll < CUTS) {
            try_cut(shrinker, 0, at, (Point){roll % 3 != 0, roll % 3 != 1});
        } else if (roll >= NUDGES && roll < NEW_COSTS && costs->count > 0) {
            try_change(shrinker, 0, (Stretch){cell, cell}, SET_COSTS,
                       costs->costs[random_below(&random, costs->count)], false);
        } else if (roll >= NUDGES && shrinker->limits->walls) {
            try_change(shrinker, 0, (Stretch){cell, cell},
                       board_is_free(board, at.x, at.y) ? BUILD_WALLS : CLEAR_WALLS, 0, false);
        } else {
            nudge_an_end(shrinker, roll % 2, &random, at);
        }
    }
}

int64_t shrink(Tester *tester, QuerySequence *sequence, ShrinkPlan plan) {
    Shrinker shrinker = {
        .tester = tester, .limits = tester->limits, .sequence = sequence, .plan = plan};
    descend(&shrinker);
    if (plan.walk_cells > 0 && sequence->count == 1 && !tester->limits->plane) {
        QuerySequence other = sequence_of(sequence->tasks, 1);
        shrinker.sequence = &other;
        random_walk(&shrinker);
        descend(&shrinker);
        const bool better = sequence_is_smaller(&other, sequence);
        sequence_free(better ? sequence : &other);
        if (better) {
            *sequence = other;
        }
    }
    return plan.effort - shrinker.plan.effort;
}
