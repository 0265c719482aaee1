// What a solver says about one case, before anyone has judged it.
#ifndef PATHRACE_SEARCH_ANSWER_H
#define PATHRACE_SEARCH_ANSWER_H

#include "board/board.h"
#include "board/cost.h"

typedef enum {
    OUTCOME_PATH,
    OUTCOME_COST, // a cost without a path
    OUTCOME_NO_PATH,
    OUTCOME_LIMIT,
    OUTCOME_ERROR,
    OUTCOME_SKIPPED
} Outcome;

typedef enum { TIMED_BY_NOBODY, TIMED_BY_PATHRACE, TIMED_BY_PROGRAM, TIMED_BY_ROUND_TRIP } TimedBy;

// Stands for a number that does not exist.
#define ABSENT INT64_MIN

typedef struct {
    int64_t expanded;
    int64_t generated;
    int64_t reopened;
    int64_t necessary;
    int64_t h_start; // in cost units
    int64_t time_ns;
    TimedBy timed_by;
} Metrics;

#define NO_METRICS ((Metrics){ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, TIMED_BY_NOBODY})

// A view of points that someone else owns.
typedef struct {
    const Point *points;
    size_t length;
} Path;

typedef struct {
    Outcome outcome;
    Path path;
    Cost cost;           // of a built-in solver's path
    bool foreign;        // from a program: read leniently, and costed by `stated_cost`
    double stated_cost;  // NaN if the program gave none
    bool timed_out;      // the error is a hang
    const char *message; // why there is a limit, an error or a skip
    Metrics metrics;
} Answer;

#endif
