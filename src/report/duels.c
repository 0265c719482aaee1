#include "report/duels.h"

#include "report/statistics.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DUELS = 50000, MOST_SOLVERS = 256 };

// The sums are of logarithms, which are above 0 where the first solver did better.
struct Duel {
    const char *moves;
    const char *first;
    const char *second;
    Batches times;
    int64_t first_faster;
    int64_t second_faster;
    double expansions;
    int64_t counted;
};

// NULL once there are too many.
static Duel *find_or_add(Duels *duels, size_t *guess, const char *moves, const char *first,
                         const char *second) {
    size_t index = *guess;
    if (index >= duels->count || duels->items[index].first != first ||
        duels->items[index].second != second || duels->items[index].moves != moves) {
        const uint64_t key = key_of_names(moves, first, second);
        index = duels->count < MOST_DUELS ? lookup_add(&duels->lookup, key)
                                          : lookup_find(&duels->lookup, key);
    }
    if (index == NOT_FOUND) {
        duels->overflowed = true;
        return NULL;
    }
    if (index == duels->count) {
        APPEND(duels->items, duels->count,
               (Duel){.moves = moves, .first = first, .second = second});
    }
    *guess = index + 1;
    return &duels->items[index];
}

typedef struct {
    const Row *row;
    double time; // logarithms
    double expansions;
} Entrant;

static void count_case(Duel *duel, const Entrant *first, const Entrant *second) {
    if (times_compare(first->row, second->row)) {
        batches_add(&duel->times, second->time - first->time);
        duel->first_faster += first->time < second->time;
        duel->second_faster += second->time < first->time;
    }
    if (first->row->metrics.expanded != ABSENT && second->row->metrics.expanded != ABSENT) {
        duel->expansions += second->expansions - first->expansions;
        duel->counted++;
    }
}

void duels_take(Duels *duels, const CaseFacts *facts, const Row *rows, size_t count) {
    Entrant entrants[MOST_SOLVERS];
    size_t entered = 0;
    duels->overflowed |= count > MOST_SOLVERS;
    for (const Row *row = rows; row < rows + LEAST(count, MOST_SOLVERS); row++) {
        if (row_is_counted(row)) {
            entrants[entered++] = (Entrant){row, log((double)GREATEST(row->metrics.time_ns, 1)),
                                            log((double)GREATEST(row->metrics.expanded, 1))};
        }
    }
    size_t guess = duels->first_guess;
    for (size_t second = 1; second < entered; second++) {
        for (size_t first = 0; first < second; first++) {
            Duel *duel = find_or_add(duels, &guess, facts->moves, entrants[first].row->solver,
                                     entrants[second].row->solver);
            if (duel) {
                count_case(duel, &entrants[first], &entrants[second]);
                duels->first_guess = second == 1 ? guess - 1 : duels->first_guess;
            }
        }
    }
}

Lead duels_lead(const Duels *duels, const char *moves, const char *solver, const char *other) {
    const size_t as_first = lookup_find(&duels->lookup, key_of_names(moves, solver, other));
    const size_t as_second = lookup_find(&duels->lookup, key_of_names(moves, other, solver));
    if (as_first == NOT_FOUND && as_second == NOT_FOUND) {
        return (Lead){NAN, {NAN, NAN, NAN}, NAN, 0};
    }
    const bool is_first = as_first != NOT_FOUND;
    const Duel *duel = &duels->items[is_first ? as_first : as_second];
    const Interval times = batches_interval(&duel->times);
    const double expansions =
        duel->counted > 0 ? duel->expansions / (double)duel->counted : (double)NAN;
    return (Lead){exp(is_first ? expansions : -expansions),
                  is_first ? times : (Interval){1 / times.ratio, 1 / times.high, 1 / times.low},
                  (double)(is_first ? duel->first_faster : duel->second_faster) /
                      (double)GREATEST(duel->times.count, 1),
                  duel->times.count};
}

void duels_free(Duels *duels) {
    free(duels->items);
    lookup_free(&duels->lookup);
}
