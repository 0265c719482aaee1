// Every two solvers under a rule, compared case by case. Which solvers were always right is known
// only at the end, so no pair can be left out before.
#ifndef PATHRACE_REPORT_DUELS_H
#define PATHRACE_REPORT_DUELS_H

#include "report/interval.h"
#include "store/row.h"
#include "support/lookup.h"

typedef struct Duel Duel;

// Start with zeroes.
typedef struct {
    Duel *items;
    size_t count;
    Lookup lookup;
    size_t first_guess; // where the last case's pairs began
    bool overflowed;
} Duels;

// How one solver did against another, on the cases that both answered. Ratios are geometric means,
// above 1 where it did better, and NaN where there is nothing to compare.
typedef struct {
    double fewer_expansions;
    Interval faster;
    double share_faster;
    int64_t timed_cases;
} Lead;

void duels_take(Duels *duels, const CaseFacts *facts, const Row *rows, size_t count);
// The names are interned.
Lead duels_lead(const Duels *duels, const char *moves, const char *solver, const char *other);
void duels_free(Duels *duels);

#endif
