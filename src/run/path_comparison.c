#include "run/path_comparison.h"

#include "app/memory.h"
#include "judge/walk.h"

#include <stdlib.h>

enum { MOST_FILLED_POINTS = 1 << 22, MOST_CELLS_TO_FOLLOW = 1 << 22 };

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
    return path_of(points, count);
}

static void find_fault(PathComparison *comparison, const Reading *reading, const Task *task) {
    const Path own = comparison->own;
    comparison->has_fault = !point_equal(own.points[0], task->start);
    for (size_t i = 1; !comparison->has_fault && i < own.length; i++) {
        const Route move = {own.points[i - 1], own.points[i], path_part(own, i - 1, 2), true, 0};
        comparison->has_fault = !walk_route(reading, &move, &(Walk){0}, &(Error){0});
        comparison->fault_from = i - 1;
        comparison->fault_to = i;
    }
    if (!comparison->has_fault) {
        comparison->has_fault = !point_equal(own.points[own.length - 1], task->goal);
        comparison->fault_from = comparison->fault_to = own.length - 1;
    }
}

// By way of that point of the path, whose moves up to there are legal. COST_MAX if there is none.
static Cost least_cost_through(Judge *judge, const Task *task, Path path, size_t index) {
    Query query = query_of(task);
    query.start = path.points[index];
    const Route first_part = {task->start, query.start, path_part(path, 0, index + 1), true, 0};
    Walk walk;
    Truth rest;
    Error error;
    return walk_route(judge_read(judge, &query), &first_part, &walk, &error) &&
                   judge_find_truth(judge, &query, &rest, NULL, &error) == BLAME_NOBODY &&
                   rest.reachable
               ? walk.cost + rest.least.cost
               : COST_MAX;
}

// The index of the last point up to which the path has lost nothing. Each halving takes a search.
static size_t last_sound_point(Judge *judge, const Task *task, const PathComparison *comparison) {
    const Path own = comparison->own;
    const Cost least = least_cost_through(judge, task, own, 0);
    size_t low = 0;
    size_t high = comparison->has_fault ? comparison->fault_from : own.length - 1;
    while (low < high && least != COST_MAX) {
        const size_t middle = high - (high - low) / 2;
        if (order_of_costs(&judge->reading, least_cost_through(judge, task, own, middle), least) ==
            0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

static Path best_path_after(CaseRunner *runner, const Task *task, const Truth *truth, Path own,
                            size_t shared) {
    Task onward = *task;
    onward.start = shared > 0 ? own.points[shared] : task->start;
    const Path rest = runner_optimal_path(runner, &onward, truth);
    const size_t length = rest.length > 0 ? shared + rest.length : 0;
    Point *points = allocate(length, sizeof *points);
    for (size_t i = 0; i < length; i++) {
        points[i] = i < shared ? own.points[i] : rest.points[i - shared];
    }
    return path_of(points, length);
}

PathComparison compare_with_best(CaseRunner *runner, const Task *task, const Truth *truth,
                                 Path path) {
    const Query query = query_of(task);
    const Reading *reading = judge_read(&runner->judge, &query);
    PathComparison comparison = {0};
    if (reading->definition->is_any_angle) {
        const Route route = {task->start, task->goal, comparison.own = path_copy(path), true, 0};
        comparison.has_fault = path.length > 0 && !walk_segments(reading, &route, &(Walk){0},
                                                                 &comparison.obstacle, &(Error){0});
        comparison.fault_to = comparison.obstacle.segment > 0 || !comparison.has_fault ||
                                      !point_equal(path.points[0], task->start)
                                  ? comparison.obstacle.segment
                                  : path.length - 1;
        comparison.fault_from = comparison.fault_to - (comparison.obstacle.segment > 0);
        comparison.best = path_copy(runner_optimal_path(runner, task, truth));
        return comparison;
    }
    if (path.length > 0) {
        comparison.own = fill_runs(reading, path);
        find_fault(&comparison, reading, task);
    }
    const bool follows = path.length > 0 && truth->reachable &&
                         shape_area(&task->graph->board->shape) <= MOST_CELLS_TO_FOLLOW;
    comparison.best =
        best_path_after(runner, task, truth, comparison.own,
                        follows ? last_sound_point(&runner->judge, task, &comparison) : 0);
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
    path_free(comparison->own);
    path_free(comparison->best);
}

// A faulty path may lead anywhere, and the picture is of the board.
Bounds comparison_bounds(const PathComparison *comparison, const Task *task) {
    const Path own = comparison->own;
    Bounds bounds = bounds_of_ends(task->start, task->goal);
    bounds_include(&bounds, comparison->best);
    for (const Point *point = own.points; own.points && point < own.points + own.length; point++) {
        if (shape_contains(&task->graph->board->shape, point->x, point->y)) {
            bounds_include(&bounds, path_of(point, 1));
        }
    }
    return bounds;
}

// Leaves the bounds as they are, if the point is missing or would not fit a close-up.
static bool try_to_include(Bounds *bounds, Path path, size_t index) {
    Bounds wider = *bounds;
    if (index < path.length) {
        bounds_include(&wider, path_of(&path.points[index], 1));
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
    const Place wall =
        comparison->obstacle.wall_count > 0 ? comparison->obstacle.walls[0] : place_of(centre);
    Bounds bounds = {{(int32_t)wall.x, (int32_t)wall.y}, {(int32_t)wall.x, (int32_t)wall.y}};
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
        cJSON_AddItemToArray(
            fault, json_real_point(path_point(comparison->own, comparison->fault_from), 0));
        cJSON_AddItemToArray(fault,
                             json_real_point(path_point(comparison->own, comparison->fault_to), 0));
    }
    cJSON *walls = comparison->has_fault && comparison->obstacle.wall_count > 0
                       ? cJSON_AddArrayToObject(picture, "crossed_walls")
                       : NULL;
    for (size_t i = 0; walls && i < comparison->obstacle.wall_count; i++) {
        cJSON_AddItemToArray(walls, json_point((Point){(int32_t)comparison->obstacle.walls[i].x,
                                                       (int32_t)comparison->obstacle.walls[i].y},
                                               0));
    }
}

cJSON *comparison_picture(const PathComparison *comparison, const Task *task, const Frame *frame) {
    char *squares = frame_squares(frame, task->graph->board);
    cJSON *picture = picture_create(frame, squares, task->graph, task->start, task->goal);
    comparison_draw(comparison, frame, picture);
    picture_add_changes(picture, frame, task->changes);
    free(squares);
    return picture;
}
