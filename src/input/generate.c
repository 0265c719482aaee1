#include "input/generate.h"

#include "app/memory.h"
#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { ROOM_SIDE = 8, PLANE_REACH = 1000 };

static void fill_random(uint8_t *walls, int32_t width, int32_t height, int32_t percent,
                        Random *random) {
    for (size_t cell = 0; cell < (size_t)width * (size_t)height; cell++) {
        walls[cell] = random_percent(random, percent);
    }
}

// A random depth-first walk over the cells with even coordinates: one route between any two.
static void fill_maze(uint8_t *walls, int32_t width, int32_t height, UNUSED int32_t percent,
                      Random *random) {
    static const Point directions[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    memset(walls, 1, (size_t)width * (size_t)height);
    Point *trail = allocate((size_t)(width / 2 + 1) * (size_t)(height / 2 + 1), sizeof *trail);
    walls[0] = 0;
    for (size_t length = 1; length > 0;) {
        const Point at = trail[length - 1];
        Point choices[4];
        uint64_t count = 0;
        for (size_t i = 0; i < COUNT_OF(directions); i++) {
            const Point to = {at.x + 2 * directions[i].x, at.y + 2 * directions[i].y};
            if (to.x >= 0 && to.x < width && to.y >= 0 && to.y < height &&
                walls[to.y * width + to.x]) {
                choices[count++] = to;
            }
        }
        if (count == 0) {
            length--;
            continue;
        }
        const Point to = choices[random_below(random, count)];
        walls[to.y * width + to.x] = walls[(to.y + at.y) / 2 * width + (to.x + at.x) / 2] = 0;
        trail[length++] = to;
    }
    free(trail);
}

// Square rooms with a door in each wall, of which `percent` are shut.
static void fill_rooms(uint8_t *walls, int32_t width, int32_t height, int32_t percent,
                       Random *random) {
    const int32_t side = LEAST(ROOM_SIDE, GREATEST(GREATEST(width, height) / 3, 3));
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            walls[y * width + x] = x % side == side - 1 || y % side == side - 1;
        }
    }
    for (int32_t top = 0; top < height; top += side) {
        for (int32_t left = 0; left < width; left += side) {
            const int32_t x = random_between(random, left, LEAST(left + side - 1, width) - 1);
            const int32_t y = random_between(random, top, LEAST(top + side - 1, height) - 1);
            if (left + side < width && !random_percent(random, percent)) {
                walls[y * width + left + side - 1] = 0;
            }
            if (top + side < height && !random_percent(random, percent)) {
                walls[(top + side - 1) * width + x] = 0;
            }
        }
    }
}

// Straight walls of any length, which make the dead ends and detours that mislead a heuristic.
static void fill_fences(uint8_t *walls, int32_t width, int32_t height, int32_t percent,
                        Random *random) {
    for (int64_t left = (int64_t)width * height * percent / 100; left > 0;) {
        const bool upright = random_percent(random, 50);
        int32_t x = random_between(random, 0, width - 1);
        int32_t y = random_between(random, 0, height - 1);
        const int32_t step = random_percent(random, 50) ? 1 : -1;
        for (int32_t length = random_between(random, 1, upright ? height : width);
             length > 0 && x >= 0 && y >= 0 && x < width && y < height; length--, left--) {
            walls[y * width + x] = 1;
            *(upright ? &y : &x) += step;
        }
    }
}

const MapKind map_kinds[] = {{"random", fill_random, true},
                             {"maze", fill_maze, false},
                             {"rooms", fill_rooms, true},
                             {"fences", fill_fences, true},
                             {0}};

const MapKind *map_kind_named(const char *name, Error *error) {
    Spelling spelling = {.typed = name};
    for (const MapKind *kind = map_kinds; kind->name; kind++) {
        if (strcasecmp(name, kind->name) == 0) {
            return kind;
        }
        spelling_offer(&spelling, kind->name);
    }
    error_set(error, STATUS_BAD_INPUT, "unknown kind of map '%.60s'", name);
    spelling_advise(&spelling, "`pathrace gen --help` lists them", error);
    return NULL;
}

Board *generate_board(const MapKind *kind, int32_t width, int32_t height, int32_t percent,
                      const CostList *list, Random *random) {
    uint8_t *walls = allocate((size_t)width, (size_t)height);
    kind->fill(walls, width, height, percent, random);
    double *costs =
        list->count > 0 ? allocate((size_t)width * (size_t)height, sizeof *costs) : NULL;
    if (costs) {
        fill_terrain(costs, width, height, list, random);
    }
    return require_memory(board_create_with_costs(width, height, walls, costs));
}

bool board_has_free_cell(const Board *board) {
    return !board->walls || memchr(board->walls, 0, (size_t)shape_area(&board->shape));
}

Point random_free_point(const Board *board, Random *random) {
    const bool plane = shape_is_plane(&board->shape);
    Point point;
    do {
        point.x = random_between(random, plane ? -PLANE_REACH : 0,
                                 plane ? PLANE_REACH : board->shape.width - 1);
        point.y = random_between(random, plane ? -PLANE_REACH : 0,
                                 plane ? PLANE_REACH : board->shape.height - 1);
    } while (!board_is_free(board, point.x, point.y));
    return point;
}
