// A plug-in that reads every field that version 1 gives it.
#include <pathrace_plugin.h>
#include <stdlib.h>
#include <string.h>

static double stateless(const void *state, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    const pr_plugin_board *board = state;
    const int inside = board->width == 0 || (x < board->width && y < board->height);
    const int on_wall = board->walls && board->walls[y * board->width + x];
    const int distance = abs(x - goal_x) + abs(y - goal_y);
    return !inside || on_wall ? -1 : strcmp(board->moves, "grid4") == 0 ? distance : 0;
}

static void *prepare(const pr_plugin_board *board) {
    pr_plugin_board *copy = malloc(sizeof *copy);
    if (copy) {
        *copy = *board;
    }
    return copy;
}

static const pr_plugin_heuristic heuristics[] = {{"stateless", stateless, NULL, NULL},
                                                 {"prepared", stateless, prepare, free}};

const pr_plugin pathrace_plugin = {1, 2, heuristics};
