// The judge: an answer and the truth in, a verdict out.
#ifndef PATHRACE_CHECK_VERDICT_H
#define PATHRACE_CHECK_VERDICT_H

#include "check/walk.h"

// From best to worst, as baselines rank them.
typedef enum {
    VERDICT_OPTIMAL,
    VERDICT_NO_PATH,
    VERDICT_SUBOPTIMAL,
    VERDICT_SKIPPED,
    VERDICT_LIMIT,
    VERDICT_MISSED,
    VERDICT_INVALID,
    VERDICT_ERROR,
    VERDICT_COUNT
} Verdict;

typedef enum {
    TRUTH_UNKNOWN,
    TRUTH_BFS,
    TRUTH_DIJKSTRA,
    TRUTH_FORMULA,
    TRUTH_EXPECTED,
    TRUTH_SOURCE_COUNT
} TruthSource;

extern const char *const verdict_names[VERDICT_COUNT];
extern const char *const truth_names[TRUTH_SOURCE_COUNT];

typedef struct {
    TruthSource source;
    bool reachable;
    Cost cost;     // exact, unless the source is `expected`
    double value;  // as users see it
    int64_t steps; // ABSENT if the source is `expected`
} Truth;

typedef struct {
    Verdict verdict;
    bool failed;
    bool refutes_truth; // a legal path beats it: the case is at fault, not the solver
    bool walked;        // the answer holds a legal path, of which this is the walk
    Walk walk;
} Judgement;

// Whether a rounded cost, from a file or a program, can stand for the exact one.
bool cost_matches(const Rule *rule, double rounded, double exact);

// `reason` gets a sentence if the answer fails.
Judgement judge(const Question *question, const Truth *truth, const Answer *answer, double promise,
                Error *reason);

#endif
