#include "search/packed/jump_tables.h"

enum { SCAN_OVERRUN = 16 };

static int64_t line_bytes(int64_t cells) {
    return (cells + 2 + 7) / 8;
}

static int64_t view_bytes(int64_t along, int64_t across) {
    return line_bytes(along) * (across + 2);
}

static int64_t stop_bytes(const Shape *shape) {
    return 2 * (view_bytes(shape->width, shape->height) + view_bytes(shape->height, shape->width));
}

static size_t measure_bits(const Graph *graph) {
    return sizeof(WallBits) + 2 * (size_t)stop_bytes(&graph->board->shape) + SCAN_OVERRUN;
}

static void fill_walls(const Board *board, BitView view, uint8_t *walls, Bounds part) {
    for (int32_t y = part.low.y; y <= part.high.y; y++) {
        const uint8_t *row = board->walls ? board->walls + (int64_t)y * board->shape.width : NULL;
        for (int32_t x = part.low.x; x <= part.high.x; x++) {
            const int64_t bit = view.origin + x * view.per_x + y * view.per_y;
            uint8_t *byte = &walls[bit >> 3];
            *byte = (uint8_t)((*byte & ~(1 << (bit & 7))) | (row ? row[x] : 0) << (bit & 7));
        }
    }
}

// The free cells of that byte that come straight after a wall.
static uint32_t wall_ends(const uint8_t *walls) {
    return ((uint32_t)walls[0] << 1 | walls[-1] >> 7) & ~(uint32_t)walls[0];
}

static void fill_stops(BitView view, const uint8_t *walls, uint8_t *stops, Bounds part) {
    const int64_t line = GREATEST(view.per_x, view.per_y);
    const Point size = {part.high.x - part.low.x, part.high.y - part.low.y};
    const bool is_across = line == view.per_y;
    const int64_t first = view.origin + (view.per_x < 0 ? part.high.x : part.low.x) * view.per_x +
                          (view.per_y < 0 ? part.high.y : part.low.y) * view.per_y;
    for (int64_t bit = first; bit <= first + line * (is_across ? size.y : size.x); bit += line) {
        for (int64_t byte = bit >> 3; byte <= (bit + (is_across ? size.x : size.y)) >> 3; byte++) {
            stops[byte] = (uint8_t)(walls[byte] | wall_ends(walls + byte - line / 8) |
                                    wall_ends(walls + byte + line / 8));
        }
    }
}

static void fill_bits(const Graph *graph, void *data, Bounds part) {
    WallBits *table = data;
    uint8_t *walls = table->bits + table->stop_bytes;
    const Bounds near = bounds_near(&graph->board->shape, part, (Point){0, 0}, 1);
    for (size_t direction = 0; direction < COUNT_OF(table->views); direction++) {
        fill_walls(graph->board, table->views[direction], walls, part);
        fill_stops(table->views[direction], walls, table->bits, near);
    }
}

static bool build_bits(const Graph *graph, Table *table) {
    const Board *board = graph->board;
    WallBits *walls = table->data;
    memset(walls->bits, 0xff, table->bytes - sizeof *walls);
    walls->stop_bytes = stop_bytes(&board->shape);
    int64_t offset = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        const Point move = graph->rule.moves[direction].offset;
        const int64_t along = move.x ? board->shape.width : board->shape.height;
        const int64_t across = move.x ? board->shape.height : board->shape.width;
        const int64_t line = line_bytes(along) * 8;
        const BitView view = {.origin = offset * 8 + line + (move.x + move.y > 0 ? 1 : along),
                              .per_x = move.x ? move.x : line,
                              .per_y = move.y ? move.y : line};
        walls->views[direction] = view;
        offset += view_bytes(along, across);
    }
    fill_bits(graph, walls, (Bounds){.high = {board->shape.width - 1, board->shape.height - 1}});
    return true;
}

const TableKind wall_bits_table = {
    .name = "jps", .measure = measure_bits, .build = build_bits, .patch = fill_bits};

static size_t measure_jumps(const Graph *graph) {
    return graph->cell_count * sizeof(CellJumps);
}

static bool is_jump_point(const Graph *graph, const CellJumps *cells, Cell from,
                          int32_t direction) {
    const Cell to = from + graph->steps[direction];
    if (direction >= SOUTH_EAST) {
        return cells[to].jumps[horizontal_part(direction)] > 0 ||
               cells[to].jumps[vertical_part(direction)] > 0;
    }
    const uint32_t sideways = direction < SOUTH ? VERTICAL_MOVES : HORIZONTAL_MOVES;
    return (graph->forward[to] & ~(uint32_t)graph->forward[from] & sideways) != 0;
}

// It follows from the jumps of the next cell.
static int16_t jump_from(const Graph *graph, const CellJumps *cells, Cell cell, int32_t direction) {
    if (!(graph->forward[cell] >> direction & 1)) {
        return 0;
    }
    const int32_t onward = cells[cell + graph->steps[direction]].jumps[direction];
    const int32_t further = onward > 0 ? onward + 1 : onward - 1;
    return (int16_t)(is_jump_point(graph, cells, cell, direction) ? 1 : further);
}

// Each direction is filled against its own flow.
static bool build_jumps(const Graph *graph, Table *table) {
    CellJumps *cells = table->data;
    const Cell last = (Cell)graph->cell_count - 1;
    for (int32_t direction = 0; direction < MAX_MOVES; direction++) {
        for (Cell index = 0; index <= last; index++) {
            const Cell cell = graph->steps[direction] > 0 ? last - index : index;
            if (graph->forward[cell] >> direction & 1) {
                cells[cell].jumps[direction] = jump_from(graph, cells, cell, direction);
            }
        }
    }
    return true;
}

// Works out the cell's jump again, and those of the cells behind it for as long as they change.
// Returns the number that did.
static int64_t repair_run(const Graph *graph, CellJumps *cells, Cell cell, int32_t direction) {
    int64_t count = 0;
    for (; cell >= 0 && cell < (Cell)graph->cell_count; cell -= graph->steps[direction], count++) {
        const int16_t jump = jump_from(graph, cells, cell, direction);
        if (jump == cells[cell].jumps[direction]) {
            break;
        }
        cells[cell].jumps[direction] = jump;
    }
    return count;
}

// A diagonal ends where a straight run finds a jump point, so it depends on those runs too.
static void repair_from(const Graph *graph, CellJumps *cells, Cell cell, int32_t direction) {
    const int64_t count = repair_run(graph, cells, cell, direction);
    for (int32_t diagonal = SOUTH_EAST; diagonal < MAX_MOVES; diagonal++) {
        const bool depends =
            direction == horizontal_part(diagonal) || direction == vertical_part(diagonal);
        for (int64_t i = 0; depends && i < count; i++) {
            repair_run(graph, cells, cell - i * graph->steps[direction] - graph->steps[diagonal],
                       diagonal);
        }
    }
}

// A cell bars the moves of its neighbours, and a jump looks at the moves of the next cell.
static void patch_jumps(const Graph *graph, void *data, Bounds changed) {
    const Bounds part = bounds_near(&graph->board->shape, changed, (Point){0, 0}, 2);
    for (int32_t direction = 0; direction < MAX_MOVES; direction++) {
        const Point move = graph->rule.moves[direction].offset;
        for (int32_t row = 0; row <= part.high.y - part.low.y; row++) {
            for (int32_t column = 0; column <= part.high.x - part.low.x; column++) {
                const Point cell = {move.x > 0 ? part.high.x - column : part.low.x + column,
                                    move.y > 0 ? part.high.y - row : part.low.y + row};
                repair_from(graph, data, graph_cell(graph, cell), direction);
            }
        }
    }
}

const TableKind jump_table = {
    .name = "jps+", .measure = measure_jumps, .build = build_jumps, .patch = patch_jumps};
