#include "probe/hunt/walks.h"

#include <stdlib.h>

#include "input/case.h"

// Most boards are so small that a failure on one needs little shrinking.
enum { USUAL_CELLS = 40, LARGE_PERCENT = 15, MOST_STEPS = 12, FAR_TRIES = 4 };

static int32_t within(int32_t side, int32_t least, int32_t most) {
    return GREATEST(least, LEAST(side, most));
}

static Point choose_size(Random *random, const HuntLimits *limits, double grown) {
    Point size = {.x = random_between(random, 4, 10)};
    size.y = random_between(random, LEAST(4, USUAL_CELLS / size.x), USUAL_CELLS / size.x);
    if (random_percent(random, LARGE_PERCENT)) {
        size.x = random_between(random, 7, 10 + (int32_t)(10 * grown));
        size.y = random_between(random, 7, 10 + (int32_t)(10 * grown));
    }
    const int32_t room = 2 * LEAST(limits->rule.reach, USUAL_CELLS);
    size.x = within(GREATEST(size.x, room), limits->least.x, limits->most.x);
    size.y =
        limits->square ? size.x : within(GREATEST(size.y, room), limits->least.y, limits->most.y);
    return size;
}

static Point any_cell(Random *random, Point size) {
    const int32_t x = random_between(random, 0, size.x - 1);
    return (Point){x, random_between(random, 0, size.y - 1)};
}

static int32_t distance(Point first, Point second) {
    return abs(first.x - second.x) + abs(first.y - second.y);
}

static double any_cost(Random *random, const CostList *list) {
    return list->costs[random_below(random, list->count)];
}

Task walk_begin(HuntWalk *walk, const HuntLimits *limits, double grown) {
    Random *random = &walk->random;
    const Draft draft = draft_create(limits, choose_size(random, limits, grown));
    Task task = {.goal = {draft.size.x - 1, draft.size.y - 1},
                 .expected = EXPECTED_UNKNOWN,
                 .is_changing = true};
    for (int32_t tries = 0; !limits->corners && tries < FAR_TRIES; tries++) {
        const Point start = any_cell(random, draft.size);
        const Point goal = any_cell(random, draft.size);
        if (tries == 0 || distance(start, goal) > distance(task.start, task.goal)) {
            task.start = start;
            task.goal = goal;
        }
    }
    const int32_t roll = random_between(random, -8, 28);
    const int32_t percent = limits->walls ? GREATEST(roll, 0) : 0;
    for (int64_t cell = 0; cell < area_of(draft.size); cell++) {
        draft.walls[cell] = random_percent(random, percent);
        if (draft.costs && random_percent(random, 30)) {
            draft.costs[cell] = any_cost(random, &limits->costs);
        }
    }
    draft.walls[draft_cell(&draft, task.start)] = draft.walls[draft_cell(&draft, task.goal)] = 0;
    task.graph = draft_finish(draft, limits);
    walk->steps_left = MOST_STEPS;
    walk->start_moves = !limits->corners && random_percent(random, 75);
    return task;
}

// The cell that many steps along the path, whose points may be only its turns, or else its last.
static Point cell_along(const Rule *rule, Path path, int64_t steps) {
    for (size_t i = 1; i < path.length; i++) {
        const Point from = path.points[i - 1];
        const double dx = (double)path.points[i].x - from.x;
        const double dy = (double)path.points[i].y - from.y;
        const double length = rule->family->leaps ? 1 : fmax(fabs(dx), fabs(dy));
        if ((double)steps < length) {
            const double share = (double)steps / length;
            return nearest_point((RealPoint){from.x + share * dx, from.y + share * dy});
        }
        steps -= (int64_t)length;
    }
    return path.points[path.length - 1];
}

static int32_t count_steps(const Rule *rule, Path path, Point goal) {
    int32_t steps = 0;
    while (path.length > 0 && steps < USUAL_CELLS &&
           !point_equal(cell_along(rule, path, steps), goal)) {
        steps++;
    }
    return steps;
}

static bool is_on(const Draft *draft, Point cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < draft->size.x && cell.y < draft->size.y;
}

// `ahead` is a cell of the path. Where there is none, a wall is likelier to open.
static void change_a_cell(Random *random, const HuntLimits *limits, const Draft *draft,
                          const Point *ahead) {
    const int64_t area = area_of(draft->size);
    const bool reprices = limits->costs.count > 1 && (!limits->walls || random_percent(random, 40));
    const bool opens = !reprices && random_percent(random, ahead ? 35 : 75);
    int64_t cell = (int64_t)random_below(random, (uint64_t)area);
    for (int64_t passed = 0; opens && !draft->walls[cell] && passed < area; passed++) {
        cell = (cell + 1) % area;
    }
    if (!opens && ahead && is_on(draft, *ahead) && random_percent(random, reprices ? 50 : 80)) {
        cell = draft_cell(draft, *ahead);
    }
    if (reprices) {
        draft->costs[cell] = any_cost(random, &limits->costs);
    } else {
        draft->walls[cell] = !opens;
    }
}

bool walk_step(HuntWalk *walk, const HuntLimits *limits, Path answered, Task *task) {
    Random *random = &walk->random;
    const Rule *rule = &limits->rule;
    const int32_t steps = count_steps(rule, answered, task->goal);
    if (walk->steps_left-- <= 0 || (answered.length > 0 && steps < 2 + walk->start_moves)) {
        walk->steps_left = 0;
        return false;
    }
    const int32_t stride = !walk->start_moves ? 0
                           : random_percent(random, 75)
                               ? 1
                               : random_between(random, 1, GREATEST(steps / 2, 1));
    const Point offset = rule->moves[random_below(random, (uint64_t)rule->move_count)].offset;
    const Point next =
        steps > 0 ? cell_along(rule, answered, stride)
                  : (Point){task->start.x + stride * offset.x, task->start.y + stride * offset.y};
    task->start = board_is_free(task->graph->board, next.x, next.y) ? next : task->start;
    const Draft draft = draft_of(limits, task->graph->board);
    static const int32_t counts[] = {0, 1, 1, 1, 1, 2, 2, 3};
    for (int32_t changes =
             counts[random_between(random, walk->start_moves ? 0 : 1, COUNT_OF(counts) - 1)];
         changes > 0; changes--) {
        const Point ahead =
            steps > 0 ? cell_along(rule, answered, random_between(random, stride + 1, steps - 1))
                      : next;
        change_a_cell(random, limits, &draft, steps > 0 ? &ahead : NULL);
    }
    draft.walls[draft_cell(&draft, task->start)] = draft.walls[draft_cell(&draft, task->goal)] = 0;
    graph_release(task->graph);
    task->graph = draft_finish(draft, limits);
    task->follows = true;
    return true;
}
