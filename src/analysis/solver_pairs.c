#include "analysis/solver_pairs.h"

#include "app/memory.h"

#include <stdlib.h>

enum { MOST_PAIRS = 50000, MOST_SOLVERS = 256 };

typedef struct NamedPair {
    const char *moves;
    const char *solver;
    const char *other;
    Pair pair;
} NamedPair;

// NULL once there are too many.
static Pair *find_or_add(SolverPairs *pairs, size_t *guess, const char *moves, const char *solver,
                         const char *other) {
    size_t index = *guess;
    if (index >= pairs->count || pairs->items[index].solver != solver ||
        pairs->items[index].other != other || pairs->items[index].moves != moves) {
        const uint64_t key = key_of_names(moves, solver, other);
        index = pairs->count < MOST_PAIRS ? lookup_add(&pairs->lookup, key)
                                          : lookup_find(&pairs->lookup, key);
    }
    if (index == NOT_FOUND) {
        pairs->overflowed = true;
        return NULL;
    }
    if (index == pairs->count) {
        APPEND(pairs->items, pairs->count,
               (NamedPair){.moves = moves, .solver = solver, .other = other});
    }
    *guess = index + 1;
    return &pairs->items[index].pair;
}

void solver_pairs_take(SolverPairs *pairs, const CaseEfforts *each) {
    pairs->overflowed |= each->count > MOST_SOLVERS;
    size_t guess = pairs->first_guess;
    bool is_first = true;
    for (size_t own = 1; own < LEAST(each->count, MOST_SOLVERS); own++) {
        for (size_t other = 0; row_is_counted(&each->rows[own]) && other < own; other++) {
            Pair *pair = row_is_counted(&each->rows[other])
                             ? find_or_add(pairs, &guess, each->facts->moves,
                                           each->rows[own].solver, each->rows[other].solver)
                             : NULL;
            if (pair) {
                pair_add(pair, &each->efforts[own], &each->efforts[other]);
                pairs->first_guess = is_first ? guess - 1 : pairs->first_guess;
                is_first = false;
            }
        }
    }
}

Ratios solver_pairs_ratios(const SolverPairs *pairs, const char *moves, const char *solver,
                           const char *other) {
    const size_t forward = lookup_find(&pairs->lookup, key_of_names(moves, solver, other));
    const size_t index = forward != NOT_FOUND
                             ? forward
                             : lookup_find(&pairs->lookup, key_of_names(moves, other, solver));
    static const Pair none;
    const Ratios ratios =
        pair_ratios(index == NOT_FOUND ? &none : &pairs->items[index].pair, drift_within_run);
    return forward != NOT_FOUND ? ratios : ratios_inverse(ratios);
}

void solver_pairs_free(SolverPairs *pairs) {
    free(pairs->items);
    lookup_free(&pairs->lookup);
}
