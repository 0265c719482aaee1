// Searches for the smallest cases on which one solver fails.
#ifndef PATHRACE_PROBE_HUNT_HUNT_H
#define PATHRACE_PROBE_HUNT_HUNT_H

#include "probe/hunt/query_sequence.h"
#include "run/hints.h"

typedef struct {
    HuntLimits limits;
    CheckOptions checks;
    uint64_t seed;
    int64_t cases; // the hunt ends at whichever of these two comes first; 0 is no limit
    double seconds;
    bool quiet;
    ExtensionOptions *timeouts; // the hunt shortens its timeouts for a while after a hang
} HuntPlan;

// What came of one kind of case.
typedef struct {
    int64_t tried;
    int64_t failed;
    int64_t crashes;
    int64_t excused; // cases on which it met a limit that is no finding

    // The smallest failure, if `sequence` has tasks.
    Truth truth;
    QuerySequence sequence;
    Path path; // the solver's
    Path optimal_path;
    Verdict verdict;
    Error reason;
    bool repeatable; // by a program started afresh

    bool retired; // it kept crashing, or hung, so no more of the kind were tried
    Hints hints;  // those that explain every failure
} KindResult;

// False if it finds that pathrace itself is wrong. An interrupt ends it early, with what it has.
bool hunt_solver(const SolverList *solvers, size_t solver, const HuntPlan *plan,
                 KindResult results[KIND_COUNT], Error *error);
void kind_result_free(KindResult *result);

typedef struct {
    int64_t tried;
    int64_t failed;
} HuntTotals;

static inline HuntTotals hunt_totals(const KindResult results[KIND_COUNT]) {
    HuntTotals totals = {0};
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        totals.tried += results[kind].tried;
        totals.failed += results[kind].failed;
    }
    return totals;
}

#endif
