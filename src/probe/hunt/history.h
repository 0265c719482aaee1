/* The queries that a program has had since it started, among which a failure may have its cause. */
#ifndef PATHRACE_PROBE_HUNT_HISTORY_H
#define PATHRACE_PROBE_HUNT_HISTORY_H

#include "probe/hunt/query_sequence.h"

enum { HISTORY_LENGTH = 8192 }; // it keeps at least so many

// Start with zeroes.
typedef struct {
    Task tasks[2 * HISTORY_LENGTH];
    size_t count;
} History;

void history_add(History *history, const Task *task);
void history_clear(History *history);

static inline Task *history_last(History *history) {
    return &history->tasks[history->count - 1];
}

// Few queries, ending with the last, that fail a fresh program: the shortest stretch of recent
// ones, doubling, or a pair with the same ends. Empty if none does.
QuerySequence history_reproduce(History *history, Tester *tester, CaseKind kind);

#endif
