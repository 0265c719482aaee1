// The one summary of a run's rows, in memory that does not grow with their number.
#ifndef PATHRACE_STORE_SUMMARY_H
#define PATHRACE_STORE_SUMMARY_H

#include "app/lookup.h"
#include "store/row.h"

#include <math.h>

// A time under this many readings of the clock says more of the clock than of the search.
enum { CLOCK_READINGS_TO_TRUST = 4 };

// Sums over rows; those of counters and times saturate.
typedef struct {
    int64_t cases;
    int64_t failed;
    int64_t verdicts[VERDICT_COUNT];
    int64_t broken;          // of the failed, those that are the solver's own doing
    int64_t faulty_cases;    // that fail whatever a solver answers
    int64_t first_in_faulty; // those of them in which it has the first row; these add up
    int64_t tolerated;       // suboptimal, but within the solver's promise
    int64_t counted;         // rows that have expansions
    int64_t expanded;
    int64_t generated;
    int64_t reopened;
    int64_t timed; // rows that have a time
    int64_t time_ns;
    int64_t changed; // rows that have a time for a change
    int64_t change_ns;
    int64_t below_clock;
    uint32_t timers; // one bit per TimedBy
    double excess;   // the suboptimal rows' cost ratios, less 1 each
    double worst_excess;
} Totals;

enum { LISTED_FAILURES = 10 };

typedef struct {
    int64_t number;
    char *description;
    bool of_case;
} ListedFailure;

typedef struct {
    const char *source; // these are interned; NULL stands for all
    const char *moves;
    const char *solver;
    Totals totals;
    ListedFailure *failures; // the first few
    size_t failure_count;
} Group;

// Groups are in order of first appearance. Start with zeroes and `clock_ns`.
typedef struct {
    int64_t clock_ns;
    int64_t cases;
    int64_t failed;
    Group *groups;
    size_t group_count;
    Lookup group_lookup;
    size_t next_group; // a guess, which is right all through one file under one rule
} Summary;

// A RowSink's function.
void summary_take(void *context, const CaseFacts *facts, const Row *rows, size_t count);
void summary_free(Summary *summary);

// The groups summed over sources, over rules or over both. The caller frees the array.
Group *summary_regroup(const Summary *summary, bool by_source, bool by_rule, size_t *count);

static inline int64_t totals_answered(const Totals *totals) {
    return totals->cases - totals->verdicts[VERDICT_SKIPPED];
}

static inline int64_t totals_right(const Totals *totals) {
    return totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_NO_PATH];
}

static inline bool totals_are_all_right(const Totals *totals) {
    return totals_right(totals) == totals_answered(totals);
}

// Answers that are neither right nor merely too long.
static inline int64_t totals_unusable(const Totals *totals) {
    return totals_answered(totals) - totals_right(totals) - totals->verdicts[VERDICT_SUBOPTIMAL];
}

// Whether pathrace did the searching, and so has all the counters.
static inline bool totals_are_ours(const Totals *totals) {
    return totals->timers == 1U << TIMED_BY_PATHRACE;
}

// Of the searches, and the changes before them.
static inline double totals_whole_ns(const Totals *totals) {
    return (double)totals->time_ns + (double)totals->change_ns;
}

static inline double totals_mean_ns(const Totals *totals) {
    return totals->time_ns > 0 ? totals_whole_ns(totals) / (double)totals->timed : (double)NAN;
}

void totals_add(Totals *sum, const Totals *part);
// Over the rows that have a path of known worth; 0 if none has.
double totals_mean_excess(const Totals *totals);
// As in results.csv, or "mixed".
const char *totals_timed_by(const Totals *totals);

#endif
