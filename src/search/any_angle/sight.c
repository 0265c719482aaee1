#include "search/any_angle/sight.h"

bool sight_build(Sight *sight, const Graph *graph, Budget *budget) {
    const Board *board = graph->board;
    const int32_t width = board->shape.width;
    *sight = (Sight){.width = width,
                     .height = board->shape.height,
                     .squeezes = graph->rule.name.squeezes,
                     .ends_on_corners = graph->rule.name.ends_on_corners};
    if (!buffer_reserve(&sight->runs,
                        (size_t)(width + 2) * (size_t)(sight->height + 2) * sizeof(int16_t),
                        budget)) {
        return false;
    }
    for (int32_t y = -1; y <= sight->height; y++) {
        int16_t *row = (int16_t *)sight_row(sight, y);
        row[width] = (int16_t) - (width + 1);
        for (int32_t x = width - 1; x >= -1; x--) {
            const bool is_free = board_is_free(board, x, y);
            row[x] = (int16_t)(is_free == (row[x + 1] > 0) ? row[x + 1]
                               : is_free                   ? x + 1
                                                           : -(x + 1));
        }
    }
    return true;
}

bool sight_find_corners(Sight *sight, Budget *budget) {
    if (!buffer_reserve(&sight->first_corner,
                        ((size_t)(sight->width + 1) * (size_t)(sight->height + 1) + 1) *
                            sizeof(uint32_t),
                        budget)) {
        return false;
    }
    uint32_t *first = sight->first_corner.data;
    for (int32_t y = 0; y <= sight->height; y++) {
        for (int32_t x = 0; x <= sight->width; x++) {
            *first++ = sight->corner_count;
            for (int32_t quarter = 0; quarter < 4; quarter++) {
                const int32_t right = quarter % 2;
                const int32_t below = quarter / 2;
                if (sight_is_free(sight, x - 1 + right, y - 1 + below) ||
                    !sight_is_free(sight, x - right, y - 1 + below) ||
                    !sight_is_free(sight, x - 1 + right, y - below) ||
                    !(sight->squeezes || sight_is_free(sight, x - right, y - below))) {
                    continue;
                }
                if (!buffer_reserve(&sight->corners,
                                    (sight->corner_count + 1) * sizeof(OuterCorner), budget)) {
                    return false;
                }
                ((OuterCorner *)sight->corners.data)[sight->corner_count++] =
                    (OuterCorner){(uint16_t)(2 * x), (uint16_t)(2 * y), (int8_t)(2 * right - 1),
                                  (int8_t)(2 * below - 1)};
            }
        }
    }
    *first = sight->corner_count;
    return true;
}

void sight_free(Sight *sight) {
    buffer_free(&sight->runs);
    buffer_free(&sight->first_corner);
    buffer_free(&sight->corners);
}

void scan_free(Scan *scan) {
    buffer_free(&scan->cones);
    buffer_free(&scan->turns);
}

// Whether two walls meet at the vertex, corner to corner, and bar the way.
static bool is_shut(const Sight *sight, int32_t x, int32_t y) {
    const bool north_west = sight_is_free(sight, x - 1, y - 1);
    return !sight->squeezes && north_west == sight_is_free(sight, x, y) &&
           north_west != sight_is_free(sight, x, y - 1) &&
           north_west != sight_is_free(sight, x - 1, y);
}

static bool is_shut_in(const Sight *sight, HalfPoint end) {
    return sight->ends_on_corners && is_shut(sight, end.x / 2, end.y / 2);
}

// From a vertex to a later one.
static bool grid_line_is_clear(const Sight *sight, Point from, Point to) {
    const Point step = {from.x < to.x, from.y < to.y};
    for (Point at = from; !point_equal(at, to); at = (Point){at.x + step.x, at.y + step.y}) {
        if ((!sight_is_free(sight, at.x, at.y) &&
             !sight_is_free(sight, at.x - step.y, at.y - step.x)) ||
            (!point_equal(at, from) && is_shut(sight, at.x, at.y))) {
            return false;
        }
    }
    return true;
}

bool sight_is_clear(const Sight *sight, HalfPoint from, HalfPoint to) {
    if (from.y > to.y || (from.y == to.y && from.x > to.x)) {
        const HalfPoint later = from;
        from = to;
        to = later;
    }
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    if ((dx < 0 && is_shut_in(sight, from)) || ((dx > 0 || dy > 0) && is_shut_in(sight, to))) {
        return false;
    }
    if (sight->ends_on_corners && (dx == 0 || dy == 0)) {
        return grid_line_is_clear(sight, (Point){from.x / 2, from.y / 2},
                                  (Point){to.x / 2, to.y / 2});
    }
    if (dy == 0) {
        return sight_row(sight, from.y / 2)[from.x / 2] > to.x / 2;
    }
    // The cells on each side of where it crosses a line, which differ only at a vertex.
    int32_t before = (from.x - 1) >> 1;
    int32_t after = from.x / 2;
    for (int32_t row = from.y / 2; 2 * row < to.y; row++) {
        const int32_t scaled = from.x * dy + dx * (LEAST(2 * row + 2, to.y) - from.y);
        const int32_t next_after = (int32_t)((uint32_t)scaled / (uint32_t)(2 * dy));
        const int32_t next_before = next_after - (next_after * 2 * dy == scaled);
        if (sight_row(sight, row)[dx < 0 ? next_after : after] <= (dx < 0 ? before : next_before) ||
            (next_before != next_after && 2 * row + 2 < to.y &&
             is_shut(sight, next_after, row + 1))) {
            return false;
        }
        before = next_before;
        after = next_after;
    }
    return true;
}
