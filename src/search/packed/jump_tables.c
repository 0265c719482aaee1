#include "search/packed/jump_tables.h"

enum { SCAN_OVERRUN = 16 };

static int64_t line_bytes(int64_t cells) {
    return (cells + 2 + 7) / 8;
}

static int64_t view_bytes(int64_t along, int64_t across) {
    return line_bytes(along) * (across + 2);
}

static size_t measure_bits(const Graph *graph) {
    const Shape *shape = &graph->board->shape;
    const int64_t bytes =
        2 * (view_bytes(shape->width, shape->height) + view_bytes(shape->height, shape->width));
    return sizeof(WallBits) + (size_t)bytes + SCAN_OVERRUN;
}

static bool build_bits(const Graph *graph, Table *table) {
    const Board *board = graph->board;
    WallBits *walls = table->data;
    memset(walls->bits, 0xff, table->bytes - sizeof *walls);
    int64_t offset = 0;
    for (int32_t direction = 0; direction < 4; direction++) {
        const Point move = graph->rule.moves[direction].offset;
        const int64_t along = move.x ? board->shape.width : board->shape.height;
        const int64_t across = move.x ? board->shape.height : board->shape.width;
        const int64_t line = line_bytes(along) * 8;
        const BitView view = {.origin = offset * 8 + line + (move.x + move.y > 0 ? 1 : along),
                              .per_x = move.x ? move.x : line,
                              .per_y = move.y ? move.y : line,
                              .line_bytes = line / 8};
        for (int32_t y = 0; y < board->shape.height; y++) {
            for (int32_t x = 0; x < board->shape.width; x++) {
                const int64_t bit = view.origin + x * view.per_x + y * view.per_y;
                walls->bits[bit >> 3] ^= (uint8_t)(board_is_free(board, x, y) << (bit & 7));
            }
        }
        walls->views[direction] = view;
        offset += view_bytes(along, across);
    }
    return true;
}

const TableKind wall_bits_table = {.name = "jps", .measure = measure_bits, .build = build_bits};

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

// Each direction is filled against its own flow, so a cell's jump follows from its neighbour's.
static bool build_jumps(const Graph *graph, Table *table) {
    CellJumps *cells = table->data;
    const Cell last = (Cell)graph->cell_count - 1;
    for (int32_t direction = 0; direction < MAX_MOVES; direction++) {
        const Cell step = graph->steps[direction];
        for (Cell index = 0; index <= last; index++) {
            const Cell cell = step > 0 ? last - index : index;
            if (graph->forward[cell] >> direction & 1) {
                const int32_t onward = cells[cell + step].jumps[direction];
                const int32_t further = onward > 0 ? onward + 1 : onward - 1;
                cells[cell].jumps[direction] =
                    (int16_t)(is_jump_point(graph, cells, cell, direction) ? 1 : further);
            }
        }
    }
    return true;
}

const TableKind jump_table = {.name = "jps+", .measure = measure_jumps, .build = build_jumps};
