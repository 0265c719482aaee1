// Two knight heuristics as a plug-in: one admissible, and one that is not.
//
//   cc -shared -fPIC -O2 -Iinclude examples/plugin.c -o plugin.so
//   pathrace audit --board 8x8 --plugin plugin.so
#include <pathrace_plugin.h>
#include <stdlib.h>

// A leap covers three cells of Manhattan distance at most.
static double thirds(const void *state, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    (void)state;
    return (double)(llabs((int64_t)x - goal_x) + llabs((int64_t)y - goal_y)) / 3;
}

// State is made once per board. This one guesses that walls stretch every path.
static void *measure_stretch(const pr_plugin_board *board) {
    const int64_t cells = board->walls ? (int64_t)board->width * board->height : 0;
    int64_t walls = 0;
    for (int64_t cell = 0; cell < cells; cell++) {
        walls += board->walls[cell];
    }
    double *stretch = malloc(sizeof *stretch);
    if (stretch) {
        *stretch = walls > 0 ? 1 + (double)walls / (double)cells : 1;
    }
    return stretch;
}

static double stretched(const void *state, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    return *(const double *)state * thirds(NULL, x, y, goal_x, goal_y);
}

static const pr_plugin_heuristic heuristics[] = {
    {.name = "thirds", .estimate = thirds},
    {.name = "stretched", .estimate = stretched, .prepare = measure_stretch, .release = free},
};

const pr_plugin pathrace_plugin = {PR_PLUGIN_VERSION, 2, heuristics};
