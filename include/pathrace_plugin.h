/* Heuristics written in C, for `pathrace --plugin FILE.so`.
 *
 * A plug-in defines `pathrace_plugin` and links nothing of pathrace:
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

#ifdef __cplusplus
}
#endif

#endif
