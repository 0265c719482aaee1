// Times, speed-ups and preparation for each benchmark set, map and bucket.
#ifndef PATHRACE_REPORT_STATISTICS_H
#define PATHRACE_REPORT_STATISTICS_H

#include "report/interval.h"
#include "store/board_table.h"
#include "store/spread.h"

// Maps and buckets past this many lines count only towards their set.
enum { MOST_PARTS = 30000 };

#define OPEN_BOARDS "open"

// A set is the folder of the cases' file. All the open boards of a file count as one map.
typedef enum { SCOPE_SET, SCOPE_MAP, SCOPE_BUCKET, SCOPE_COUNT } Scope;

// One solver under one rule, on the cases of one scope. The strings are interned.
typedef struct {
    Scope scope;
    const char *set;
    const char *source; // these two are NULL but for a map
    const char *board;
    int64_t bucket; // ABSENT but for a bucket
    const char *moves;
    const char *solver;
    const char *reference;

    int64_t answered;
    int64_t cases; // that it answered, and did not fail
    int64_t failed;
    int64_t too_long;
    int64_t any_too_long; // failed or not
    int64_t fastest;      // cases on which it was right, and no right solver did better
    int64_t fewest;
    double expansion_logarithms; // of the reference's over its own
    int64_t expansions_compared;
    uint32_t timers; // one bit per TimedBy
    Spread times;
    Spread expansions;
    Batches speedups;
    bool against_own_figures; // the reference timed itself
    double saved_ns;          // on those same cases, in all

    int64_t boards; // that it prepared; none for a bucket
    Spread prepare_times;
    int64_t most_bytes;
} Statistic;

// Start with zeroes.
typedef struct {
    Statistic *items; // in order of first appearance
    size_t count;
    Lookup lookup;
    Lookup scopes;
    int64_t *cases_in_scope; // in the order of `scopes`
    const char *source;      // the latest, and its set
    const char *set;
    bool overflowed;
} Statistics;

// The reference's row, which is the first if no solver is named; NULL if the case has none.
const Row *reference_row(const char *reference, const Row *rows, size_t count);
// Whether it has an answer that does not fail.
static inline bool row_is_counted(const Row *row) {
    return !row->failed && row->verdict <= VERDICT_SUBOPTIMAL;
}

// A round trip compares only with another.
static inline bool times_compare(const Row *first, const Row *second) {
    return first->metrics.time_ns > 0 && second->metrics.time_ns > 0 &&
           (first->metrics.timed_by == TIMED_BY_ROUND_TRIP) ==
               (second->metrics.timed_by == TIMED_BY_ROUND_TRIP);
}

// How many times faster the row is. 0 unless both were right, and their times can be compared.
double row_speedup(const Row *reference, const Row *row);

void statistics_take(Statistics *statistics, BoardTable *boards, const char *reference,
                     const CaseFacts *facts, const Row *rows, size_t count);
// Under its rule, skipped or not.
int64_t statistic_cases_in_scope(const Statistics *statistics, const Statistic *statistic);
// The queries on one board after which its preparation has paid for itself; NaN if it never does.
double statistic_pays_off(const Statistics *statistics, const Statistic *statistic);
// How many times fewer nodes than the reference it expands, as a geometric mean; NaN if unknown.
double statistic_fewer_expansions(const Statistic *statistic);
void statistics_free(Statistics *statistics);

#endif
