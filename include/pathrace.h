/* libpathrace: exact shortest paths on knight boards and grid maps.
 *
 * x is the column and y the row, both from 0. The library never prints or exits and keeps no
 * global state. Every `error` argument may be NULL. */
#ifndef PATHRACE_H
#define PATHRACE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    PR_OK = 0,
    PR_NO_PATH = 1,   /* an answer, not a failure: the goal cannot be reached */
    PR_BAD_INPUT = 2, /* a bad name, size, file or coordinate */
    PR_LIMIT = 3,     /* out of memory, or a search past its limits */
    PR_INVALID_PATH = 4
} pr_status;

typedef struct {
    char message[512];
} pr_error;

typedef struct {
    int32_t x;
    int32_t y;
} pr_point;

typedef struct {
    double cost;
    const pr_point *points; /* both ends included; valid until the searcher's next call */
    size_t length;
    int64_t expanded;
} pr_result;

/* A board under a move rule. Any number of threads may share one. */
typedef struct pr_board pr_board;
/* A solver with its working memory, for one thread at a time. */
typedef struct pr_searcher pr_searcher;

const char *pr_version(void);

/* `moves` names a rule, such as "knight", "hex" or "octile:charge=mean"; NULL takes the board's
 * default.
 *
 * `walls` holds width * height bytes, row by row, non-zero for a wall, and is copied. NULL makes an
 * open board; with that, a width and height of 0 make the unbounded plane. */
pr_status pr_board_create(int32_t width, int32_t height, const uint8_t *walls, const char *moves,
                          pr_board **board, pr_error *error);
/* The same for a board with terrain. `costs` holds width * height numbers from 0.001 to 1,000,000,
 * row by row, and is copied; those of walls are ignored. `walls` may be NULL. */
pr_status pr_board_create_with_costs(int32_t width, int32_t height, const uint8_t *walls,
                                     const double *costs, const char *moves, pr_board **board,
                                     pr_error *error);
/* Reads a map that is text: a grid, a matrix, a nested list or a Moving AI map. */
pr_status pr_board_load(const char *path, const char *moves, pr_board **board, pr_error *error);
/* The same, with a legend such as "~=5,T=wall", which may be NULL. */
pr_status pr_board_load_with_legend(const char *path, const char *legend, const char *moves,
                                    pr_board **board, pr_error *error);
/* The same for a matrix whose `headings` are known: "none", "row", "column" or "both". NULL
 * guesses. */
pr_status pr_board_load_matrix(const char *path, const char *legend, const char *headings,
                               const char *moves, pr_board **board, pr_error *error);
/* 0 for a wall, and for a cell that is off the board. */
double pr_board_cost(const pr_board *board, pr_point cell);
int32_t pr_board_width(const pr_board *board);
int32_t pr_board_height(const pr_board *board);
/* Searchers keep the board alive for as long as they need it. NULL is allowed. */
void pr_board_destroy(pr_board *board);

/* `solver` is a name such as "astar:octile:weight=1.5" or "jps+"; NULL is an optimal A*. */
pr_status pr_searcher_create(pr_board *board, const char *solver, pr_searcher **searcher,
                             pr_error *error);
/* NULL is allowed. */
void pr_searcher_destroy(pr_searcher *searcher);

/* The first search on a board also builds its tables. After that a search takes time in
 * proportion to the cells that it touches, not to the board's size. */
pr_status pr_solve(pr_searcher *searcher, pr_point start, pr_point goal, pr_result *result,
                   pr_error *error);

/* Walks a path move by move from its first point and gives its cost, or names the first illegal
 * move. `cost` may be NULL. */
pr_status pr_check_path(const pr_board *board, const pr_point *points, size_t length, double *cost,
                        pr_error *error);

/* Under the rule "any-angle", a path bends at points that need not be whole. These two take the
 * place of pr_solve and pr_check_path there, and work under the other rules too. */
typedef struct {
    double x;
    double y;
} pr_real_point;

typedef struct {
    double cost;
    const pr_real_point *points; /* both ends included; valid until the searcher's next call */
    size_t length;
    int64_t expanded;
} pr_real_result;

pr_status pr_solve_real(pr_searcher *searcher, pr_point start, pr_point goal,
                        pr_real_result *result, pr_error *error);

/* The first point and the last must be those of cells. */
pr_status pr_check_real_path(const pr_board *board, const pr_real_point *points, size_t length,
                             double *cost, pr_error *error);

/* Gives one cell a new cost: 0 for a wall, and otherwise from 0.001 to 1,000,000. */
typedef struct {
    pr_point cell;
    double cost;
} pr_change;

/* Makes the changes in order, or none of them if one is bad. The board's tables are mended, and its
 * searchers go on as they are; "dstar-lite" repairs its last search if the goal is the same. No
 * other thread may use the board or its searchers meanwhile. The plane takes no changes. */
pr_status pr_board_change(pr_board *board, const pr_change *changes, size_t count, pr_error *error);

#ifdef __cplusplus
}
#endif

#endif
