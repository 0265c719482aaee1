#include "probe/edit.h"

#include "support/memory.h"

#include <stdlib.h>
#include <string.h>

// Takes over the walls.
static void replace_board(QuerySequence *sequence, const Graph *old, Point size, uint8_t *walls) {
    if (!memchr(walls, 1, (size_t)size.x * (size_t)size.y)) {
        free(walls);
        walls = NULL;
    }
    Graph *graph = graph_of_walls(&old->rule, size.x, size.y, walls);
    for (size_t i = 0; i < sequence->count; i++) {
        if (sequence->tasks[i].graph == old) {
            graph_release(sequence->tasks[i].graph);
            sequence->tasks[i].graph = graph_retain(graph);
        }
    }
    graph_release(graph);
}

static int32_t after_cut(int32_t coordinate, int32_t first, int32_t count, int32_t left) {
    const int32_t moved = coordinate < first ? coordinate : GREATEST(coordinate - count, first);
    return LEAST(moved, left - 1);
}

void edit_cut(QuerySequence *sequence, size_t task, Point corner, Point size) {
    Graph *old = graph_retain(sequence->tasks[task].graph);
    const Board *board = old->board;
    const Point left = {board->shape.width - size.x, board->shape.height - size.y};
    uint8_t *walls = allocate((size_t)left.x, (size_t)left.y);
    for (int32_t y = 0; y < left.y; y++) {
        for (int32_t x = 0; x < left.x; x++) {
            walls[y * left.x + x] =
                !board_is_free(board, x < corner.x ? x : x + size.x, y < corner.y ? y : y + size.y);
        }
    }
    for (size_t i = 0; i < 2 * sequence->count; i++) {
        Point *end = i % 2 ? &sequence->tasks[i / 2].goal : &sequence->tasks[i / 2].start;
        if (sequence->tasks[i / 2].graph == old) {
            const bool was_wall = !board_is_free(board, end->x, end->y);
            *end = (Point){after_cut(end->x, corner.x, size.x, left.x),
                           after_cut(end->y, corner.y, size.y, left.y)};
            walls[end->y * left.x + end->x] = was_wall;
        }
    }
    replace_board(sequence, old, left, walls);
    graph_release(old);
}

void edit_walls(QuerySequence *sequence, size_t task, int64_t first, int64_t last, bool wall) {
    Graph *old = graph_retain(sequence->tasks[task].graph);
    const Board *board = old->board;
    const int64_t area = shape_area(&board->shape);
    uint8_t *walls = allocate((size_t)area, 1);
    for (int64_t cell = 0; cell < area; cell++) {
        walls[cell] = cell >= first && cell <= last ? wall : board->walls && board->walls[cell];
    }
    replace_board(sequence, old, (Point){board->shape.width, board->shape.height}, walls);
    graph_release(old);
}

void edit_drop(QuerySequence *sequence, size_t first, size_t count) {
    for (size_t i = first; i < first + count; i++) {
        graph_release(sequence->tasks[i].graph);
    }
    sequence->count -= count;
    memmove(sequence->tasks + first, sequence->tasks + first + count,
            (sequence->count - first) * sizeof(Task));
}
