// What a hunt puts to a solver: a query, after any earlier ones that its fault needs.
#ifndef PATHRACE_PROBE_QUERY_SEQUENCE_H
#define PATHRACE_PROBE_QUERY_SEQUENCE_H

#include "run/case_runner.h"

// The boards and cases that the user's code is meant for.
typedef struct {
    Rule rule;
    Point least; // width and height
    Point most;
    Point longest; // of the few long, narrow boards
    bool walls;
    bool reachable_only;
    bool blocked_ends;
} HuntLimits;

// Each task holds a reference to its graph. The last is the one that counts.
typedef struct {
    Task *tasks;
    size_t count;
} QuerySequence;

QuerySequence sequence_of(const Task *tasks, size_t count);
void sequence_free(QuerySequence *sequence);
// Takes over the walls, which may be NULL.
Graph *graph_of_walls(const Rule *rule, int32_t width, int32_t height, uint8_t *walls);

// One solver under examination.
typedef struct {
    CaseRunner runner;
    size_t solver;
    const HuntLimits *limits;
    Truth truth; // these three are of the latest task
    const Answer *answer;
    Judgement judgement;
    Error own_fault; // its status is set once pathrace itself is found to be wrong
} Tester;

// Finds the task's truth. KIND_COUNT if the task is outside the limits.
CaseKind tester_classify(Tester *tester, const Task *task);
// Puts the task just classified to the solver. True if it fails.
bool tester_ask(Tester *tester, const Task *task);
// True if the last task is of that kind and fails. `afresh` starts a program anew first.
bool tester_replay(Tester *tester, const QuerySequence *sequence, CaseKind kind, bool afresh);

#endif
