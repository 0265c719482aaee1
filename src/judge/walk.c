#include "judge/walk.h"

#include "judge/segments.h"
#include <inttypes.h>
#include <stdlib.h>

static int64_t sign_of(int64_t value) {
    return (value > 0) - (value < 0);
}

static bool is_straight(Place offset) {
    return offset.x == 0 || offset.y == 0 || llabs(offset.x) == llabs(offset.y);
}

// These two add to the walk, and return why that is illegal, or NULL.

static inline const char *add_move(const Reading *reading, Place from, Place offset, Walk *walk) {
    const uint64_t length = reading->definition->length(reading, from, offset);
    const char *fault = fault_of_move_with_length(reading, from, offset, length);
    if (!fault) {
        const Cost cost =
            walk->cost +
            (reading->board->costs ? price_of_move(reading, from, offset, length) : length);
        *walk = (Walk){LEAST(cost, COST_MAX), walk->steps + 1};
    }
    return fault;
}

static NEVER_INLINE const char *add_run(const Reading *reading, Place from, Place offset,
                                        Walk *walk) {
    const int64_t count = GREATEST(llabs(offset.x), llabs(offset.y));
    const Place step = {sign_of(offset.x), sign_of(offset.y)};
    const uint64_t length = reading->definition->length(reading, from, step);
    Cost cost = 0;
    for (int64_t done = 0; done < count; done++) {
        // Without walls, the steps of a run are all alike, and only the last can leave the board.
        if (!reading->board->walls && done == 1) {
            cost *= (uint64_t)(count - 1);
            done = count - 1;
        }
        const Place at = {from.x + done * step.x, from.y + done * step.y};
        const Place next = place_after(at, step);
        const char *fault = move_fault(reading, at, step);
        if (fault) {
            const bool through = length > 0 && done + 1 < count && is_on_board(reading, next) &&
                                 !is_free_cell(reading, next);
            return through ? "runs through a wall" : fault;
        }
        cost += price_of_move(reading, at, step, length);
    }
    walk->cost = LEAST(walk->cost + cost, COST_MAX);
    walk->steps += count;
    return NULL;
}

static bool check_end(const Route *route, const char *verb, Point is, Point due, Error *error) {
    const int32_t origin = route->origin;
    return (is.x == due.x && is.y == due.y) ||
           FAIL_INPUT(error, "the path %s at (%d,%d), not at (%d,%d)", verb, is.x + origin,
                      is.y + origin, due.x + origin, due.y + origin);
}

bool walk_route(const Reading *reading, const Route *route, Walk *walk, Error *error) {
    const Path path = route->path;
    *walk = (Walk){0};
    if (path.length == 0) {
        return FAIL_INPUT(error, "the path has no points");
    }
    if (reading->definition->is_any_angle) {
        return walk_segments(reading, route, walk, &(Obstacle){0}, error);
    }
    for (size_t i = 0; path.exact && i < path.length; i++) {
        if (path.exact[i].x != path.points[i].x || path.exact[i].y != path.points[i].y) {
            return FAIL_INPUT(error, "point %zu of the path, (%g,%g), is no cell" ADVICE_ON_ANGLES,
                              i + 1, path.exact[i].x + route->origin,
                              path.exact[i].y + route->origin);
        }
    }
    if (!check_end(route, "starts", path.points[0], route->start, error)) {
        return false;
    }
    if (!is_free_cell(reading, place_of(route->start))) {
        return FAIL_INPUT(error, "the path starts on a wall");
    }
    for (size_t i = 1; i < path.length; i++) {
        const Point from = path.points[i - 1];
        const Point to = path.points[i];
        const Place offset = {(int64_t)to.x - from.x, (int64_t)to.y - from.y};
        const bool repeated = route->lenient && offset.x == 0 && offset.y == 0;
        const bool is_run = route->lenient && reading->definition->has_runs && is_straight(offset);
        const char *fault = repeated ? NULL
                            : is_run ? add_run(reading, place_of(from), offset, walk)
                                     : add_move(reading, place_of(from), offset, walk);
        if (fault) {
            const int32_t origin = route->origin;
            return FAIL_INPUT(
                error, "move %" PRId64 ", from (%d,%d) to (%d,%d), %s%s", walk->steps + 1,
                from.x + origin, from.y + origin, to.x + origin, to.y + origin, fault,
                reading->definition->has_runs && !is_straight(offset) ? ADVICE_ON_ANGLES : "");
        }
    }
    return check_end(route, "ends", path.points[path.length - 1], route->goal, error);
}
