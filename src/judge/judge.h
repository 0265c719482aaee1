// The judge finds the truth of a query and gives each answer its verdict. Nothing that it judges
// has any part in that: see definition.h.
#ifndef PATHRACE_JUDGE_JUDGE_H
#define PATHRACE_JUDGE_JUDGE_H

#include "judge/corner_reference.h"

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
    Walk least;   // in the judge's units; unless the source is `expected`
    Ticks ticks;  // ABSENT without a path
    double value; // as users see it
    TruthSource source;
    bool reachable;
} Truth;

// Whose fault it is that a check failed.
typedef enum { BLAME_NOBODY, BLAME_SOLVER, BLAME_CASE, BLAME_PATHRACE } Blame;

// A verdict with its grounds.
typedef struct {
    Ticks cost;    // of a legal path, or a bare one; else ABSENT
    int64_t steps; // of a legal path; else ABSENT
    Verdict verdict;
    Blame blame;
    Error reason; // set if there is blame, and for a limit
} Judgement;

// One thread's judge. Start with zeroes and the limits; it must stay where it is.
typedef struct {
    Limits limits;  // of its own searches; expansions are limited only on a huge board
    int32_t origin; // of the coordinates in its messages
    Board *board;   // retained: that of the latest query
    Reading reading;
    Reference reference;
    CornerReference corner_reference; // under any-angle, in its place
    bool reference_is_bound;
} Judge;

void judge_free(Judge *judge);
// The judge's reading of the query's rule on its board, valid until the next query.
const Reading *judge_read(Judge *judge, const Query *query);

// With blame, `fault` says why the truth is unknown. A path that the search found is walked like
// any other, and is left in `path`, which may be NULL, until the next search.
Blame judge_find_truth(Judge *judge, const Query *query, Truth *truth, Path *path, Error *fault);
// What a case file says, taken on trust. A negative cost means no path.
Truth truth_of_expected(double expected);
// False, with the case blamed in `fault`, if the file's cost is not the truth.
bool judge_check_expected(Judge *judge, const Query *query, const Truth *truth, double expected,
                          Error *fault);

void judge_answer(Judge *judge, const Query *query, const Truth *truth, const Answer *answer,
                  double promise, Judgement *judgement);

// Whether a rounded cost, from a file or a program, can stand for the exact one.
bool cost_matches(const Reading *reading, double rounded, double exact);
// -1, 0 or 1 as the first cost is less than the second, the same, or more.
int32_t order_of_costs(const Reading *reading, Cost first, Cost second);

// Starts every message with BLAME_PATHRACE.
#define PATHRACE_IS_WRONG "pathrace itself is wrong, so please report this case: "

#endif
