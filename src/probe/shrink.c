#include "probe/shrink.h"

#include "base/clock.h"
#include "base/random.h"
#include "probe/edit.h"
#include "support/interrupt.h"

#include <stdlib.h>

// However small the board, asking a program takes about as long as this many cells.
enum { LEAST_CHARGE = 30 };
enum { MOST_CELLS_FOR_ALL_MOVES = 150, MOST_STRETCHES = 16 };

typedef struct {
    Tester *tester;
    QuerySequence *sequence;
    QuerySequence candidate;
    ShrinkPlan plan;
} Shrinker;

static const Board *board_of(const Shrinker *shrinker, size_t task) {
    return shrinker->sequence->tasks[task].graph->board;
}

static int64_t count_walls(const Board *board, int64_t first, int64_t last) {
    int64_t walls = 0;
    for (int64_t cell = first; board->walls && cell <= last; cell++) {
        walls += board->walls[cell];
    }
    return walls;
}

bool sequence_is_smaller(const QuerySequence *sequence, const QuerySequence *other) {
    const Board *a = sequence->tasks[sequence->count - 1].graph->board;
    const Board *b = other->tasks[other->count - 1].graph->board;
    const int64_t area = shape_area(&a->shape);
    if (sequence->count != other->count) {
        return sequence->count < other->count;
    }
    return area != shape_area(&b->shape)
               ? area < shape_area(&b->shape)
               : count_walls(a, 0, area - 1) < count_walls(b, 0, area - 1);
}

static QuerySequence *propose(Shrinker *shrinker) {
    shrinker->candidate = sequence_of(shrinker->sequence->tasks, shrinker->sequence->count);
    return &shrinker->candidate;
}

// Adopts the candidate if it still fails.
static bool settle(Shrinker *shrinker) {
    ShrinkPlan *plan = &shrinker->plan;
    Tester *tester = shrinker->tester;
    tester->answer = NULL;
    const bool fails = plan->effort > 0 &&
                       tester_replay(tester, &shrinker->candidate, plan->kind, plan->afresh) &&
                       (tester->judgement.verdict == VERDICT_ERROR) == plan->crash;
    if (tester->answer) {
        const bool restarted = plan->afresh || tester->judgement.verdict == VERDICT_ERROR;
        const int64_t cells = shape_area(&shrinker->candidate.tasks[0].graph->board->shape);
        plan->effort -= (int64_t)shrinker->candidate.count * (1 + cells / CELLS_PER_EFFORT) +
                        (restarted ? RESTART_EFFORT : 0);
    }
    plan->effort = clock_ns() < plan->deadline_ns && !interrupted() ? plan->effort : 0;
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
            const bool dropped = settle(shrinker);
            first += dropped ? 0 : count;
            shrunk |= dropped;
        }
    }
    return shrunk;
}

static bool try_cut(Shrinker *shrinker, size_t task, Point corner, Point size) {
    const Shape *shape = &board_of(shrinker, task)->shape;
    const Point least = shrinker->tester->limits->least;
    if (shrinker->plan.effort <= 0 || corner.x + size.x > shape->width ||
        corner.y + size.y > shape->height || shape->width - size.x < least.x ||
        shape->height - size.y < least.y) {
        return false;
    }
    // Boards of one size stay so, since that may be what the fault needs.
    QuerySequence *candidate = propose(shrinker);
    for (size_t i = 0; i < candidate->count; i++) {
        const Shape *other = &candidate->tasks[i].graph->board->shape;
        if (other->width == shape->width && other->height == shape->height) {
            edit_cut(candidate, i, corner, size);
        }
    }
    return settle(shrinker);
}

static bool cut_lines(Shrinker *shrinker, size_t task) {
    const Shape before = board_of(shrinker, task)->shape;
    for (int32_t count = GREATEST(before.width, before.height) / 2; count > 0;
         count = count > 4 ? count / 2 : count - 1) {
        for (int32_t first = 0;
             first<GREATEST(before.width, before.height); first += count> 4 ? count : 1) {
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

static bool clear_walls(Shrinker *shrinker, size_t task) {
    const int64_t area = shape_area(&board_of(shrinker, task)->shape);
    bool shrunk = false;
    for (int64_t count = area; count > 0; count /= 2) {
        for (int64_t first = 0; first < area && shrinker->plan.effort > 0; first += count) {
            const int64_t last = LEAST(first + count, area) - 1;
            if (count_walls(board_of(shrinker, task), first, last) > 0) {
                edit_walls(propose(shrinker), task, first, last, false);
                shrunk |= settle(shrinker);
            }
        }
    }
    return shrunk;
}

// Closer together, then closer to the origin.
static int64_t spread_of(Point start, Point goal) {
    return (int64_t)(abs(start.x - goal.x) + abs(start.y - goal.y)) * 8 * MAX_MAP_SIDE + start.x +
           start.y + goal.x + goal.y;
}

static bool try_ends(Shrinker *shrinker, size_t task, Point start, Point goal) {
    const Task *now = &shrinker->sequence->tasks[task];
    const Shape *shape = &now->graph->board->shape;
    if (!shape_contains(shape, start.x, start.y) || !shape_contains(shape, goal.x, goal.y) ||
        spread_of(start, goal) >= spread_of(now->start, now->goal)) {
        return false;
    }
    Task *moved = &propose(shrinker)->tasks[task];
    moved->start = start;
    moved->goal = goal;
    return settle(shrinker);
}

static bool move_ends(Shrinker *shrinker, size_t task) {
    const Shape shape = board_of(shrinker, task)->shape;
    const int32_t reach =
        shape_area(&shape) <= MOST_CELLS_FOR_ALL_MOVES ? GREATEST(shape.width, shape.height) : 3;
    bool moved = false;
    for (int32_t dy = -reach; dy <= reach; dy++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            const Task now = shrinker->sequence->tasks[task];
            const Point start = {now.start.x + dx, now.start.y + dy};
            const Point goal = {now.goal.x + dx, now.goal.y + dy};
            moved |= try_ends(shrinker, task, start, now.goal) ||
                     try_ends(shrinker, task, now.start, goal) ||
                     try_ends(shrinker, task, start, goal);
        }
    }
    return moved;
}

static void descend(Shrinker *shrinker) {
    for (bool shrunk = true; shrunk && shrinker->plan.effort > 0;) {
        shrunk = drop_queries(shrinker);
        for (size_t task = shrinker->sequence->count; task-- > 0;) {
            shrunk |= cut_lines(shrinker, task);
            shrunk |= move_ends(shrinker, task);
            shrunk |= clear_walls(shrinker, task);
            shrunk = shrunk || cut_crosses(shrinker, task);
        }
    }
}

// Changes that keep the size, and the failure, until a cut becomes possible.
static void wander(Shrinker *shrinker) {
    Random random = {.seed = shrinker->plan.seed};
    for (int64_t left = shrinker->plan.wander; left > 0 && shrinker->plan.effort > 0;) {
        const Board *board = board_of(shrinker, 0);
        left -= GREATEST(shape_area(&board->shape), LEAST_CHARGE);
        const int32_t roll = random_between(&random, 0, 99);
        Point at = {.x = random_between(&random, 0, board->shape.width - 1)};
        at.y = random_between(&random, 0, board->shape.height - 1);
        if (roll < 30) {
            try_cut(shrinker, 0, at, (Point){roll % 3 != 0, roll % 3 != 1});
            continue;
        }
        QuerySequence *candidate = propose(shrinker);
        if (roll < 45 || !shrinker->tester->limits->walls) {
            Point *end = roll % 2 ? &candidate->tasks[0].start : &candidate->tasks[0].goal;
            const int32_t reach = GREATEST(candidate->tasks[0].graph->rule.reach, 1);
            Point near = {.x = end->x + random_between(&random, -reach, reach)};
            near.y = end->y + random_between(&random, -reach, reach);
            *end = shape_contains(&board->shape, near.x, near.y) ? near : at;
        } else {
            const int64_t cell = (int64_t)at.y * board->shape.width + at.x;
            edit_walls(candidate, 0, cell, cell, board_is_free(board, at.x, at.y));
        }
        settle(shrinker);
    }
}

void shrink(Tester *tester, QuerySequence *sequence, ShrinkPlan plan) {
    Shrinker shrinker = {.tester = tester, .sequence = sequence, .plan = plan};
    descend(&shrinker);
    if (plan.wander == 0 || sequence->count > 1) {
        return;
    }
    QuerySequence other = sequence_of(sequence->tasks, 1);
    shrinker.sequence = &other;
    wander(&shrinker);
    descend(&shrinker);
    const bool better = sequence_is_smaller(&other, sequence);
    sequence_free(better ? sequence : &other);
    if (better) {
        *sequence = other;
    }
}
