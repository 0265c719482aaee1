// Searches for the smallest cases on which one solver fails.
#ifndef PATHRACE_PROBE_HUNT_H
#define PATHRACE_PROBE_HUNT_H

#include "probe/trial.h"

typedef struct {
    Confines confines;
    Terms terms;
    uint64_t seed;
    int64_t cases; // the hunt ends at whichever of these two comes first; 0 is no limit
    double seconds;
    bool quiet;
    ExtensionOptions *patience; // the hunt shortens its timeouts for a while after a hang
} HuntPlan;

// What came of one kind of case.
typedef struct {
    int64_t tried;
    int64_t failed;
    int64_t crashes;
    bool retired; // it kept crashing, or hung, so no more of the kind were tried

    // The smallest failure, if `trial` has tasks.
    Trial trial;
    bool repeatable; // by a program started afresh
    Verdict verdict;
    Error reason;
    Truth truth;
    Path path; // the solver's
    Path optimal_path;
} Catch;

void hunt(const Lineup *lineup, size_t entrant, const HuntPlan *plan, Catch catches[KIND_COUNT]);
void catch_free(Catch *caught);

#endif
