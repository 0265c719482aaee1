// Times, speed-ups and preparation for each benchmark set, map and bucket.
#ifndef PATHRACE_ANALYSIS_STATISTICS_H
#define PATHRACE_ANALYSIS_STATISTICS_H

#include "analysis/case_efforts.h"
#include "analysis/spread.h"
#include "store/board_table.h"

// Maps and buckets past this many lines count only towards their set.
enum { MOST_PARTS = 30000, GUESSED_ROWS = 16 };

#define OPEN_BOARDS "open"

// A set is the folder of the cases' file. All the open boards of a file count as one map.
typedef enum { SCOPE_SET, SCOPE_MAP, SCOPE_BUCKET, SCOPE_COUNT } Scope;

// One solver under one rule, on the cases of one scope. The strings are interned.
typedef struct {
    Scope scope;
    uint64_t part; // tells a map or a bucket from the others of its set
    const char *set;
    const char *source; // these two are NULL but for a map
    const char *board;
    int64_t bucket; // ABSENT but for a bucket
    const char *moves;
    const char *solver;
    const char *reference;
    // While all the rows of a set are of one map, they are counted only there. Else NOT_FOUND.
    size_t only_map;

    int64_t answered;
    int64_t cases; // that it answered, and did not fail
    int64_t failed;
    int64_t broken; // of those, by its own doing
    int64_t right;  // failed or not, as is the next
    int64_t any_too_long;
    int64_t too_long;
    int64_t best[MEASURE_COUNT]; // cases on which it was right, and no right solver did better
    uint32_t timers;             // one bit per TimedBy
    Spread times;
    Spread expansions;
    Pair against_reference;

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
    char board[BOARD_NAME_SIZE]; // the latest, and the map that it counts as
    char map[BOARD_NAME_SIZE];
    uint64_t map_part;
    size_t guesses[GUESSED_ROWS][SCOPE_COUNT];
    bool overflowed;
} Statistics;

void statistics_take(Statistics *statistics, BoardTable *boards, const CaseEfforts *each);
// After the last case, and before any statistic is read.
void statistics_finish(Statistics *statistics);
// Under its rule, skipped or not.
int64_t statistic_cases_in_scope(const Statistics *statistics, const Statistic *statistic);
// The queries on one board after which its preparation has paid for itself; NaN if it never does.
double statistic_pays_off(const Statistics *statistics, const Statistic *statistic);
void statistics_free(Statistics *statistics);

#endif
