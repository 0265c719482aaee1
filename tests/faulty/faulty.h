// A* for every rule, with one classic fault planted: `faulty FAULT`. `none` is sound. It shares no
// code with pathrace.
#ifndef PATHRACE_TESTS_FAULTY_H
#define PATHRACE_TESTS_FAULTY_H

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    int32_t x;
    int32_t y;
} Cell;

typedef struct {
    Cell to;
    double cost;
} Move;

typedef struct {
    Cell *cells;    // overwritten by the next search
    int32_t length; // NO_PATH for none
    double cost;
} Route;

enum { MOST_MOVES = 8, NO_PATH = -1 };

extern const char *fault;
extern Cell start;
extern Cell goal;
extern int32_t width; // 0 on the plane
extern int32_t height;

static inline bool fault_is(const char *name) {
    return *fault == *name && strcmp(fault, name) == 0;
}

static inline bool same_cell(Cell first, Cell second) {
    return first.x == second.x && first.y == second.y;
}

void take_board(const cJSON *message);
bool is_free(int32_t x, int32_t y);
// Returns their number.
int32_t list_moves(Cell from, Move *moves);
double estimate(Cell cell);

void forget_searches(void);
Route search(void);

#endif
