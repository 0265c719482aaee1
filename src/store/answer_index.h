// A run's answers, found by what was asked and not by where it stood in which file.
#ifndef PATHRACE_STORE_ANSWER_INDEX_H
#define PATHRACE_STORE_ANSWER_INDEX_H

#include "app/lookup.h"
#include "store/fields.h"
#include "store/row.h"

typedef struct {
    const char *moves; // interned, as are the next two; a leaper's name is made canonical
    const char *board;
    const char *solver;
    Point start;
    Point goal;
    Verdict verdict;
    bool rounded; // the optimum is a file's `expected`, not an exact one
    TimedBy timed_by;
    Ticks cost;
    Ticks optimal;
    int64_t expanded;
    double time_ns; // the mean over `copies`
    int64_t copies;
} Record;

// In order of first appearance. Start with zeroes.
typedef struct {
    Record *records;
    size_t count;
    Lookup lookup;
    bool has_old_jump_counts; // a baseline of version 1.0.0, whose jump searches broke ties
                              // otherwise
} AnswerIndex;

// Duplicates count once, as the worst of them.
void answer_index_add(AnswerIndex *answers, const Record *record);
// A RowSink's function.
void answer_index_take(void *context, const CaseFacts *facts, const Row *rows, size_t count);
// The same case as answered by the solver, or NULL.
const Record *answer_index_find(const AnswerIndex *answers, const Record *like, const char *solver);
void answer_index_free(AnswerIndex *answers);

const char *canonical_moves(const char *moves);
bool record_is_of_jump_search(const Record *record);
// Beyond what rounding explains.
bool truths_differ(const Record *a, const Record *b);
// "SOLVER, RULE on BOARD from (x,y) to (x,y)".
void put_record_name(Text *text, const Record *record);
// "suboptimal at cost 9".
void put_record_answer(Text *text, const Record *record);

#endif
