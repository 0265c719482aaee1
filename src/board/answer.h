// A question about a board, and what a solver says to it before anyone has judged that.
#ifndef PATHRACE_BOARD_ANSWER_H
#define PATHRACE_BOARD_ANSWER_H

#include "base/ticks.h"
#include "board/board.h"
#include "board/rule_name.h"
#include <math.h>

typedef struct {
    Board *board;
    const RuleName *rule;
    Point start;
    Point goal;
} Query;

// Both bound a single search.
typedef struct {
    int64_t expansions;
    size_t memory;             // nodes, open lists, the path and the board's tables
    bool expansions_are_usual; // nobody asked for them, so an algorithm may have a lower limit
} Limits;

// A promise is the factor by which a path may exceed the optimum.
#define PROMISE_NONE 0.0
#define PROMISE_OPTIMAL 1.0

typedef enum {
    OUTCOME_PATH,
    OUTCOME_COST, // a cost without a path
    OUTCOME_NO_PATH,
    OUTCOME_LIMIT,
    OUTCOME_ERROR,
    OUTCOME_SKIPPED
} Outcome;

typedef enum { TIMED_BY_NOBODY, TIMED_BY_PATHRACE, TIMED_BY_PROGRAM, TIMED_BY_ROUND_TRIP } TimedBy;

// Any number may be ABSENT.
typedef struct {
    Ticks h_start;
    int64_t expanded;
    int64_t generated;
    int64_t reopened;
    int64_t necessary;
    int64_t time_ns;
    TimedBy timed_by;
    int64_t change_ns; // on taking in the cells that changed since its last search
} Metrics;

#define NO_METRICS \
    ((Metrics){ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, TIMED_BY_NOBODY, ABSENT})

// The search and the change before it, together.
static inline int64_t metrics_whole_ns(const Metrics *metrics) {
    return metrics->time_ns == ABSENT ? ABSENT : metrics->time_ns + GREATEST(metrics->change_ns, 0);
}

// What a solver spent on one board before its first search there. Either number may be ABSENT.
typedef struct {
    bool done; // false for a solver that prepares nothing
    int64_t time_ns;
    int64_t bytes;
} Prepared;

// A point whose coordinates need not be whole.
typedef struct {
    double x;
    double y;
} RealPoint;

// A view of points that someone else owns.
typedef struct {
    const Point *points;
    size_t length;
    const RealPoint
        *exact; // NULL unless they need not be whole; `points` are then the nearest whole ones
} Path;

static inline Path path_of(const Point *points, size_t length) {
    return (Path){points, length, NULL};
}

static inline RealPoint path_point(Path path, size_t index) {
    return path.exact ? path.exact[index] : (RealPoint){path.points[index].x, path.points[index].y};
}

static inline Path path_part(Path path, size_t first, size_t length) {
    return (Path){path.points + first, length, path.exact ? path.exact + first : NULL};
}

// No coordinate may lie beyond PLANE_EDGE. Halves go up.
static inline Point nearest_point(RealPoint point) {
    return (Point){(int32_t)floor(point.x + 0.5), (int32_t)floor(point.y + 0.5)};
}

// What lies behind an error.
typedef enum {
    CAUSE_OTHER,
    CAUSE_HANG,
    CAUSE_EARLIER_CASE // the solver answered the case before this one a second time
} ErrorCause;

typedef struct {
    Outcome outcome;
    Path path;
    double cost;     // as the solver states it; NaN if it states none
    bool lenient;    // to be read by the protocol's rules: runs, repeated points and a rounded cost
    bool lacks_list; // its reply has no list of points, not even an empty one
    ErrorCause cause;
    const char *message; // why there is a limit, an error or a skip
    const char *printed; // the end of what the user's code printed; may be NULL
    Metrics metrics;
    Prepared prepared;
} Answer;

#endif
