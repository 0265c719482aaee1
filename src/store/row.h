// The rows of results.csv in memory.
#ifndef PATHRACE_STORE_ROW_H
#define PATHRACE_STORE_ROW_H

#include "check/verdict.h"
#include "support/text.h"

// Costs in results have eight decimals. Whole ticks make a summary the same whether its rows come
// from a search or back from the file.
#define TICKS_PER_COST INT64_C(100000000)

// What all the rows of a case share. Any number may be ABSENT but the first two.
typedef struct {
    int64_t number;
    int64_t line;
    int64_t bucket;
    int64_t optimal; // in ticks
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
    int64_t cost; // in ticks, as is h_start here
    int64_t steps;
    Metrics metrics;
} Row;

// Takes cases in order. Only the interned strings outlast the call.
typedef struct {
    void (*take)(void *context, const CaseFacts *facts, const Row *rows, size_t count);
    void *context;
} RowSink;

extern const char *const timed_by_names[TIMED_BY_ROUND_TRIP + 1];

// Both saturate at 9e10, past any path's cost.
int64_t ticks_of_cost(const Rule *rule, Cost cost);
int64_t ticks_of_value(double value);

static inline double ticks_value(int64_t ticks) {
    return (double)ticks / (double)TICKS_PER_COST;
}

// The row's cost over the optimum; 0 where there is none.
static inline double row_ratio(const CaseFacts *facts, const Row *row) {
    if (row->verdict != VERDICT_SUBOPTIMAL || facts->optimal <= 0) {
        return row->verdict == VERDICT_OPTIMAL;
    }
    return (double)row->cost / (double)facts->optimal;
}

enum { NUMBER_BYTES = 32 };

// Each writes at most NUMBER_BYTES, and nothing for ABSENT, and returns where it stopped.
char *format_integer(char *out, int64_t value);
char *format_ticks(char *out, int64_t ticks);
void put_ticks(Text *text, int64_t ticks);
// The reverse of those two: "" is ABSENT.
bool parse_integer(const char *text, int64_t *value);
bool parse_ticks(const char *text, int64_t *ticks);
// The index of a name in a list, or -1.
int32_t name_index(const char *const *names, size_t count, const char *name);

#endif
