// Makes a failing sequence smaller for as long as it still fails in the same kind of case.
#ifndef PATHRACE_PROBE_HUNT_SHRINK_H
#define PATHRACE_PROBE_HUNT_SHRINK_H

#include "probe/hunt/query_sequence.h"

// A query costs 1, and 1 more for each CELLS_PER_EFFORT of its board.
enum { RESTART_EFFORT = 100, CELLS_PER_EFFORT = 50 };
// Cells, past which a failure is likely to need its long search.
enum { LARGE_BOARD = 500 };

typedef struct {
    CaseKind kind;
    bool crash;           // a crash must stay one, and a wrong answer must not turn into one
    bool hang;            // likewise, among crashes
    bool afresh;          // start a program anew for each attempt
    int64_t effort;       // the most to spend on queries and restarts
    int64_t large_effort; // of that, the most to spend while the board is large
    int64_t deadline_ns;
    int64_t walk_cells; // the cells, in all, of random attempts to get past a dead end
    uint64_t seed;
} ShrinkPlan;

// Gives the effort that it spent: all of it, if it gave up on a large board.
int64_t shrink(Tester *tester, QuerySequence *sequence, ShrinkPlan plan);
// Fewer queries, then fewer cells, then fewer walls and costs.
bool sequence_is_smaller(const QuerySequence *sequence, const QuerySequence *other);

#endif
