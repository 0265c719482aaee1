/* Heuristics and solvers written in C, for `pathrace --plugin FILE.so`.
 *
 * A plug-in defines `pathrace_plugin`, `pathrace_solvers` or both, and links nothing of pathrace:
 *     cc -shared -fPIC -O2 mine.c -o mine.so */
#ifndef PATHRACE_PLUGIN_H
#define PATHRACE_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PR_PLUGIN_VERSION 1

/* Stays valid until `release` has returned. */
typedef struct {
    const char *moves; /* the rule's name, without its options */
    int32_t width;     /* 0 on the unbounded plane, as is the height */
    int32_t height;
    const uint8_t *walls; /* walls[y * width + x] is 1 for a wall; NULL on an open board */
    const double *costs;  /* likewise, with 0 for a wall; NULL if every free cell costs 1 */
    const char *charge;   /* "enter", "mean" or "mean4" */
    double diagonal;      /* the rule's option diagonal=; 0 if it was not given */
    const char *ends;     /* under any-angle, "centre" or "corner" */
    int32_t squeeze;      /* under any-angle, 1 for squeeze=yes */
} pr_plugin_board;

typedef struct {
    const char *name; /* used as astar:NAME */
    /* The estimate in the rule's own costs: finite and not negative. It is called in a fork of the
     * process that prepared the state, one fork for each worker. */
    double (*estimate)(const void *state, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y);
    /* Optional. Makes the state once per board and rule; NULL reports a failure. Without it, the
     * state is the `const pr_plugin_board *` itself. */
    void *(*prepare)(const pr_plugin_board *board);
    /* Optional. Frees what `prepare` made. */
    void (*release)(void *state);
} pr_plugin_heuristic;

typedef struct {
    uint32_t version; /* PR_PLUGIN_VERSION */
    size_t heuristic_count;
    const pr_plugin_heuristic *heuristics;
} pr_plugin;

extern __attribute__((visibility("default"))) const pr_plugin pathrace_plugin;

/* Plug-ins that were built for version 1 load as they are. */
#define PR_SOLVERS_VERSION 2

typedef struct {
    int32_t x, y;
} pr_plugin_point;

typedef struct {
    double x, y;
} pr_plugin_real_point;

typedef struct {
    /* The solver's own memory, which is read before its next call. Both ends are included; under a
     * grid rule, the turning points are enough. */
    const pr_plugin_point *points;
    size_t length;    /* 0 for no path */
    int64_t expanded; /* starts as -1, for unknown */
    /* Starts as NULL. Under any-angle it may be set in the place of `points`. */
    const pr_plugin_real_point *real_points;
} pr_plugin_answer;

/* A solver is called from one thread of a process, and holds one board at a time, so it may use
 * globals and may print. */
typedef struct {
    const char *name;
    /* NULL says that this board or rule is not for it, and its cases are skipped. */
    void *(*prepare)(const pr_plugin_board *board);
    /* Only this call is timed. */
    void (*solve)(void *state, pr_plugin_point start, pr_plugin_point goal,
                  pr_plugin_answer *answer);
    /* Optional. Without it, each board gets a new process. */
    void (*release)(void *state);
    /* Optional. Told of the cells that have changed, once the board's arrays hold them; a cell may
     * be listed twice. Without it, a changed board is released and prepared again. That also
     * happens when a board gains its first cost or loses its last. */
    void (*change)(void *state, const pr_plugin_point *cells, size_t count);
} pr_plugin_solver;

typedef struct {
    uint32_t version; /* PR_SOLVERS_VERSION */
    size_t solver_count;
    const pr_plugin_solver *solvers;
} pr_plugin_solvers;

extern __attribute__((visibility("default"))) const pr_plugin_solvers pathrace_solvers;

#ifdef __cplusplus
}
#endif

#endif
