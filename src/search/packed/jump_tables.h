// How far a run goes before something stops it: found by scanning for `jps`, looked up for `jps+`.
//
// A jump is the distance to the next jump point if it is positive. Otherwise it is minus the number
// of free steps before a wall.
#ifndef PATHRACE_SEARCH_PACKED_JUMP_TABLES_H
#define PATHRACE_SEARCH_PACKED_JUMP_TABLES_H

#include "base/hash.h"
#include "board/graph.h"

// The moves of TRAIT_GRID8, by number.
enum { EAST, WEST, SOUTH, NORTH, SOUTH_EAST, NORTH_EAST, SOUTH_WEST, NORTH_WEST };

#define MOVE_BIT(direction) (1U << (direction))
#define HORIZONTAL_MOVES (MOVE_BIT(EAST) | MOVE_BIT(WEST))
#define VERTICAL_MOVES (MOVE_BIT(SOUTH) | MOVE_BIT(NORTH))

// The two straight moves that make up a diagonal.
ALWAYS_INLINE int32_t horizontal_part(int32_t diagonal) {
    return diagonal < SOUTH_WEST ? EAST : WEST;
}

ALWAYS_INLINE int32_t vertical_part(int32_t diagonal) {
    return diagonal % 2 == SOUTH_EAST % 2 ? SOUTH : NORTH;
}

// The board as bits, with a border of walls. There is one view per straight direction, turned so
// that the run goes towards higher bits; counting trailing zeroes is fast everywhere.
typedef struct {
    int64_t origin; // the bit of cell (0, 0)
    int64_t per_x;
    int64_t per_y;
} BitView;

// The four views twice over: first with a 1 wherever a run stops, and then for the walls alone. A
// run also stops at its jump point, which is a cell beside which a wall has just ended.
typedef struct {
    BitView views[4];
    int64_t stop_bytes;
    uint8_t bits[];
} WallBits;

extern const TableKind wall_bits_table;

typedef struct {
    int16_t jumps[MAX_MOVES];
} CellJumps;

// One CellJumps per cell. A diagonal's jump point is a cell from which a straight run finds one.
extern const TableKind jump_table;

enum { SCAN_BITS = 56 };

// A place in one view, which can be moved a step at a time.
typedef struct {
    const uint8_t *stops;
    const uint8_t *walls;
    int64_t bit;
    int64_t per_step;
} Scanner;

ALWAYS_INLINE Scanner scanner_at(const WallBits *walls, int32_t direction, Point from, Point step) {
    const BitView *view = &walls->views[direction];
    return (Scanner){walls->bits, walls->bits + walls->stop_bytes,
                     view->origin + from.x * view->per_x + from.y * view->per_y,
                     step.x * view->per_x + step.y * view->per_y};
}

ALWAYS_INLINE bool is_set(const uint8_t *bits, int64_t bit) {
    return bits[bit >> 3] >> (bit & 7) & 1;
}

// With its next step.
ALWAYS_INLINE bool scanner_meets_wall(Scanner scanner) {
    return is_set(scanner.walls, scanner.bit + scanner.per_step);
}

ALWAYS_INLINE int32_t scan_jump(Scanner scanner) {
    const int64_t first = scanner.bit + 1;
    const uint32_t shift = (uint32_t)first & 7;
    int64_t byte = first >> 3;
    uint64_t stops = load_little_endian(scanner.stops + byte) >> shift;
    int32_t free_steps = 0;
    for (; stops == 0; free_steps += SCAN_BITS) {
        byte += SCAN_BITS / 8;
        stops = load_little_endian(scanner.stops + byte) >> shift;
    }
    const int32_t passed = __builtin_ctzll(stops);
    const uint64_t blocked = load_little_endian(scanner.walls + byte) >> shift >> passed & 1;
    return blocked ? -(free_steps + passed) : free_steps + passed + 1;
}

#endif
