#include "run/path_comparison.h"

#include "judge/walk.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FILLED_POINTS = 1 << 22, MOST_CELLS_TO_FLOOD = 1 << 22 };

static int32_t sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

// Without repeated points, and with the steps that each run stands for.
static Path fill_runs(const Reading *reading, Path path) {
    Point *points = NULL;
    size_t count = 0;
    APPEND(points, count, path.points[0]);
    for (size_t i = 1; i < path.length; i++) {
        const Point from = path.points[i - 1];
        const int64_t dx = (int64_t)path.points[i].x - from.x;
        const int64_t dy = (int64_t)path.points[i].y - from.y;
        const int64_t steps = GREATEST(llabs(dx), llabs(dy));
        const bool is_run = reading->definition->has_runs &&
                            (dx == 0 || dy == 0 || llabs(dx) == llabs(dy)) &&
                            steps < MOST_FILLED_POINTS - (int64_t)count;
        for (int32_t done = 1; is_run && done < steps; done++) {
            APPEND(points, count,
                   (Point){from.x + done * sign_of(dx), from.y + done * sign_of(dy)});
        }
        if (steps > 0) {
            APPEND(points, count, path.points[i]);
        }
    }
    return (Path){points, count};
}

static void find_fault(PathComparison *comparison, const Reading *reading, const Task *task) {
    const Path own = comparison->own;
    comparison->has_fault = !point_equal(own.points[0], task->start);
    for (size_t i = 1; !comparison->has_fault && i < own.length; i++) {
        const Route move = {own.points[i - 1], own.points[i], {&own.points[i - 1], 2}, true, 0};
        comparison->has_fault = !walk_route(reading, &move, &(Walk){0}, &(Error){0});
        comparison->fault_from = i - 1;
        comparison->fault_to = i;
    }
    if (!comparison->has_fault) {
        comparison->has_fault = !point_equal(own.points[own.length - 1], task->goal);
        comparison->fault_from = comparison->fault_to = own.length - 1;
    }
}

// Of the moves that lose nothing, the one that ends nearest to `wanted`.
static Point best_step(const Reference *moves, const Reference *to_goal, Point at, Point wanted) {
    const uint32_t legal = reference_find_moves(moves, place_of(at));
    Point best = at;
    double nearest = INFINITY;
    for (int32_t index = 0; index < moves->offset_count; index++) {
        const Point next = {(int32_t)(at.x + moves->offsets[index].x),
                            (int32_t)(at.y + moves->offsets[index].y)};
        const Cost rest = legal >> index & 1 ? reference_distance(to_goal, next) : COST_MAX;
        const double gap = hypot((double)next.x - wanted.x, (double)next.y - wanted.y);
        if (rest != COST_MAX && gap < nearest &&
            order_of_costs(moves->reading, rest + reference_price(moves, place_of(at), index),
                           reference_distance(to_goal, at)) == 0) {
            best = next;
            nearest = gap;
        }
    }
    return best;
}

// Empty if memory runs out.
static Path best_path_beside(const Reading *reading, const Task *task, Path own) {
    Reference moves = {0};
    Reference to_goal = {0};
    reference_bind(&moves, reading, false);
    reference_bind(&to_goal, reading, true);
    Point *points = NULL;
    size_t count = 0;
    if (reference_flood(&to_goal, task->goal) &&
        reference_distance(&to_goal, task->start) != COST_MAX) {
        APPEND(points, count, task->start);
        while (!point_equal(points[count - 1], task->goal) && count <= MOST_CELLS_TO_FLOOD) {
            const Point next = best_step(&moves, &to_goal, points[count - 1],
                                         own.points[LEAST(count, own.length - 1)]);
            APPEND(points, count, next);
        }
    }
    reference_free(&moves);
    reference_free(&to_goal);
    return (Path){points, count};
}

PathComparison compare_with_best(CaseRunner *runner, const Task *task, const Truth *truth,
                                 Path path) {
    const Query query = query_of(task);
    const Reading *reading = judge_read(&runner->judge, &query);
    const Board *board = task->graph->board;
    PathComparison comparison = {0};
    if (path.length > 0) {
        comparison.own = fill_runs(reading, path);
        find_fault(&comparison, reading, task);
    }
    if (path.length > 0 && truth->reachable && shape_area(&board->shape) <= MOST_CELLS_TO_FLOOD &&
        board_ends_are_free(board, task->start, task->goal)) {
        comparison.best = best_path_beside(reading, task, comparison.own);
    } else {
        comparison.best = path_copy(runner_optimal_path(runner, task, truth));
    }
    return comparison;
}

PathComparison comparison_for_verdict(CaseRunner *runner, const Task *task, const Truth *truth,
                                      Path path, Verdict verdict) {
    const bool is_wrong =
        verdict == VERDICT_SUBOPTIMAL || verdict == VERDICT_MISSED || verdict == VERDICT_INVALID;
    return is_wrong ? compare_with_best(runner, task, truth, path)
                    : (PathComparison){.own = path_copy(path)};
}

void comparison_free(PathComparison *comparison) {
    free((Point *)comparison->own.points);
    free((Point *)comparison->best.points);
}

// A faulty path may lead anywhere, and the picture is of the board.
Bounds comparison_bounds(const PathComparison *comparison, const Task *task) {
    const Path own = comparison->own;
    Bounds bounds = bounds_of_ends(task->start, task->goal);
    bounds_include(&bounds, comparison->best);
    for (const Point *point = own.points; own.points && point < own.points + own.length; point++) {
        if (shape_contains(&task->graph->board->shape, point->x, point->y)) {
            bounds_include(&bounds, (Path){point, 1});
        }
    }
    return bounds;
}

// Leaves the bounds as they are, if the point is missing or would not fit a close-up.
static bool try_to_include(Bounds *bounds, Path path, size_t index) {
    Bounds wider = *bounds;
    if (index < path.length) {
        bounds_include(&wider, (Path){&path.points[index], 1});
    }
    const bool fits = index < path.length && bounds_fit_close_up(wider);
    *bounds = fits ? wider : *bounds;
    return fits;
}

static Bounds around_fault(const PathComparison *comparison, const Task *task) {
    enum { MOVES_OF_CONTEXT = 4 };
    const Point from = comparison->own.points[comparison->fault_from];
    const Point centre =
        shape_contains(&task->graph->board->shape, from.x, from.y) ? from : task->start;
    Bounds bounds = {centre, centre};
    for (size_t i = 0; i <= MOVES_OF_CONTEXT; i++) {
        try_to_include(&bounds, comparison->own, comparison->fault_to + i);
        try_to_include(&bounds, comparison->own, comparison->fault_from - i);
    }
    return bounds;
}

static Bounds around_parting(Path own, Path best, Point start) {
    size_t shared = 1;
    while (shared < LEAST(own.length, best.length) &&
           point_equal(own.points[shared], best.points[shared])) {
        shared++;
    }
    while (LEAST(own.length, best.length) > shared + 1 &&
           point_equal(own.points[own.length - 2], best.points[best.length - 2])) {
        own.length--;
        best.length--;
    }
    const Point parting = best.length > 0 ? best.points[shared - 1] : start;
    Bounds bounds = {parting, parting};
    for (bool grows = true; grows; shared++) {
        grows = try_to_include(&bounds, own, shared);
        grows |= try_to_include(&bounds, best, shared);
    }
    return bounds;
}

Bounds comparison_focus(const PathComparison *comparison, const Task *task) {
    const Bounds whole = comparison_bounds(comparison, task);
    if (bounds_fit_close_up(whole)) {
        return whole;
    }
    return comparison->has_fault ? around_fault(comparison, task)
                                 : around_parting(comparison->own, comparison->best, task->start);
}

void comparison_draw(const PathComparison *comparison, const Frame *frame, cJSON *picture) {
    picture_add_path(picture, frame, "path", comparison->own);
    picture_add_path(picture, frame, "optimal_path", comparison->best);
    if (comparison->has_fault) {
        cJSON *fault = cJSON_AddArrayToObject(picture, "fault");
        cJSON_AddItemToArray(fault, json_point(comparison->own.points[comparison->fault_from], 0));
        cJSON_AddItemToArray(fault, json_point(comparison->own.points[comparison->fault_to], 0));
    }
}

cJSON *comparison_picture(const PathComparison *comparison, const Task *task, const Frame *frame) {
    char *squares = frame_squares(frame, task->graph->board);
    cJSON *picture = picture_create(frame, squares, task->graph, task->start, task->goal);
    comparison_draw(comparison, frame, picture);
    free(squares);
    return picture;
}
