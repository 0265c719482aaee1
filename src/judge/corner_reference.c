#include "judge/corner_reference.h"

#include <string.h>

#include "judge/segments.h"

#define NO_CORNER UINT32_MAX

typedef struct {
    double distance;
    uint32_t parent;
    uint32_t reached_in; // these three are numbers of searches
    uint32_t settled_in;
    uint32_t sees_goal_in;
    uint32_t view_length; // 1 more than the corners that it sees, once those are known
    size_t view;
} CornerState;

typedef struct {
    double bound;
    uint32_t corner;
} Waiting;

void corner_reference_bind(CornerReference *reference, const Reading *reading) {
    reference->reading = reading;
    reference->is_open = false;
}

void corner_reference_free(CornerReference *reference) {
    Buffer *const buffers[] = {&reference->states, &reference->views, &reference->queue,
                               &reference->points, &reference->exact};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        buffer_free(buffers[i]);
    }
    corner_sight_free(&reference->sight);
    reference->is_open = false;
}

static bool open_board(CornerReference *reference, size_t most_bytes) {
    reference->budget = (Budget){.limit = most_bytes};
    reference->states.size = reference->views.size = reference->queue.size =
        reference->points.size = reference->exact.size = 0;
    reference->view_count = reference->search_number = 0;
    reference->is_open =
        !reference->reading->board->walls ||
        (corner_sight_open(&reference->sight, reference->reading, &reference->budget) &&
         buffer_reserve(&reference->states, (reference->sight.count + 1) * sizeof(CornerState),
                        &reference->budget));
    if (reference->is_open && reference->reading->board->walls) {
        memset(reference->states.data, 0, reference->sight.count * sizeof(CornerState));
    }
    return reference->is_open;
}

static Place halves_of_end(const Reading *reading, Point cell) {
    return (Place){2 * (int64_t)cell.x + !reading->name.ends_on_corners,
                   2 * (int64_t)cell.y + !reading->name.ends_on_corners};
}

static Place place_of_corner(const CornerReference *reference, uint32_t number) {
    const WallCorner *corner = (const WallCorner *)reference->sight.corners.data + number;
    return (Place){corner->x, corner->y};
}

static double distance_between(Place from, Place to) {
    const double dx = (double)(to.x - from.x);
    const double dy = (double)(to.y - from.y);
    return sqrt(dx * dx + dy * dy) / 2;
}

static bool enqueue(CornerReference *reference, Waiting waiting) {
    if (!buffer_reserve(&reference->queue, (reference->queued + 1) * sizeof waiting,
                        &reference->budget)) {
        return false;
    }
    Waiting *heap = reference->queue.data;
    size_t at = reference->queued++;
    for (; at > 0 && heap[(at - 1) / 2].bound > waiting.bound; at = (at - 1) / 2) {
        heap[at] = heap[(at - 1) / 2];
    }
    heap[at] = waiting;
    return true;
}

static Waiting dequeue(CornerReference *reference) {
    Waiting *heap = reference->queue.data;
    const Waiting least = heap[0];
    const Waiting last = heap[--reference->queued];
    size_t at = 0;
    for (size_t child = 1; child < reference->queued; at = child, child = 2 * child + 1) {
        child += child + 1 < reference->queued && heap[child + 1].bound < heap[child].bound;
        if (heap[child].bound >= last.bound) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

// Only the lines that touch its own wall too can be part of a shortest path.
static bool find_view(CornerReference *reference, uint32_t number) {
    CornerState *state = (CornerState *)reference->states.data + number;
    CornerSight *sight = &reference->sight;
    const Place from = place_of_corner(reference, number);
    if (!corner_sight_look(sight, from, false) ||
        !buffer_reserve(&reference->views,
                        (reference->view_count + sight->seen_count + 1) * sizeof(uint32_t),
                        &reference->budget)) {
        return false;
    }
    state->view = reference->view_count;
    for (size_t i = 0; i < sight->seen_count; i++) {
        const uint32_t other = ((const uint32_t *)sight->seen.data)[i];
        const Place to = place_of_corner(reference, other);
        ((uint32_t *)reference->views.data)[reference->view_count] = other;
        reference->view_count += is_tangent((const WallCorner *)sight->corners.data + number,
                                            to.x - from.x, to.y - from.y);
    }
    state->view_length = (uint32_t)(reference->view_count - state->view) + 1;
    return true;
}

// With a goal, the straight line to it orders the queue; no way is shorter than that.
static bool reach(CornerReference *reference, const uint32_t *corners, size_t count, Place from,
                  uint32_t parent, const Place *goal) {
    CornerState *states = reference->states.data;
    const double so_far = parent == NO_CORNER ? 0 : states[parent].distance;
    for (size_t i = 0; i < count; i++) {
        CornerState *state = &states[corners[i]];
        if (state->settled_in == reference->search_number) {
            continue;
        }
        const Place to = place_of_corner(reference, corners[i]);
        const double distance = so_far + distance_between(from, to);
        if (state->reached_in != reference->search_number || distance < state->distance) {
            state->reached_in = reference->search_number;
            state->distance = distance;
            state->parent = parent;
            if (!enqueue(reference, (Waiting){distance + (goal ? distance_between(to, *goal) : 0),
                                              corners[i]})) {
                return false;
            }
        }
    }
    return true;
}

// Until it settles a corner that sees the goal, which is then `last`. Without a goal it settles
// them all.
static bool settle_corners(CornerReference *reference, Place start, const Place *goal,
                           uint32_t *last) {
    CornerSight *sight = &reference->sight;
    CornerState *states = reference->states.data;
    const uint32_t number = ++reference->search_number;
    reference->queued = 0;
    *last = NO_CORNER;
    bool good = !goal || corner_sight_look(sight, *goal, true);
    for (size_t i = 0; good && goal && i < sight->seen_count; i++) {
        states[((const uint32_t *)sight->seen.data)[i]].sees_goal_in = number;
    }
    good = good && corner_sight_look(sight, start, true) &&
           reach(reference, sight->seen.data, sight->seen_count, start, NO_CORNER, goal);
    while (good && reference->queued > 0 && *last == NO_CORNER) {
        const uint32_t corner = dequeue(reference).corner;
        CornerState *state = &states[corner];
        if (state->sees_goal_in == number) {
            *last = corner;
        } else if (state->settled_in != number) {
            state->settled_in = number;
            good = (state->view_length > 0 || find_view(reference, corner)) &&
                   reach(reference, (const uint32_t *)reference->views.data + state->view,
                         state->view_length - 1, place_of_corner(reference, corner), corner, goal);
        }
    }
    return good;
}

static bool is_straight(Place first, Place second, Place third) {
    return (second.x - first.x) * (third.y - first.y) == (second.y - first.y) * (third.x - first.x);
}

// The search ran from the path's goal, so parents lead forwards.
static bool list_path(CornerReference *reference, Place start, uint32_t corner, Place goal,
                      Path *path) {
    const CornerState *states = reference->states.data;
    const double shift = reference->reading->name.ends_on_corners ? 0 : 0.5;
    size_t length = 0;
    Place before = start;
    for (Place at = start;; corner = corner == NO_CORNER ? corner : states[corner].parent) {
        const bool is_goal = at.x == goal.x && at.y == goal.y;
        const Place next = corner == NO_CORNER ? goal : place_of_corner(reference, corner);
        if (length == 0 || is_goal || !is_straight(before, at, next)) {
            if (!buffer_reserve(&reference->points, (length + 1) * sizeof(Point),
                                &reference->budget) ||
                !buffer_reserve(&reference->exact, (length + 1) * sizeof(RealPoint),
                                &reference->budget)) {
                return false;
            }
            const RealPoint point = {(double)at.x / 2 - shift, (double)at.y / 2 - shift};
            ((RealPoint *)reference->exact.data)[length] = point;
            ((Point *)reference->points.data)[length++] = nearest_point(point);
            before = at;
        }
        if (is_goal) {
            *path = (Path){reference->points.data, length, reference->exact.data};
            return true;
        }
        at = next;
    }
}

static ReferenceResult search(CornerReference *reference, Point start, Point goal, double *length,
                              Path *path) {
    const Place from = halves_of_end(reference->reading, start);
    const Place to = halves_of_end(reference->reading, goal);
    uint32_t first = NO_CORNER;
    *length = distance_between(from, to);
    if (!is_in_sight(reference->reading, start, goal)) {
        if (!settle_corners(reference, to, &from, &first)) {
            return REFERENCE_OUT_OF_MEMORY;
        }
        if (first == NO_CORNER) {
            return REFERENCE_NO_PATH;
        }
        *length = ((const CornerState *)reference->states.data)[first].distance +
                  distance_between(from, place_of_corner(reference, first));
    }
    return list_path(reference, from, first, to, path) ? REFERENCE_PATH : REFERENCE_OUT_OF_MEMORY;
}

// What earlier searches have kept must not be why this one meets the limit.
ReferenceResult corner_reference_search(CornerReference *reference, Point start, Point goal,
                                        size_t most_bytes, double *length, Path *path) {
    const ReferenceResult result = reference->is_open && reference->search_number < UINT32_MAX
                                       ? search(reference, start, goal, length, path)
                                       : REFERENCE_OUT_OF_MEMORY;
    return result == REFERENCE_OUT_OF_MEMORY && open_board(reference, most_bytes)
               ? search(reference, start, goal, length, path)
               : result;
}

bool corner_reference_flood(CornerReference *reference, Point goal, Cost *costs) {
    const Reading *reading = reference->reading;
    const Place to = halves_of_end(reading, goal);
    CornerSight *sight = &reference->sight;
    bool good = (reference->is_open || open_board(reference, SIZE_MAX)) &&
                (!reading->board->walls || settle_corners(reference, to, NULL, &(uint32_t){0}));
    for (Point cell = {0, 0}; good && cell.y < reading->board->shape.height; cell.y++) {
        for (cell.x = 0; good && cell.x < reading->board->shape.width; cell.x++) {
            const Place from = halves_of_end(reading, cell);
            const bool is_free = is_free_cell(reading, place_of(cell));
            const bool is_hidden = is_free && !is_in_sight(reading, cell, goal);
            double least = is_free && !is_hidden ? distance_between(from, to) : (double)INFINITY;
            good = !is_hidden || corner_sight_look(sight, from, true);
            for (size_t i = 0; good && is_hidden && i < sight->seen_count; i++) {
                const uint32_t corner = ((const uint32_t *)sight->seen.data)[i];
                const CornerState *state = (const CornerState *)reference->states.data + corner;
                if (state->reached_in == reference->search_number) {
                    least =
                        fmin(least, state->distance +
                                        distance_between(from, place_of_corner(reference, corner)));
                }
            }
            *costs++ = isinf(least) ? COST_MAX : cost_of_length(reading, least);
        }
    }
    return good;
}
