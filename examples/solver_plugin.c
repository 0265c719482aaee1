// A solver plug-in: breadth-first search under grid4. Put your own search in the place of `solve`.
//
//   cc -shared -fPIC -O2 -Iinclude examples/solver_plugin.c -o solver_plugin.so
//   pathrace run datasets/maze.csv --plugin solver_plugin.so --solvers bfs,flood
#include <pathrace_plugin.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    const pr_plugin_board *board; // stays valid until `release`
    uint32_t search;
    uint32_t *reached_in; // the latest search to reach each cell, so that nothing need be cleared
    int32_t *parents;
    int32_t *queue;
    pr_plugin_point *path;
} State;

static void release(void *context) {
    State *state = context;
    free(state->reached_in);
    free(state->parents);
    free(state->queue);
    free(state->path);
    free(state);
}

// Its time and the memory that it leaves allocated are reported apart from the searches.
static void *prepare(const pr_plugin_board *board) {
    const size_t area = (size_t)board->width * (size_t)board->height;
    const int suits =
        strcmp(board->moves, "grid4") == 0 && !board->costs && area > 0 && area <= 1 << 28;
    State *state = suits ? malloc(sizeof *state) : NULL;
    if (!state) {
        return NULL;
    }
    *state = (State){board,
                     0,
                     calloc(area, sizeof(uint32_t)),
                     malloc(area * sizeof(int32_t)),
                     malloc(area * sizeof(int32_t)),
                     malloc(area * sizeof(pr_plugin_point))};
    if (!state->reached_in || !state->parents || !state->queue || !state->path) {
        release(state);
        return NULL;
    }
    return state;
}

static int is_free(const pr_plugin_board *board, int32_t x, int32_t y) {
    return x >= 0 && y >= 0 && x < board->width && y < board->height &&
           !(board->walls && board->walls[y * board->width + x]);
}

// It searches from the goal, so that the parents lead along the path in order.
static void solve(void *context, pr_plugin_point start, pr_plugin_point goal,
                  pr_plugin_answer *answer) {
    static const pr_plugin_point steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    State *state = context;
    const int32_t width = state->board->width;
    const int32_t first = goal.y * width + goal.x;
    const int32_t last = start.y * width + start.x;
    const uint32_t search = ++state->search;
    int32_t queued = is_free(state->board, goal.x, goal.y);
    state->queue[0] = first;
    state->reached_in[first] = queued ? search : 0;
    state->parents[first] = -1;
    for (answer->expanded = 0; answer->expanded < queued && state->reached_in[last] != search;
         answer->expanded++) {
        const int32_t cell = state->queue[answer->expanded];
        for (size_t i = 0; i < 4; i++) {
            const int32_t next = cell + steps[i].y * width + steps[i].x;
            if (is_free(state->board, cell % width + steps[i].x, cell / width + steps[i].y) &&
                state->reached_in[next] != search) {
                state->reached_in[next] = search;
                state->parents[next] = cell;
                state->queue[queued++] = next;
            }
        }
    }
    answer->points = state->path;
    for (int32_t cell = state->reached_in[last] == search ? last : -1; cell >= 0;
         cell = state->parents[cell]) {
        state->path[answer->length++] = (pr_plugin_point){cell % width, cell / width};
    }
}

static const pr_plugin_solver solvers[] = {{"flood", prepare, solve, release, NULL}};

const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 1, solvers};
