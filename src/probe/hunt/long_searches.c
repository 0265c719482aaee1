#include "probe/hunt/long_searches.h"

#include "input/case.h"

enum { OPEN_BOARD, SERPENT, FIRST_NARROW, DETOUR = FIRST_WIDE_SEARCH, TURNED_DETOUR, WIDE_SERPENT };
enum { NARROW_SIDE = 12 };

static Point size_of(size_t index, const HuntLimits *limits) {
    const Point narrow = {GREATEST(limits->least.x, LEAST(limits->most.x, NARROW_SIDE)),
                          GREATEST(limits->least.y, LEAST(limits->most.y, NARROW_SIDE))};
    return index >= FIRST_WIDE_SEARCH               ? limits->widest
           : index < FIRST_NARROW || limits->square ? limits->most
           : index % 2                              ? (Point){limits->longest.x, narrow.y}
                                                    : (Point){narrow.x, limits->longest.y};
}

// The goal lies just behind a wall that is too thick to leap, so no estimate can help.
static void build_detour(const Draft *draft, const Rule *rule, bool turned, Task *task) {
    const Point size = turned ? (Point){draft->size.y, draft->size.x} : draft->size;
    const int32_t margin = 2 * rule->reach + 2;
    const int32_t far_side = size.x - margin;
    const int32_t near_side = far_side - rule->reach;
    if (near_side < margin || size.y < 2 * margin) {
        return;
    }
    for (int32_t y = 0; y < size.y - margin; y++) {
        for (int32_t x = near_side; x < far_side; x++) {
            draft->walls[draft_cell(draft, turned ? (Point){y, x} : (Point){x, y})] = 1;
        }
    }
    const Point start = {near_side - 1, 0};
    Point goal = {far_side, 0};
    while (goal.x + 1 < size.x && rule_excludes(rule, start, goal)) {
        goal.x++;
    }
    task->start = turned ? (Point){start.y, start.x} : start;
    task->goal = turned ? (Point){goal.y, goal.x} : goal;
}

static void build_serpent(const Draft *draft) {
    const Point size = draft->size;
    for (int32_t y = 1; y + 1 < size.y; y += 2) {
        for (int32_t x = 0; x < size.x; x++) {
            draft->walls[draft_cell(draft, (Point){x, y})] = x != (y % 4 == 1 ? size.x - 1 : 0);
        }
    }
}

Task long_search(size_t index, const HuntLimits *limits, Random *random) {
    const Draft draft = draft_create(limits, size_of(index, limits));
    Task task = {.goal = {draft.size.x - 1, draft.size.y - 1}, .expected = EXPECTED_UNKNOWN};
    const bool is_narrow = index >= FIRST_NARROW && index < FIRST_WIDE_SEARCH;
    for (int64_t cell = 1; limits->walls && is_narrow && cell < area_of(draft.size) - 1; cell++) {
        draft.walls[cell] = random_percent(random, (int32_t)(1 + index * index / 4));
    }
    if (limits->walls && (index == SERPENT || index == WIDE_SERPENT)) {
        build_serpent(&draft);
    } else if (limits->walls && index >= DETOUR && !limits->corners) {
        build_detour(&draft, &limits->rule, index == TURNED_DETOUR, &task);
    }
    if (draft.costs && is_narrow) {
        fill_terrain(draft.costs, draft.size.x, draft.size.y, &limits->costs, random);
    }
    task.graph = draft_finish(draft, limits);
    return task;
}
