// The rows of results.csv in memory.
#ifndef PATHRACE_STORE_ROW_H
#define PATHRACE_STORE_ROW_H

#include "judge/judge.h"

// What all the rows of a case share. Any number may be ABSENT but the first two.
typedef struct {
    int64_t number;
    int64_t line;
    Ticks optimal;
    int64_t bucket;
    const char *id;
    const char *source; // interned
    const char *moves;  // interned
    const char *board;
    Point start;
    Point goal;
    TruthSource truth;
} CaseFacts;

typedef struct {
    const char *solver; // interned
    Verdict verdict;
    bool failed;
    Ticks cost;
    int64_t steps;
    Metrics metrics;
    Prepared prepared; // is stored in boards.csv, and so is missing from a row that is read back
} Row;

// Takes cases in order. Only the interned strings outlast the call.
typedef struct {
    void (*take)(void *context, const CaseFacts *facts, const Row *rows, size_t count);
    void *context;
} RowSink;

static inline Row row_of(const char *solver, const Answer *answer, const Judgement *judgement) {
    return (Row){solver,          judgement->verdict, judgement->blame == BLAME_SOLVER,
                 judgement->cost, judgement->steps,   answer->metrics,
                 answer->prepared};
}

// For a solver that made no search.
static inline Row row_without_answer(const char *solver, Verdict verdict) {
    return (Row){solver, verdict, verdict == VERDICT_ERROR, ABSENT, ABSENT, NO_METRICS, {0}};
}

// All its rows fail then, so it shows in any that a solver could not have failed.
static inline bool case_is_at_fault(const Row *rows, size_t count) {
    bool found = false;
    for (const Row *row = rows; row < rows + count; row++) {
        found |=
            row->failed && (row->verdict <= VERDICT_NO_PATH || row->verdict == VERDICT_SKIPPED);
    }
    return found;
}

// Whether it fails by the solver's own doing.
static inline bool row_is_broken(const Row *row, bool case_at_fault) {
    return row->failed && (!case_at_fault || row->verdict > VERDICT_LIMIT);
}

// The row's cost over the optimum; 0 where there is none.
static inline double row_ratio(const CaseFacts *facts, const Row *row) {
    if (row->verdict != VERDICT_SUBOPTIMAL || facts->optimal <= 0 || row->cost <= 0) {
        return row->verdict == VERDICT_OPTIMAL;
    }
    return cost_to_double((Cost)row->cost) / cost_to_double((Cost)facts->optimal);
}

#endif
