#include "probe/hunt/plane_cases.h"

#include <stdlib.h>

enum {
    SMALL_REACH = 6,
    SMALL_SIDE = 2 * SMALL_REACH + 1,
    MOST_REACH_FOR_OFFSETS = 8, // a longer leaper needs a long search for a near goal
    MOST_OFFSET = 20,
    MOST_SEEDED_START = 50
};

// Both parities of row and column, for hexagons.
static const Point small_starts[] = {{0, 0}, {9, 7}, {-8, -3}, {-5, 10}};
static const Point distant_starts[] = {{150, 120},  {-130, 160}, {700, 650},   {-690, -710},
                                       {640, -720}, {-660, 680}, {3000, 2900}, {-3100, -2950}};
static const Point far_goals[] = {{160, 38}, {-70, -170}, {-360, 90}, {110, 370}, {1040, -200}};

static int32_t within(int32_t value, int32_t most) {
    return GREATEST(-most, LEAST(value, most));
}

static Point after_random_moves(const Rule *rule, Point from, int32_t count, Random *random) {
    for (; count > 0; count--) {
        const Point move = rule->moves[random_below(random, (uint64_t)rule->move_count)].offset;
        from = (Point){from.x + move.x, from.y + move.y};
    }
    return from;
}

// From the middle outwards: 0, 1, -1, 2, ...
static int32_t nth_offset(size_t index) {
    return index % 2 ? (int32_t)(index + 1) / 2 : -(int32_t)index / 2;
}

static void generate_seeded(const Rule *rule, Random *random, double grown, Task *task) {
    const int32_t spread = 5 + (int32_t)(grown * (double)MOST_SEEDED_START);
    const int32_t reach = 3 + (int32_t)(grown * grown * (double)MOST_OFFSET);
    task->start.x = random_between(random, -spread, spread);
    task->start.y = random_between(random, -spread, spread);
    task->goal.x = task->start.x + random_between(random, -reach, reach);
    task->goal.y = task->start.y + random_between(random, -reach, reach);
    if (rule->reach > MOST_REACH_FOR_OFFSETS || rule_excludes(rule, task->start, task->goal)) {
        task->goal =
            after_random_moves(rule, task->start, random_between(random, 1, reach / 2), random);
    }
}

bool plane_cases_next(PlaneCases *cases, const HuntLimits *limits, Random *random, double grown,
                      Task *task) {
    const Rule *rule = &limits->rule;
    const bool by_offsets = rule->reach <= MOST_REACH_FOR_OFFSETS;
    bool demanding = false;
    if (by_offsets && cases->small < COUNT_OF(small_starts) * SMALL_SIDE * SMALL_SIDE) {
        const size_t index = cases->small++;
        task->start = small_starts[index / SMALL_SIDE / SMALL_SIDE];
        task->goal = (Point){task->start.x + nth_offset(index % SMALL_SIDE),
                             task->start.y + nth_offset(index / SMALL_SIDE % SMALL_SIDE)};
    } else if (cases->distant < COUNT_OF(distant_starts)) {
        task->start = distant_starts[cases->distant++];
        task->goal = after_random_moves(rule, task->start, 3, random);
        demanding = true;
    } else if (by_offsets && grown > 0.9 && cases->far < COUNT_OF(far_goals)) {
        task->start = (Point){0, 0};
        task->goal = far_goals[cases->far++];
        demanding = true;
    } else {
        generate_seeded(rule, random, grown, task);
    }
    const Point most = limits->longest;
    task->start = (Point){within(task->start.x, most.x), within(task->start.y, most.y)};
    task->goal = (Point){within(task->goal.x, most.x), within(task->goal.y, most.y)};
    return demanding;
}
