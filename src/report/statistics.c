#include "report/statistics.h"

#include "base/hash.h"
#include "support/files.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

const Row *reference_row(const char *reference, const Row *rows, size_t count) {
    for (const Row *row = rows; row < rows + count; row++) {
        if (!reference || row->solver == reference) {
            return row;
        }
    }
    return NULL;
}

double row_speedup(const Row *reference, const Row *row) {
    const bool comparable = reference && row_is_counted(reference) && row_is_counted(row) &&
                            times_compare(reference, row);
    return comparable ? (double)reference->metrics.time_ns / (double)row->metrics.time_ns : 0;
}

// How a row stands among those of its case. The logarithms are NaN where there is no ratio.
typedef struct {
    const Row *reference;
    double speedup;
    double fewer_expansions;
    bool is_fastest;
    bool is_fewest;
} Standing;

// The least among the right answers to a case. Round trips count only where no search was timed.
typedef struct {
    const Row *fastest;
    int64_t expanded;
} Best;

static bool is_right(const Row *row) {
    return !row->failed && row->verdict <= VERDICT_NO_PATH;
}

static Best best_of(const Row *rows, size_t count) {
    Best best = {NULL, INT64_MAX};
    for (const Row *row = rows; row < rows + count; row++) {
        const Metrics *metrics = &row->metrics;
        if (is_right(row) && metrics->expanded != ABSENT) {
            best.expanded = LEAST(best.expanded, metrics->expanded);
        }
        if (is_right(row) && metrics->time_ns > 0 &&
            (!best.fastest ||
             (times_compare(row, best.fastest) ? metrics->time_ns < best.fastest->metrics.time_ns
                                               : metrics->timed_by != TIMED_BY_ROUND_TRIP))) {
            best.fastest = row;
        }
    }
    return best;
}

static Standing standing_of(const Row *row, const Row *reference, Best best) {
    const double speedup = row_speedup(reference, row);
    const int64_t theirs =
        reference && row_is_counted(reference) ? reference->metrics.expanded : ABSENT;
    const int64_t expanded = row->metrics.expanded;
    return (Standing){reference, speedup > 0 ? log(speedup) : (double)NAN,
                      theirs == ABSENT || expanded == ABSENT
                          ? (double)NAN
                          : log((double)GREATEST(theirs, 1) / (double)GREATEST(expanded, 1)),
                      is_right(row) && best.fastest &&
                          row->metrics.time_ns == best.fastest->metrics.time_ns,
                      is_right(row) && expanded == best.expanded};
}

static const char *map_of(const CaseFacts *facts) {
    return strchr(facts->board, ':') ? facts->board : OPEN_BOARDS;
}

// `part` tells a map or a bucket from the others of its set.
static uint64_t key_of(const char *set, const char *moves, const char *solver, uint64_t part) {
    return hash_mix(key_of_names(set, moves, solver), part);
}

static uint64_t part_of(Scope scope, const char *source, const char *board, int64_t bucket) {
    return scope == SCOPE_SET   ? 0
           : scope == SCOPE_MAP ? hash_text((uintptr_t)source, board)
                                : (uint64_t)bucket + 1;
}

static Statistic *find_or_add(Statistics *statistics, Scope scope, uint64_t part,
                              const CaseFacts *facts, const Row *row, const Row *reference) {
    const uint64_t key = key_of(statistics->set, facts->moves, row->solver, part);
    const size_t index = lookup_find(&statistics->lookup, key);
    if (index != NOT_FOUND) {
        return &statistics->items[index];
    }
    if (scope != SCOPE_SET && statistics->count >= MOST_PARTS) {
        statistics->overflowed = true;
        return NULL;
    }
    lookup_add(&statistics->lookup, key);
    APPEND(statistics->items, statistics->count,
           (Statistic){.scope = scope,
                       .set = statistics->set,
                       .source = scope == SCOPE_MAP ? facts->source : NULL,
                       .board = scope == SCOPE_MAP ? intern(map_of(facts)) : NULL,
                       .bucket = scope == SCOPE_BUCKET ? facts->bucket : ABSENT,
                       .moves = facts->moves,
                       .solver = row->solver,
                       .reference = reference ? reference->solver : NULL,
                       .most_bytes = ABSENT});
    return &statistics->items[statistics->count - 1];
}

static void count_row(Statistic *statistic, const Row *row, const Standing *standing) {
    const Row *reference = standing->reference;
    statistic->answered += row->verdict != VERDICT_SKIPPED;
    statistic->failed += row->failed;
    statistic->any_too_long += row->verdict == VERDICT_SUBOPTIMAL;
    statistic->fastest += standing->is_fastest;
    statistic->fewest += standing->is_fewest;
    statistic->reference =
        statistic->reference || !reference ? statistic->reference : reference->solver;
    if (!row_is_counted(row)) {
        return;
    }
    statistic->cases++;
    statistic->too_long += row->verdict == VERDICT_SUBOPTIMAL;
    if (row->metrics.time_ns != ABSENT) {
        statistic->timers |= 1U << row->metrics.timed_by;
        spread_add(&statistic->times, row->metrics.time_ns);
    }
    if (row->metrics.expanded != ABSENT) {
        spread_add(&statistic->expansions, row->metrics.expanded);
    }
    if (!reference || reference->solver != statistic->reference) {
        return;
    }
    if (!isnan(standing->fewer_expansions)) {
        statistic->expansion_logarithms += standing->fewer_expansions;
        statistic->expansions_compared++;
    }
    if (!isnan(standing->speedup)) {
        batches_add(&statistic->speedups, standing->speedup);
        statistic->saved_ns += (double)(reference->metrics.time_ns - row->metrics.time_ns);
        statistic->against_own_figures |= reference->metrics.timed_by == TIMED_BY_PROGRAM;
    }
}

static void count_board(Statistic *statistic, const Prepared *prepared) {
    statistic->boards++;
    statistic->most_bytes = GREATEST(statistic->most_bytes, prepared->bytes);
    if (prepared->time_ns != ABSENT) {
        spread_add(&statistic->prepare_times, prepared->time_ns);
    }
}

static const char *set_of(const char *source) {
    FilePath folder = path_folder(source);
    const size_t length = strlen(folder.text);
    folder.text[length - (length > 1)] = '\0';
    return intern(length > 0 ? folder.text : ".");
}

static void count_case(Statistics *statistics, Scope scope, const char *moves, uint64_t part) {
    const uint64_t key = key_of(statistics->set, moves, NULL, part);
    size_t count = statistics->scopes.count;
    const size_t index = lookup_find(&statistics->scopes, key);
    if (index != NOT_FOUND) {
        statistics->cases_in_scope[index]++;
    } else if (scope == SCOPE_SET || !statistics->overflowed) {
        lookup_add(&statistics->scopes, key);
        APPEND(statistics->cases_in_scope, count, 1);
    }
}

void statistics_take(Statistics *statistics, BoardTable *boards, const char *reference_name,
                     const CaseFacts *facts, const Row *rows, size_t count) {
    if (facts->source != statistics->source) {
        statistics->source = facts->source;
        statistics->set = set_of(facts->source);
    }
    const bool applies[SCOPE_COUNT] = {true, true, facts->bucket != ABSENT};
    uint64_t parts[SCOPE_COUNT] = {0};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        if (applies[scope]) {
            parts[scope] = part_of(scope, facts->source, map_of(facts), facts->bucket);
            count_case(statistics, scope, facts->moves, parts[scope]);
        }
    }
    const Row *reference = reference_row(reference_name, rows, count);
    const Best best = best_of(rows, count);
    for (const Row *row = rows; row < rows + count; row++) {
        const Prepared *prepared = board_table_take(boards, facts, row);
        const Standing standing = standing_of(row, reference, best);
        for (Scope scope = 0; scope < SCOPE_COUNT && (prepared || row->verdict != VERDICT_SKIPPED);
             scope++) {
            Statistic *statistic =
                applies[scope] ? find_or_add(statistics, scope, parts[scope], facts, row, reference)
                               : NULL;
            if (statistic) {
                count_row(statistic, row, &standing);
            }
            if (statistic && prepared && scope != SCOPE_BUCKET) {
                count_board(statistic, prepared);
            }
        }
    }
}

static uint64_t key_beside(const Statistic *statistic, const char *solver) {
    return key_of(
        statistic->set, statistic->moves, solver,
        part_of(statistic->scope, statistic->source, statistic->board, statistic->bucket));
}

int64_t statistic_cases_in_scope(const Statistics *statistics, const Statistic *statistic) {
    return statistics
        ->cases_in_scope[lookup_find(&statistics->scopes, key_beside(statistic, NULL))];
}

double statistic_pays_off(const Statistics *statistics, const Statistic *statistic) {
    const size_t index =
        lookup_find(&statistics->lookup, key_beside(statistic, statistic->reference));
    const Statistic *reference = index == NOT_FOUND ? NULL : &statistics->items[index];
    const double theirs = reference && reference->prepare_times.count > 0
                              ? spread_mean(&reference->prepare_times)
                              : 0;
    return statistic->saved_ns > 0 && statistic->prepare_times.count > 0
               ? ceil(fmax(spread_mean(&statistic->prepare_times) - theirs, 0) *
                      (double)statistic->speedups.count / statistic->saved_ns)
               : (double)NAN;
}

double statistic_fewer_expansions(const Statistic *statistic) {
    return statistic->expansions_compared > 0
               ? exp(statistic->expansion_logarithms / (double)statistic->expansions_compared)
               : (double)NAN;
}

void statistics_free(Statistics *statistics) {
    for (size_t i = 0; i < statistics->count; i++) {
        spread_free(&statistics->items[i].times);
        spread_free(&statistics->items[i].expansions);
        spread_free(&statistics->items[i].prepare_times);
    }
    free(statistics->items);
    free(statistics->cases_in_scope);
    lookup_free(&statistics->lookup);
    lookup_free(&statistics->scopes);
}
