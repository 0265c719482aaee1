#include "analysis/statistics.h"

#include "app/files.h"
#include "app/memory.h"
#include "base/hash.h"

#include <math.h>
#include <stdlib.h>

// The least among the right answers to a case. Round trips count only where no search was timed.
static Effort best_of(const CaseEfforts *each) {
    Effort best = {{NAN, NAN}, {0}, TIMED_BY_ROUND_TRIP};
    for (size_t i = 0; i < each->count; i++) {
        const Effort *effort = &each->efforts[i];
        const double time = effort->amounts[MEASURE_TIME];
        const bool is_search = effort->timed_by != TIMED_BY_ROUND_TRIP;
        if (each->rows[i].verdict > VERDICT_NO_PATH) {
            continue;
        }
        const double nodes = effort->amounts[MEASURE_NODES];
        if (isnan(best.amounts[MEASURE_NODES]) || nodes < best.amounts[MEASURE_NODES]) {
            best.amounts[MEASURE_NODES] = nodes;
        }
        if (time > 0 && (is_search == (best.timed_by != TIMED_BY_ROUND_TRIP)
                             ? !(best.amounts[MEASURE_TIME] <= time)
                             : is_search)) {
            best.amounts[MEASURE_TIME] = time;
            best.timed_by = effort->timed_by;
        }
    }
    return best;
}

// A board that some solver took as a change of the one before counts as the same map.
static void find_map(Statistics *statistics, const CaseEfforts *each, bool is_new_source) {
    const char *board = each->facts->board;
    if (!is_new_source && strcmp(board, statistics->board) == 0) {
        return;
    }
    bool is_changed = false;
    for (size_t i = 0; !is_new_source && i < each->count; i++) {
        is_changed |= each->rows[i].metrics.change_ns > 0;
    }
    snprintf(statistics->board, sizeof statistics->board, "%s", board);
    if (!is_changed) {
        snprintf(statistics->map, sizeof statistics->map, "%s",
                 strchr(board, ':') ? board : OPEN_BOARDS);
        statistics->map_part = hash_text((uintptr_t)each->facts->source, statistics->map);
    }
}

static uint64_t key_of(const char *set, const char *moves, const char *solver, uint64_t part) {
    return hash_mix(key_of_names(set, moves, solver), part);
}

// `guess` is the statistic that the same row of the case before had, which is mostly right. Gives
// an index, or NOT_FOUND if there is no room.
static size_t find_or_add(Statistics *statistics, Scope scope, uint64_t part, size_t *guess,
                          const CaseFacts *facts, const Row *row, const Row *reference) {
    const Statistic *guessed = *guess < statistics->count ? &statistics->items[*guess] : NULL;
    if (guessed && guessed->solver == row->solver && guessed->part == part &&
        guessed->moves == facts->moves && guessed->set == statistics->set) {
        return *guess;
    }
    const uint64_t key = key_of(statistics->set, facts->moves, row->solver, part);
    const size_t index = *guess = lookup_find(&statistics->lookup, key);
    if (index != NOT_FOUND) {
        return index;
    }
    if (scope != SCOPE_SET && statistics->count >= MOST_PARTS) {
        statistics->overflowed = true;
        return NOT_FOUND;
    }
    lookup_add(&statistics->lookup, key);
    APPEND(statistics->items, statistics->count,
           (Statistic){.scope = scope,
                       .part = part,
                       .set = statistics->set,
                       .source = scope == SCOPE_MAP ? facts->source : NULL,
                       .board = scope == SCOPE_MAP ? intern(statistics->map) : NULL,
                       .bucket = scope == SCOPE_BUCKET ? facts->bucket : ABSENT,
                       .moves = facts->moves,
                       .solver = row->solver,
                       .reference = reference ? reference->solver : NULL,
                       .only_map = NOT_FOUND,
                       .most_bytes = ABSENT});
    return statistics->count - 1;
}

static void count_row(Statistic *statistic, const CaseEfforts *each, const Row *row,
                      const Effort *best, bool case_at_fault) {
    const Row *reference = each->reference;
    const Effort *effort = effort_of_row(each, row);
    statistic->answered += row->verdict != VERDICT_SKIPPED;
    statistic->failed += row->failed;
    statistic->broken += row_is_broken(row, case_at_fault);
    statistic->right += row->verdict <= VERDICT_NO_PATH;
    statistic->any_too_long += row->verdict == VERDICT_SUBOPTIMAL;
    statistic->reference =
        statistic->reference || !reference ? statistic->reference : reference->solver;
    if (!row_is_counted(row)) {
        return;
    }
    statistic->cases++;
    statistic->too_long += row->verdict == VERDICT_SUBOPTIMAL;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        statistic->best[measure] +=
            row->verdict <= VERDICT_NO_PATH && effort->amounts[measure] == best->amounts[measure];
    }
    if (row->metrics.time_ns != ABSENT) {
        statistic->timers |= 1U << row->metrics.timed_by;
        spread_add(&statistic->times, metrics_whole_ns(&row->metrics));
    }
    if (row->metrics.expanded != ABSENT) {
        spread_add(&statistic->expansions, row->metrics.expanded);
    }
    if (reference && reference->solver == statistic->reference) {
        pair_add(&statistic->against_reference, effort, effort_of_row(each, reference));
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

static void copy_only_map(const Statistics *statistics, Statistic *set) {
    if (set->only_map == NOT_FOUND) {
        return;
    }
    *set = statistics->items[set->only_map];
    set->scope = SCOPE_SET;
    set->part = 0;
    set->source = set->board = NULL;
    set->times = spread_copy(&set->times);
    set->expansions = spread_copy(&set->expansions);
    set->prepare_times = spread_copy(&set->prepare_times);
}

static bool map_stands_for_set(const Statistics *statistics, const size_t found[SCOPE_COUNT],
                               bool is_new_set) {
    Statistic *set = &statistics->items[found[SCOPE_SET]];
    if (is_new_set) {
        set->only_map = found[SCOPE_MAP];
    } else if (set->only_map != found[SCOPE_MAP]) {
        copy_only_map(statistics, set);
    }
    return set->only_map != NOT_FOUND;
}

void statistics_take(Statistics *statistics, BoardTable *boards, const CaseEfforts *each) {
    const CaseFacts *facts = each->facts;
    find_map(statistics, each, facts->source != statistics->source);
    if (facts->source != statistics->source) {
        statistics->source = facts->source;
        statistics->set = set_of(facts->source);
    }
    const bool applies[SCOPE_COUNT] = {true, true, facts->bucket != ABSENT};
    const uint64_t parts[SCOPE_COUNT] = {0, statistics->map_part, (uint64_t)facts->bucket + 1};
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        if (applies[scope]) {
            count_case(statistics, scope, facts->moves, parts[scope]);
        }
    }
    const Effort best = best_of(each);
    const bool case_at_fault = case_is_at_fault(each->rows, each->count);
    for (const Row *row = each->rows; row < each->rows + each->count; row++) {
        const Prepared *prepared = board_table_take(boards, facts, row);
        if (!prepared && row->verdict == VERDICT_SKIPPED) {
            continue;
        }
        size_t *guesses = statistics->guesses[(size_t)(row - each->rows) % GUESSED_ROWS];
        const size_t known = statistics->count;
        size_t found[SCOPE_COUNT];
        for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
            found[scope] = applies[scope]
                               ? find_or_add(statistics, scope, parts[scope], &guesses[scope],
                                             facts, row, each->reference)
                               : NOT_FOUND;
        }
        if (map_stands_for_set(statistics, found, found[SCOPE_SET] >= known)) {
            found[SCOPE_SET] = NOT_FOUND;
        }
        for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
            if (found[scope] != NOT_FOUND) {
                count_row(&statistics->items[found[scope]], each, row, &best, case_at_fault);
            }
            if (found[scope] != NOT_FOUND && prepared && scope != SCOPE_BUCKET) {
                count_board(&statistics->items[found[scope]], prepared);
            }
        }
    }
}

void statistics_finish(Statistics *statistics) {
    for (size_t i = 0; i < statistics->count; i++) {
        copy_only_map(statistics, &statistics->items[i]);
    }
}

static uint64_t key_beside(const Statistic *statistic, const char *solver) {
    return key_of(statistic->set, statistic->moves, solver, statistic->part);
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
    const Pair *pair = &statistic->against_reference;
    const double saved_ns = pair->sums[MEASURE_TIME].other - pair->sums[MEASURE_TIME].own;
    return saved_ns > 0 && statistic->prepare_times.count > 0
               ? ceil(fmax(spread_mean(&statistic->prepare_times) - theirs, 0) *
                      (double)pair->sums[MEASURE_TIME].cases / saved_ns)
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
