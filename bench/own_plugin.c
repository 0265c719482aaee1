// Our own solvers as a plug-in, and one that does nothing, to measure what being a plug-in costs.
#include <pathrace.h>
#include <pathrace_plugin.h>

static void *prepare(const pr_plugin_board *board, const char *solver) {
    pr_board *own = NULL;
    pr_searcher *searcher = NULL;
    if (pr_board_create(board->width, board->height, board->walls, board->moves, &own, NULL) ==
            PR_OK &&
        pr_searcher_create(own, solver, &searcher, NULL) == PR_OK) {
        // The first search builds the tables.
        pr_solve(searcher, (pr_point){0, 0}, (pr_point){0, 0}, &(pr_result){0}, NULL);
    }
    pr_board_destroy(own);
    return searcher;
}

static void *prepare_astar(const pr_plugin_board *board) {
    return prepare(board, "astar");
}

static void *prepare_jps(const pr_plugin_board *board) {
    return prepare(board, "jps");
}

static void solve(void *state, pr_plugin_point start, pr_plugin_point goal,
                  pr_plugin_answer *answer) {
    pr_result result;
    pr_solve(state, (pr_point){start.x, start.y}, (pr_point){goal.x, goal.y}, &result, NULL);
    *answer = (pr_plugin_answer){.points = (const pr_plugin_point *)result.points,
                                 .length = result.length,
                                 .expanded = result.expanded};
}

static void release(void *state) {
    pr_searcher_destroy(state);
}

// That is right where the start is the goal.
static void do_nothing(void *state, pr_plugin_point start, pr_plugin_point goal,
                       pr_plugin_answer *answer) {
    (void)state, (void)start, (void)goal, (void)answer;
}

static const pr_plugin_solver solvers[] = {{"own-astar", prepare_astar, solve, release, NULL},
                                           {"own-jps", prepare_jps, solve, release, NULL},
                                           {"idle", NULL, do_nothing, NULL, NULL}};

const pr_plugin_solvers pathrace_solvers = {PR_SOLVERS_VERSION, 3, solvers};
