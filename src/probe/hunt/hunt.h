/* Searches for the smallest cases on which one solver fails. */
#ifndef PATHRACE_PROBE_HUNT_HUNT_H
#define PATHRACE_PROBE_HUNT_HUNT_H

#include "probe/hunt/finding.h"

typedef struct {
    HuntLimits limits;
    CheckOptions checks;
    uint64_t seed;
    int64_t cases; // the hunt ends at whichever of these two comes first; 0 is no limit
    double seconds;
    bool quiet;
    // Nobody has said how fast the code should be. So the boards grow with the time that is spent,
    // and a time-out is a finding only on a board that no search needs long for.
    bool patient;
    bool stops_at_failure;      // and does not shrink it
    ExtensionOptions *timeouts; // the hunt shortens its timeouts for a while after a hang
    Rival *rivals;
    size_t rival_count;
} HuntPlan;

// A hang is kept apart, so that it hides no wrong answer.
enum { FINDING_WRONG, FINDING_HANG, FINDING_SORTS };

// What came of one kind of case.
typedef struct {
    int64_t tried;
    int64_t skipped; // by the solver
    int64_t failed;
    int64_t crashes;
    int64_t hangs;
    int64_t excused; // cases on which it met a limit that is no finding
    bool retired;    // it kept crashing or hanging, so no more of the kind were tried
    Finding findings[FINDING_SORTS];
} KindResult;

// Start with zeroes.
typedef struct {
    KindResult kinds[KIND_COUNT];
    int64_t tried; // these three are sums over the kinds
    int64_t skipped;
    int64_t failed;
    Point most;           // the size of the largest boards, which a time-out lowers
    bool ran_out_of_time; // before it had tried `cases`
} HuntResult;

// False if it finds that pathrace itself is wrong. An interrupt ends it early, with what it has.
bool hunt_solver(const SolverList *solvers, size_t solver, const HuntPlan *plan, HuntResult *result,
                 Error *error);
void hunt_result_free(HuntResult *result);

// Whether the solver skipped so many cases that the rest say little.
static inline bool hunt_is_thin(const HuntResult *result) {
    return result->skipped > 4 * result->tried;
}

#endif
