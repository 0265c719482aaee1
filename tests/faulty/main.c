// The faulty solver's side of the protocol, and the faults that come after the search.
#include "faulty.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_CACHED = 1 << 16 };

const char *fault;
Cell start;
Cell goal;

static int32_t plane_formula(void) {
    const int32_t dx = abs(start.x - goal.x);
    const int32_t dy = abs(start.y - goal.y);
    const int32_t longer = dx > dy ? dx : dy;
    const int32_t by_side = (longer + 1) / 2;
    const int32_t by_sum = (dx + dy + 2) / 3;
    const int32_t moves = by_side > by_sum ? by_side : by_sum;
    return dx + dy == 1 ? 3 : dx == 2 && dy == 2 ? 4 : moves + (moves + dx + dy) % 2;
}

// The first route that was found between these ends, on whatever board.
static Route through_cache(Route route) {
    static struct {
        Cell key[3];
        Route route;
    } cache[MOST_CACHED];
    static size_t count;
    const Cell key[3] = {start, goal, fault_is("cached-by-size") ? (Cell){width, height} : start};
    for (size_t i = 0; i < count; i++) {
        if (memcmp(cache[i].key, key, sizeof key) == 0) {
            return cache[i].route;
        }
    }
    if (count < MOST_CACHED) {
        const size_t bytes = sizeof(Cell) * (size_t)abs(route.length);
        memcpy(cache[count].key, key, sizeof key);
        cache[count].route = (Route){malloc(bytes), route.length, route.cost};
        memcpy(cache[count++].route.cells, route.cells, bytes);
    }
    return route;
}

static void print_path(Route route) {
    const bool sometimes = fault_is("sometimes-reversed");
    const bool reverses = fault_is("reversed") || (sometimes && route.length % 2 == 1);
    const int32_t left_out = fault_is("lacks-start") ? 0 : sometimes && !reverses ? 1 : -1;
    const bool swaps = fault_is("swapped");
    const char *separator = "";
    printf("{\"path\":[");
    for (int32_t i = 0; i < route.length; i++) {
        const Cell cell = route.cells[reverses ? route.length - 1 - i : i];
        if (i != left_out) {
            printf("%s[%d,%d]", separator, swaps ? cell.y : cell.x, swaps ? cell.x : cell.y);
            separator = ",";
        }
    }
    if (strstr(fault, "-stated")) {
        printf("],\"cost\":%.17g}\n", route.cost);
    } else {
        puts("]}");
    }
}

static void reply(void) {
    if (fault_is("plane-formula")) {
        printf("{\"cost\":%d}\n", plane_formula());
        return;
    }
    const Route route = strstr(fault, "cached") ? through_cache(search()) : search();
    if (route.length == NO_PATH) {
        puts("{\"path\":null}");
    } else if (fault_is("counts-squares")) {
        printf("{\"cost\":%d}\n", route.length);
    } else {
        print_path(route);
    }
}

static Cell cell_at(const cJSON *message, const char *key) {
    const cJSON *x = cJSON_GetObjectItem(message, key)->child;
    return (Cell){x->valueint, x->next->valueint};
}

int main(int count, char **arguments) {
    fault = arguments[count - 1];
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        cJSON *message = cJSON_Parse(line);
        if (cJSON_HasObjectItem(message, "moves")) {
            take_board(message);
            forget_searches();
        } else {
            start = cell_at(message, "start");
            goal = cell_at(message, "goal");
            reply();
            fflush(stdout);
        }
        cJSON_Delete(message);
    }
    free(line);
    return 0;
}
