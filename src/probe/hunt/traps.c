#include "probe/hunt/traps.h"

#include <string.h>

#include "app/memory.h"
#include "input/case.h"
#include "maps/text/map_file.h"

// A trap is turned, mirrored and reversed, since a solver may fall for it only one way round.
enum { MIRROR_X = 1, MIRROR_Y = 2, TRANSPOSE = 4, REVERSE = 8, VARIANTS = 16 };

enum { ANY_ANGLE = -1 };

// The smallest that a long random search found. Each group names the value that it catches, and
// what its two routes trade.
static const struct {
    int32_t sides_needed; // by a diagonal, or ANY_ANGLE
    const char *grid;
} traps[] = {
    // 1.5: four diagonals against six straight steps.
    {2, "G.../..../..../..../.##./..../.#S."},
    {1, "G...../....#./....#./....#S/......"},
    {0, "...G/.#.#/.##./..../..../S..."},
    // 1.4: ten against fourteen.
    {2, ".....S/....../....../....#./...#../.....#/.##.#./....../...##./....../"
        "....../....../.....G"},
    {1, ".....G/.#..../.#..../.#.##./.#...#/..#.../...##./....../....../....../"
        "....../S....."},
    {0, "...G/.#.#/.##./...#/.##./...#/..#./...#/.##./...#/.##./.#.#/...S"},
    // 1.41, and 1.4 however it breaks ties: seventeen against twenty-four.
    {2, "....S..#G..../.....#.#...../......#....../...##.#.##.../..#...#...#../"
        ".#..##.##..#./....#...#..../....#.#.#..../......#....../......#.#..../"
        "......#....../............."},
    {1, "S....#.......#/.....#..#...#G/....#...##.#../....#..#...#../......#..#"
        "#.../......#.#...../.....#..#...../....#.#....#../.###...####.#./....."
        "........."},
    {0, ".....#.S/...#.#../..#.#.../.#####../..#..##./...#..#./#####.#./G..#.##"
        "./...##.#./...#..#./.....##./.....#../...####./.###..#./........"},
    // The way round is long, and the straight line passes between two corners that touch.
    {ANY_ANGLE, "..../.S#./.#G."},
};

const size_t trap_count = COUNT_OF(traps) * VARIANTS;

static Point transformed(Point point, const Shape *shape, size_t variant) {
    const int32_t x = variant & MIRROR_X ? shape->width - 1 - point.x : point.x;
    const int32_t y = variant & MIRROR_Y ? shape->height - 1 - point.y : point.y;
    return variant & TRANSPOSE ? (Point){y, x} : (Point){x, y};
}

bool trap_generate(size_t index, const HuntLimits *limits, Task *task) {
    const Rule *rule = &limits->rule;
    const size_t variant = index % VARIANTS;
    Map map;
    const int32_t sides_needed = traps[index / VARIANTS].sides_needed;
    const bool applies = rule_is_any_angle(rule) ? sides_needed == ANY_ANGLE
                                                 : !rule_has_whole_costs(rule, &(Shape){0}) &&
                                                       rule_sides_needed(rule) == sides_needed;
    if (!limits->walls || !applies ||
        !map_parse_inline(traps[index / VARIANTS].grid, &(MapOptions){0}, &map, &(Error){0})) {
        return false;
    }
    const Shape *shape = &map.board->shape;
    const Point own = transformed((Point){shape->width, shape->height}, shape, variant & TRANSPOSE);
    const Point size = {GREATEST(own.x, limits->least.x), GREATEST(own.y, limits->least.y)};
    const bool fits = size.x <= limits->most.x && size.y <= limits->most.y;
    if (fits) {
        const Draft draft = draft_create(limits, size);
        memset(draft.walls, 1, (size_t)area_of(size));
        for (int32_t cell = 0; cell < shape_area(shape); cell++) {
            const Point to =
                transformed((Point){cell % shape->width, cell / shape->width}, shape, variant);
            draft.walls[draft_cell(&draft, to)] = map.board->walls[cell];
        }
        *task = (Task){draft_finish(draft, limits),
                       transformed(variant & REVERSE ? map.goal : map.start, shape, variant),
                       transformed(variant & REVERSE ? map.start : map.goal, shape, variant),
                       .expected = EXPECTED_UNKNOWN};
    }
    board_release(map.board);
    return fits;
}
