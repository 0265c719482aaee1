// Every two solvers under a rule. Which solvers were always right is known only at the end, so no
// pair can be left out before.
#ifndef PATHRACE_ANALYSIS_SOLVER_PAIRS_H
#define PATHRACE_ANALYSIS_SOLVER_PAIRS_H

#include "analysis/case_efforts.h"
#include "app/lookup.h"

// Start with zeroes.
typedef struct {
    struct NamedPair *items;
    size_t count;
    Lookup lookup;
    size_t first_guess; // where the last case's pairs began
    bool overflowed;
} SolverPairs;

void solver_pairs_take(SolverPairs *pairs, const CaseEfforts *each);
// The solver over the other. The names are interned.
Ratios solver_pairs_ratios(const SolverPairs *pairs, const char *moves, const char *solver,
                           const char *other);
void solver_pairs_free(SolverPairs *pairs);

#endif
