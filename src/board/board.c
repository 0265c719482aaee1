#include "board/board.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void shape_name(const Shape *shape, char name[BOARD_NAME_SIZE]) {
    if (shape_is_plane(shape)) {
        snprintf(name, BOARD_NAME_SIZE, "inf");
    } else if (shape->mapped) {
        snprintf(name, BOARD_NAME_SIZE, "%dx%d:%016" PRIx64, shape->width, shape->height,
                 shape->hash);
    } else {
        snprintf(name, BOARD_NAME_SIZE, "%dx%d", shape->width, shape->height);
    }
}

Board *board_create(int32_t width, int32_t height, uint8_t *walls) {
    Board *board = malloc(sizeof *board);
    if (!board) {
        free(walls);
        return NULL;
    }
    board->shape = (Shape){.width = width, .height = height, .mapped = walls != NULL};
    board->walls = walls;
    atomic_init(&board->references, 1);
    if (walls) {
        board->shape.hash = hash_bytes((uint64_t)width, walls, (size_t)width * (size_t)height);
    }
    return board;
}

Board *board_retain(Board *board) {
    atomic_fetch_add(&board->references, 1);
    return board;
}

void board_release(Board *board) {
    if (board && atomic_fetch_sub(&board->references, 1) == 1) {
        free(board->walls);
        free(board);
    }
}
