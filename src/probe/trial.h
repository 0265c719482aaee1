// What a hunt puts to a solver: a query, after any earlier ones that its fault needs.
#ifndef PATHRACE_PROBE_TRIAL_H
#define PATHRACE_PROBE_TRIAL_H

#include "run/referee.h"

typedef enum { KIND_ORDINARY, KIND_UNREACHABLE, KIND_SAME_ENDS, KIND_COUNT } Kind;

extern const char *const kind_names[KIND_COUNT];

// The boards and cases that the user's code is meant for.
typedef struct {
    Rule rule;
    Point least; // width and height
    Point most;
    Point longest; // of the few long, narrow boards
    bool walls;
    bool reachable_only;
    bool blocked_ends;
} Confines;

// Each task holds a reference to its graph. The last is the one that counts.
typedef struct {
    Task *tasks;
    size_t count;
} Trial;

Trial trial_of(const Task *tasks, size_t count);
void trial_free(Trial *trial);
// Takes over the walls, which may be NULL.
Graph *graph_of_walls(const Rule *rule, int32_t width, int32_t height, uint8_t *walls);

// One solver under examination.
typedef struct {
    Referee referee;
    size_t entrant;
    const Confines *confines;
    Finding finding; // of the latest task
    Ruling ruling;
} Examiner;

// Finds the task's truth. KIND_COUNT if the task is outside the confines.
Kind examiner_classify(Examiner *examiner, const Task *task);
// Puts the task just classified to the solver. True if it fails.
bool examiner_ask(Examiner *examiner, const Task *task);
// True if the last task is of that kind and fails. `afresh` starts a program anew first.
bool examiner_replay(Examiner *examiner, const Trial *trial, Kind kind, bool afresh);

#endif
