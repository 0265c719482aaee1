#include "board/board.h"

#include "base/hash.h"
#include "board/changes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool check_cell_cost(double cost, Error *error) {
    if (cost == 0) {
        return FAIL_INPUT(error, "a cost of 0 is a wall in some libraries and a free ride in "
                                 "others; say wall, or give a cost from 0.001 to 1000000");
    }
    return (cost >= LEAST_CELL_COST && cost <= MOST_CELL_COST) ||
           FAIL_INPUT(error, "the cost %.12g is not within the limits of 0.001 to 1000000", cost);
}

void shape_name(const Shape *shape, char name[BOARD_NAME_SIZE]) {
    if (shape_is_plane(shape)) {
        snprintf(name, BOARD_NAME_SIZE, "inf");
    } else if (!shape_is_open(shape)) {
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
    *board = (Board){.shape = {.width = width, .height = height, .mapped = walls != NULL},
                     .walls = walls};
    atomic_init(&board->references, 1);
    if (walls) {
        board->shape.hash = hash_bytes((uint64_t)width, walls, (size_t)width * (size_t)height);
    }
    return board;
}

Board *board_create_with_costs(int32_t width, int32_t height, uint8_t *walls, double *costs) {
    Board *board = board_create(width, height, walls);
    CostRange range = {.cheapest = MOST_CELL_COST};
    uint64_t hash = board ? board->shape.hash : 0;
    for (size_t cell = 0; board && costs && cell < (size_t)width * (size_t)height; cell++) {
        if (walls[cell]) {
            costs[cell] = 0;
            continue;
        }
        uint64_t bits = 0;
        memcpy(&bits, &costs[cell], sizeof bits);
        hash = hash_mix(hash, bits);
        range = (CostRange){LEAST(range.cheapest, costs[cell]),
                            GREATEST(range.dearest, costs[cell]), range.total + costs[cell]};
    }
    if (range.dearest == 0 || (range.cheapest == 1 && range.dearest == 1)) {
        free(costs);
    } else {
        board->costs = costs;
        board->shape.costs = range;
        board->shape.hash = hash;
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
        board_free_costs(board);
        free(board);
    }
}
