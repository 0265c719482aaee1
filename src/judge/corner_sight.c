#include "judge/corner_sight.h"

#include <stdlib.h>
#include <string.h>

// A direction: so far across for so far up or down.
typedef struct {
    int64_t across;
    int64_t along;
} Slope;

// The directions between two, which have come as far as the near side of a row.
typedef struct {
    Slope left;
    Slope right;
    int64_t row;
} Beam;

static bool is_wall(const CornerSight *sight, int64_t x, int64_t y) {
    return !is_free_cell(sight->reading, (Place){x, y});
}

// The walls around a vertex: 1 north-west, 2 north-east, 4 south-west, 8 south-east.
static int32_t walls_around(const CornerSight *sight, int64_t x, int64_t y) {
    return is_wall(sight, x - 1, y - 1) + 2 * is_wall(sight, x, y - 1) +
           4 * is_wall(sight, x - 1, y) + 8 * is_wall(sight, x, y);
}

static bool is_pinch(int32_t walls) {
    return walls == 9 || walls == 6;
}

static bool is_corner(const CornerSight *sight, int32_t walls) {
    return __builtin_popcount((uint32_t)walls) == 1 ||
           (is_pinch(walls) && sight->reading->name.squeezes);
}

bool corner_sight_open(CornerSight *sight, const Reading *reading, Budget *budget) {
    const Shape *shape = &reading->board->shape;
    sight->reading = reading;
    sight->budget = budget;
    sight->count = sight->corners.size = sight->line_starts.size = sight->beams.size =
        sight->seen.size = 0;
    if (!buffer_reserve(&sight->line_starts, ((size_t)shape->height + 2) * sizeof(size_t),
                        budget)) {
        return false;
    }
    for (int32_t y = 0; y <= shape->height + 1; y++) {
        ((size_t *)sight->line_starts.data)[y] = sight->count;
        for (int32_t x = 1; y > 0 && y < shape->height && x < shape->width; x++) {
            const int32_t walls = walls_around(sight, x, y);
            if (!is_corner(sight, walls)) {
                continue;
            }
            if (!buffer_reserve(&sight->corners, (sight->count + 1) * sizeof(WallCorner), budget)) {
                return false;
            }
            ((WallCorner *)sight->corners.data)[sight->count++] =
                (WallCorner){2 * x, 2 * y, walls & 9 ? 1 : -1};
        }
    }
    return true;
}

void corner_sight_free(CornerSight *sight) {
    buffer_free(&sight->corners);
    buffer_free(&sight->line_starts);
    buffer_free(&sight->beams);
    buffer_free(&sight->seen);
}

static bool is_left_of(Slope slope, Slope other) {
    return slope.across * other.along < other.across * slope.along;
}

// The corners of a horizontal line that lie between two directions, `along` from the point.
static bool note_corners(CornerSight *sight, Place from, int64_t y, Slope left, Slope right,
                         int64_t along) {
    const WallCorner *corners = sight->corners.data;
    const size_t *starts = (const size_t *)sight->line_starts.data + y / 2;
    size_t low = starts[0];
    for (size_t high = starts[1]; low < high;) {
        const size_t middle = (low + high) / 2;
        if (is_left_of((Slope){corners[middle].x - from.x, along}, left)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < starts[1] && !is_left_of(right, (Slope){corners[low].x - from.x, along}); low++) {
        if (!buffer_reserve(&sight->seen, (sight->seen_count + 1) * sizeof(uint32_t),
                            sight->budget)) {
            return false;
        }
        ((uint32_t *)sight->seen.data)[sight->seen_count] = (uint32_t)low;
        sight->seen_count += is_tangent(&corners[low], corners[low].x - from.x, y - from.y);
    }
    return true;
}

// Along the point's own grid line, as far as the first corner.
static bool look_sideways(CornerSight *sight, Place from, int64_t step) {
    const int64_t y = from.y / 2;
    for (int64_t x = from.x / 2;
         !is_wall(sight, x - (step < 0), y - 1) || !is_wall(sight, x - (step < 0), y);) {
        x += step;
        const int32_t walls = walls_around(sight, x, y);
        if (is_corner(sight, walls) || is_pinch(walls)) {
            const Slope only = {2 * x - from.x, 1};
            return note_corners(sight, from, from.y, only, only, 1);
        }
    }
    return true;
}

static int64_t cell_at(int64_t halves) {
    return (halves - (halves < 0)) / 2;
}

// What is left of the beam past each stretch of free cells in its row goes on the stack. A beam of
// no width is dropped.
static bool pass_row(CornerSight *sight, Place from, Beam beam, int64_t step, size_t *height) {
    const Shape *shape = &sight->reading->board->shape;
    const int64_t far_line = 2 * beam.row + 1 + step;
    const int64_t far = llabs(far_line - from.y);
    const int64_t near = GREATEST(far - 2, 0);
    const int64_t first = cell_at(
        from.x + LEAST(beam.left.across * near, beam.left.across * far) / beam.left.along - 1);
    const int64_t last = LEAST(
        cell_at(from.x +
                GREATEST(beam.right.across * near, beam.right.across * far) / beam.right.along + 1),
        shape->width - 1);
    const uint8_t *walls = sight->reading->board->walls + beam.row * shape->width;
    for (int64_t x = GREATEST(first, 0); x <= last; x++) {
        if (walls[x]) {
            continue;
        }
        const uint8_t *wall = memchr(walls + x, 1, (size_t)(last - x + 1));
        const int64_t sides[] = {2 * x - from.x, 2 * (wall ? wall - walls : last + 1) - from.x};
        x = wall ? wall - walls : last;
        Beam rest = {beam.left, beam.right, beam.row + step};
        for (int64_t along = far; along > 0 && along >= near; along -= 2) {
            rest.left = is_left_of(rest.left, (Slope){sides[0], along}) ? (Slope){sides[0], along}
                                                                        : rest.left;
            rest.right = is_left_of((Slope){sides[1], along}, rest.right) ? (Slope){sides[1], along}
                                                                          : rest.right;
        }
        if (!is_left_of(rest.left, rest.right) || (near == 0 && (sides[0] > 0 || sides[1] < 0))) {
            continue;
        }
        if (!note_corners(sight, from, far_line, rest.left, rest.right, far) ||
            !buffer_reserve(&sight->beams, (*height + 1) * sizeof rest, sight->budget)) {
            return false;
        }
        ((Beam *)sight->beams.data)[(*height)++] = rest;
    }
    return true;
}

static bool look_up_or_down(CornerSight *sight, Place from, int64_t step) {
    const Shape *shape = &sight->reading->board->shape;
    Beam beam = {{-2 * (int64_t)shape->width, 1},
                 {2 * (int64_t)shape->width, 1},
                 cell_at(from.y - (step < 0))};
    for (size_t height = 0;; beam = ((const Beam *)sight->beams.data)[--height]) {
        if (beam.row >= 0 && beam.row < shape->height &&
            !pass_row(sight, from, beam, step, &height)) {
            return false;
        }
        if (height == 0) {
            return true;
        }
    }
}

bool corner_sight_look(CornerSight *sight, Place from, bool is_end) {
    const bool on_vertex = from.y % 2 == 0;
    const bool is_shut_in = is_end && on_vertex && !sight->reading->name.squeezes &&
                            is_pinch(walls_around(sight, from.x / 2, from.y / 2));
    sight->seen_count = 0;
    return look_up_or_down(sight, from, 1) && (!on_vertex || look_sideways(sight, from, 1)) &&
           (is_shut_in ||
            (look_up_or_down(sight, from, -1) && (!on_vertex || look_sideways(sight, from, -1))));
}
