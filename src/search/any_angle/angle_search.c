#include "search/any_angle/angle_search.h"

#include <string.h>

void angle_trim(AngleMemory *memory, size_t most_kept) {
    Buffer *const buffers[] = {&memory->nodes, &memory->open, &memory->scan.cones,
                               &memory->scan.turns, &memory->bends};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) {
        if (buffers[i]->allocated > most_kept) {
            buffer_free(buffers[i]);
        }
    }
    memory->clean_bytes = LEAST(memory->clean_bytes, memory->nodes.allocated);
}

void angle_free(AngleMemory *memory) {
    angle_trim(memory, 0);
    buffer_free(&memory->exact);
}

bool angle_prepare(Search *search, size_t node_count) {
    AngleMemory *memory = search->angle;
    const size_t bytes = node_count * sizeof(AngleNode);
    memory->nodes.size = memory->open.size = memory->scan.cones.size = memory->scan.turns.size =
        memory->bends.size = memory->exact.size = 0;
    memory->open_count = memory->bend_count = 0;
    if (!buffer_reserve(&memory->nodes, bytes, &search->budget)) {
        return false;
    }
    if (memory->stamp > UINT32_MAX - 2 * STAMPS_OF_A_SEARCH) {
        memory->stamp = 0;
        memory->clean_bytes = 0;
    }
    memory->stamp += STAMPS_OF_A_SEARCH;
    if (bytes > memory->clean_bytes) {
        memset((char *)memory->nodes.data + memory->clean_bytes, 0, bytes - memory->clean_bytes);
        memory->clean_bytes = bytes;
    }
    return true;
}

bool angle_add_bend(Search *search, HalfPoint bend) {
    AngleMemory *memory = search->angle;
    if (!buffer_reserve(&memory->bends, (memory->bend_count + 1) * sizeof bend, &search->budget)) {
        search_stop(search, -1);
        return false;
    }
    ((HalfPoint *)memory->bends.data)[memory->bend_count++] = bend;
    return true;
}

void angle_reverse_bends(const AngleMemory *memory, size_t first) {
    HalfPoint *bends = memory->bends.data;
    for (size_t end = memory->bend_count; first + 1 < end; first++, end--) {
        const HalfPoint swapped = bends[first];
        bends[first] = bends[end - 1];
        bends[end - 1] = swapped;
    }
}

static bool reserve_path(Search *search, size_t length) {
    const bool good =
        buffer_reserve(search->path, length * sizeof(Point), &search->budget) &&
        buffer_reserve(&search->angle->exact, length * sizeof(RealPoint), &search->budget);
    if (good) {
        search->answer.outcome = OUTCOME_PATH;
        search->answer.path = (Path){search->path->data, length, search->angle->exact.data};
    } else {
        search_stop(search, -1);
    }
    return good;
}

// A path that turns right back has a bend there all the same.
static bool goes_straight_on(HalfPoint before, HalfPoint at, HalfPoint after) {
    const int64_t steps[2][2] = {{at.x - before.x, at.y - before.y},
                                 {after.x - at.x, after.y - at.y}};
    return steps[0][0] * steps[1][1] == steps[0][1] * steps[1][0] &&
           steps[0][0] * steps[1][0] + steps[0][1] * steps[1][1] >= 0;
}

void angle_answer(Search *search) {
    const AngleMemory *memory = search->angle;
    const HalfPoint *bends = memory->bends.data;
    const int32_t shift = !search->graph->rule.name.ends_on_corners;
    if (!reserve_path(search, memory->bend_count)) {
        return;
    }
    size_t length = 0;
    double cost = 0;
    HalfPoint before = bends[0];
    for (size_t i = 0; i < memory->bend_count; i++) {
        if (i == 0 || i + 1 == memory->bend_count ||
            !goes_straight_on(before, bends[i], bends[i + 1])) {
            ((Point *)search->path->data)[length] = (Point){bends[i].x / 2, bends[i].y / 2};
            ((RealPoint *)memory->exact.data)[length++] =
                (RealPoint){0.5 * (bends[i].x - shift), 0.5 * (bends[i].y - shift)};
            cost += length_between(before, bends[i]);
            before = bends[i];
        }
    }
    search->answer.path.length = length;
    search->answer.cost = cost;
}

bool angle_answer_if_in_sight(Search *search, const Sight *sight) {
    const Point ends[] = {search->start, search->goal};
    if (search->graph->board->walls &&
        !sight_is_clear(sight, sight_point_of(sight, ends[0]), sight_point_of(sight, ends[1]))) {
        return false;
    }
    if (reserve_path(search, point_equal(ends[0], ends[1]) ? 1 : 2)) {
        memcpy(search->path->data, ends, search->answer.path.length * sizeof(Point));
        search->answer.path.exact = NULL;
        search->answer.cost = hypot((double)ends[1].x - ends[0].x, (double)ends[1].y - ends[0].y);
    }
    return true;
}

void angle_observe(const Search *search, EventKind kind, Point cell, HalfPoint point, double g,
                   double h) {
    const double unit = cost_to_double(search->graph->unit);
    const int32_t shift = !search->graph->rule.name.ends_on_corners;
    search_observe(search, (SearchEvent){cost_round(g * unit),
                                         cost_round(h * unit),
                                         cell,
                                         kind,
                                         false,
                                         {(int8_t)(point.x - 2 * cell.x - shift),
                                          (int8_t)(point.y - 2 * cell.y - shift)}});
}
