#include "judge/segments.h"

#include <inttypes.h>
#include <stdlib.h>

// A path is legal if a traveller can follow it within free cells, taken as closed squares, and pass
// only from a cell to one that shares a side with it; or a corner, under squeeze=yes. So the walk
// keeps the cells that the point touches, at most two by two, and those of them that it can be in.

// Lengths are in billionths of a cell.
static const int64_t CELL = 1000000000;
static const int64_t SLACK = 1000;

// The cells touched along one axis, and the segment's course along it.
typedef struct {
    int64_t from;
    int64_t change;
    int64_t low;
    int64_t high;
} Axis;

typedef struct {
    Place cells[4];
    size_t count;
} Cells;

// When, as a share of the segment, the point next touches a new line of cells or leaves an old one.
typedef struct {
    int64_t distance;
    int64_t whole; // 0 for never
    bool leaves;
} Event;

static int64_t floor_of(int64_t value) {
    return value / CELL - (value % CELL < 0);
}

// From the top left of the board.
static Place place_in_billionths(const Reading *reading, RealPoint point) {
    const int64_t shift = reading->name.ends_on_corners ? 0 : CELL / 2;
    const Place whole = {(int64_t)point.x, (int64_t)point.y};
    return (Place){whole.x * CELL + llround((point.x - (double)whole.x) * (double)CELL) + shift,
                   whole.y * CELL + llround((point.y - (double)whole.y) * (double)CELL) + shift};
}

static bool is_exact(RealPoint point) {
    return 2 * point.x == floor(2 * point.x) && 2 * point.y == floor(2 * point.y);
}

bool has_slack(Path path) {
    bool found = false;
    for (size_t i = 0; path.exact && i < path.length; i++) {
        found |= !is_exact(path.exact[i]);
    }
    return found;
}

static Axis axis_of(int64_t from, int64_t to, int64_t slack) {
    return (Axis){from, to - from, floor_of(from - slack - 1), floor_of(from + slack)};
}

static Event next_event(const Axis *axis, int64_t slack) {
    const bool rises = axis->change > 0;
    const bool leaves = axis->low < axis->high;
    const int64_t line = (leaves ? axis->high : rises ? axis->high + 1 : axis->low) * CELL;
    const int64_t distance =
        (rises ? line - axis->from : axis->from - line) + (leaves ? slack : -slack);
    const int64_t whole = llabs(axis->change);
    // A segment that ends on a cell's edge has touched that cell, and has not left it.
    return (Event){distance, distance + leaves <= whole ? whole : 0, leaves};
}

// At one moment, every touch comes before every leaving.
static bool comes_first(Event event, Event other) {
    const SignedCost own = (SignedCost)event.distance * other.whole;
    const SignedCost others = (SignedCost)other.distance * event.whole;
    return other.whole == 0 ||
           (event.whole > 0 && (own < others || (own == others && !event.leaves)));
}

static bool is_among(const Cells *cells, Place cell, int64_t most_steps) {
    for (size_t i = 0; i < cells->count; i++) {
        if (llabs(cells->cells[i].x - cell.x) + llabs(cells->cells[i].y - cell.y) <= most_steps) {
            return true;
        }
    }
    return false;
}

// Those of the touched cells that it was in, or can step to from those. Two rounds reach them all.
static Cells spread(const Reading *reading, const Cells *before, const Axis axes[2]) {
    Cells now = {0};
    for (int32_t round = 0; round < 3; round++) {
        for (Place cell = {0, axes[1].low}; cell.y <= axes[1].high; cell.y++) {
            for (cell.x = axes[0].low; cell.x <= axes[0].high; cell.x++) {
                const bool is_reached =
                    round == 0 ? is_among(before, cell, 0)
                               : !is_among(&now, cell, 0) &&
                                     is_among(&now, cell, 1 + reading->name.squeezes) &&
                                     is_free_cell(reading, cell);
                if (is_reached) {
                    now.cells[now.count++] = cell;
                }
            }
        }
    }
    return now;
}

// Why the traveller cannot be in any of the touched cells. `earlier` are those touched just before.
static const char *name_obstacle(const Reading *reading, const Axis axes[2], const Axis earlier[2],
                                 Obstacle *obstacle) {
    bool touches_free_cell = false;
    for (int64_t i = 0; i < 4; i++) {
        touches_free_cell |= is_free_cell(reading, (Place){i % 2 ? axes[0].high : axes[0].low,
                                                           i / 2 ? axes[1].high : axes[1].low});
    }
    Axis shown[2];
    for (size_t i = 0; i < 2; i++) {
        shown[i] = touches_free_cell ? earlier[i] : axes[i];
        shown[i].low = !touches_free_cell && axes[i].change > 0 ? axes[i].high : shown[i].low;
        shown[i].high = !touches_free_cell && axes[i].change < 0 ? axes[i].low : shown[i].high;
    }
    obstacle->wall_count = 0;
    for (Place cell = {0, shown[1].low}; cell.y <= shown[1].high; cell.y++) {
        for (cell.x = shown[0].low; cell.x <= shown[0].high && obstacle->wall_count < 2; cell.x++) {
            if (is_on_board(reading, cell) && !is_free_cell(reading, cell)) {
                obstacle->walls[obstacle->wall_count++] = cell;
            }
        }
    }
    return obstacle->wall_count == 0   ? "leaves the board"
           : obstacle->wall_count == 1 ? "enters the wall at"
           : touches_free_cell         ? "squeezes through the corner between the walls at"
                                       : "runs between the walls at";
}

// Moves the traveller along one segment. Returns why it cannot go, or NULL.
static const char *follow(const Reading *reading, RealPoint from, RealPoint to, Cells *inside,
                          Obstacle *obstacle) {
    const int64_t slack = is_exact(from) && is_exact(to) ? 0 : SLACK;
    const Place first = place_in_billionths(reading, from);
    const Place last = place_in_billionths(reading, to);
    // Without walls the board is convex, so only the segment's end matters.
    const Place begin = reading->board->walls ? first : last;
    Axis axes[2] = {axis_of(begin.x, last.x, slack), axis_of(begin.y, last.y, slack)};
    if (!reading->board->walls) {
        const Place cell = {
            is_on_board(reading, (Place){axes[0].low, 0}) ? axes[0].low : axes[0].high,
            is_on_board(reading, (Place){0, axes[1].low}) ? axes[1].low : axes[1].high};
        *inside = (Cells){{cell}, is_on_board(reading, cell)};
    }
    for (Axis earlier[2] = {axes[0], axes[1]};;) {
        const bool is_single = axes[0].low == axes[0].high && axes[1].low == axes[1].high;
        const Place only = {axes[0].low, axes[1].low};
        *inside =
            is_single ? (Cells){{only}, is_among(inside, only, 0)} : spread(reading, inside, axes);
        if (inside->count == 0) {
            return name_obstacle(reading, axes, earlier, obstacle);
        }
        const Event events[] = {next_event(&axes[0], slack), next_event(&axes[1], slack)};
        const size_t index = !comes_first(events[0], events[1]);
        if (events[index].whole == 0) {
            return NULL;
        }
        earlier[0] = axes[0];
        earlier[1] = axes[1];
        Axis *axis = &axes[index];
        const bool rises = axis->change > 0;
        *(rises == events[index].leaves ? &axis->low : &axis->high) += rises ? 1 : -1;
    }
}

// Where two walls meet at the goal's point, the path may have come to the far side of them.
static const char *check_arrival(const Reading *reading, const Cells *inside, Point goal,
                                 Obstacle *obstacle) {
    obstacle->walls[0] = (Place){(int64_t)goal.x - 1, goal.y};
    obstacle->walls[1] = (Place){goal.x, (int64_t)goal.y - 1};
    obstacle->wall_count = 2;
    if (!is_free_cell(reading, place_of(goal))) {
        obstacle->walls[0] = place_of(goal);
        obstacle->wall_count = 1;
        return "ends on the wall at";
    }
    return is_among(inside, place_of(goal), 0)
               ? NULL
               : "must squeeze into the goal's cell between the walls at";
}

bool is_in_sight(const Reading *reading, Point from, Point to) {
    Cells inside = {{place_of(from)}, 1};
    Obstacle obstacle;
    return !follow(reading, (RealPoint){from.x, from.y}, (RealPoint){to.x, to.y}, &inside,
                   &obstacle) &&
           !check_arrival(reading, &inside, to, &obstacle);
}

static bool check_end(const Reading *reading, const Route *route, const char *verb, RealPoint is,
                      Point due, Error *error) {
    const Place own = place_in_billionths(reading, is);
    const Place wanted = place_in_billionths(reading, (RealPoint){due.x, due.y});
    return (own.x == wanted.x && own.y == wanted.y) ||
           FAIL_INPUT(error, "the path %s at (%.12g,%.12g), not at (%d,%d)", verb,
                      is.x + route->origin, is.y + route->origin, due.x + route->origin,
                      due.y + route->origin);
}

static bool fail_at(const Route *route, int64_t number, const char *fault, const Obstacle *obstacle,
                    Error *error) {
    const RealPoint from = path_point(route->path, obstacle->segment - 1);
    const RealPoint to = path_point(route->path, obstacle->segment);
    const int32_t origin = route->origin;
    error_set(error, STATUS_BAD_INPUT,
              "segment %" PRId64 ", from (%.12g,%.12g) to (%.12g,%.12g), %s", number,
              from.x + origin, from.y + origin, to.x + origin, to.y + origin, fault);
    for (size_t i = 0; i < obstacle->wall_count; i++) {
        error_append(error, "%s (%" PRId64 ",%" PRId64 ")", i > 0 ? " and" : "",
                     obstacle->walls[i].x + origin, obstacle->walls[i].y + origin);
    }
    return false;
}

bool walk_segments(const Reading *reading, const Route *route, Walk *walk, Obstacle *obstacle,
                   Error *error) {
    const Path path = route->path;
    Cells inside = {{place_of(route->start)}, 1};
    *walk = (Walk){0};
    *obstacle = (Obstacle){0};
    if (!check_end(reading, route, "starts", path_point(path, 0), route->start, error)) {
        return false;
    }
    if (!is_free_cell(reading, place_of(route->start))) {
        return FAIL_INPUT(error, "the path starts on a wall");
    }
    for (size_t i = 1; i < path.length; i++) {
        const RealPoint from = path_point(path, i - 1);
        const RealPoint to = path_point(path, i);
        obstacle->segment = i;
        const char *fault = follow(reading, from, to, &inside, obstacle);
        if (fault) {
            return fail_at(route, walk->steps + 1, fault, obstacle, error);
        }
        const Cost cost = cost_of_length(reading, hypot(to.x - from.x, to.y - from.y));
        walk->cost += cost;
        walk->steps += cost > 0;
    }
    if (!check_end(reading, route, "ends", path_point(path, path.length - 1), route->goal, error)) {
        *obstacle = (Obstacle){0};
        return false;
    }
    const char *fault =
        path.length > 1 ? check_arrival(reading, &inside, route->goal, obstacle) : NULL;
    return !fault || fail_at(route, walk->steps, fault, obstacle, error);
}
