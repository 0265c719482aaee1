// The latest cases that one of the user's solvers answered, in input order. Its process may
// remember them, so a command that is to fail again may have to ask them first.
#ifndef PATHRACE_RUN_RECENT_CASES_H
#define PATHRACE_RUN_RECENT_CASES_H

#include "run/case_runner.h"

typedef struct {
    Board *board;      // retained; without the tables of its graph
    const char *moves; // interned
    Point start;
    Point goal;
    double expected;
    int64_t number;
} RecentCase;

// Start with zeroes.
typedef struct {
    RecentCase *ring;

    size_t oldest;
    size_t count;
    size_t board_bytes;
    bool has_passed; // some answer did not fail

} RecentCases;

void recent_cases_add(RecentCases *recent, const Task *task, const char *moves, int64_t number);
// 1 is the latest.
const RecentCase *recent_case(const RecentCases *recent, size_t back);
// The same case with a graph: `graph`, if that is its own, or else a new one. Either way it takes
// over the reference to `graph`, which may be NULL, and the caller releases the task's.
Task recent_case_task(const RecentCase *each, Graph *graph);
void recent_cases_free(RecentCases *recent);

#endif
