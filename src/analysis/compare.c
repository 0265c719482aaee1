#include "analysis/compare.h"

#include "analysis/case_efforts.h"
#include "app/memory.h"
#include "store/finished_run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Manifest manifest;
    AnswerIndex answers;
} Side;

typedef struct {
    Comparison *result;
    Side sides[2]; // the second is empty within one run
    Names named;
    Lookup lookup;
    CaseEfforts latest_case;
} Comparer;

// Within one run a solver meets the first that is named, or else the first under its rule.
static const char *opponent_of(const Comparer *comparer, const char *moves, const char *solver) {
    const Comparison *result = comparer->result;
    if (result->within_run && comparer->named.count > 0) {
        return comparer->named.items[0];
    }
    for (size_t i = 0; result->within_run && i < result->count; i++) {
        if (result->matches[i].moves == moves) {
            return result->matches[i].solver;
        }
    }
    return solver;
}

static Match *match_of(Comparer *comparer, const char *moves, const char *solver) {
    Comparison *result = comparer->result;
    const size_t index = lookup_add(&comparer->lookup, key_of_names(NULL, moves, solver));
    if (index == result->count) {
        const char *against = opponent_of(comparer, moves, solver);
        APPEND(result->matches, result->count,
               (Match){.moves = moves, .solver = solver, .against = against});
    }
    return &result->matches[index];
}

// Row by row, as `run` does it, so that the two give the same figures.
static void take_within_run(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Comparer *comparer = context;
    CaseEfforts *each = &comparer->latest_case;
    const char *moves = canonical_moves(facts->moves);
    answer_index_take(&comparer->sides[0].answers, facts, rows, count);
    case_efforts_fill(each, match_of(comparer, moves, rows->solver)->against, facts, rows, count);
    for (size_t i = 0; i < count; i++) {
        Match *match = match_of(comparer, moves, rows[i].solver);
        if (each->reference) {
            pair_add(&match->pair, &each->efforts[i], effort_of_row(each, each->reference));
        }
    }
}

static bool load_side(Side *side, const char *folder, const RowSink *sink, Error *error) {
    Summary summary = {0};
    const bool good = finished_run_open(folder, &side->manifest, error) &&
                      finished_run_replay(folder, &side->manifest, &summary, sink, error);
    summary_free(&summary);
    return good;
}

static bool check_present(const Side *side, const Names *names, const char *folder, Error *error) {
    for (size_t name = 0; name < names->count; name++) {
        const char *solver = names->items[name];
        size_t i = 0;
        while (i < side->answers.count && side->answers.records[i].solver != solver) {
            i++;
        }
        if (i == side->answers.count) {
            return FAIL_INPUT(error, "%s: the run has no solver '%s'", folder, solver);
        }
    }
    return true;
}

static bool both_solved(const Record *earlier, const Record *later) {
    return earlier->verdict <= VERDICT_SUBOPTIMAL && later->verdict <= VERDICT_SUBOPTIMAL;
}

static void count_answers(Comparison *result, Match *match, const Record *earlier,
                          const Record *later) {
    const bool changed = earlier->verdict != later->verdict ||
                         (later->verdict == VERDICT_SUBOPTIMAL ? earlier->cost != later->cost
                                                               : truths_differ(earlier, later));
    match->solved += both_solved(earlier, later);
    if (changed && (!result->within_run ||
                    (earlier->verdict != VERDICT_SKIPPED && later->verdict != VERDICT_SKIPPED))) {
        match->changed++;
        if (result->change_count < MOST_CHANGES_KEPT) {
            result->changes[result->change_count][0] = *earlier;
            result->changes[result->change_count++][1] = *later;
        }
    }
}

// Each run has a cost of its own for reading the clock. It is taken off, and a time that it drowns
// is left out.
static Effort net_effort(const Side *side, const Record *record) {
    const double clock_ns =
        record->timed_by == TIMED_BY_PATHRACE ? (double)side->manifest.timing.clock_ns : 0;
    const bool is_timed = record->timed_by != TIMED_BY_NOBODY && record->time_ns > 2 * clock_ns;
    return effort_of(record->expanded, is_timed ? record->time_ns - clock_ns : 0, record->timed_by);
}

// The machine's speed wanders during each run, so a batch is a stretch of neighbouring cases.
static void pair_runs(Comparer *comparer) {
    const Side *sides = comparer->sides;
    for (size_t i = 0; i < sides[1].answers.count; i++) {
        const Record *later = &sides[1].answers.records[i];
        const Record *earlier = answer_index_find(&sides[0].answers, later, later->solver);
        if (earlier && both_solved(earlier, later)) {
            Match *match = match_of(comparer, later->moves, later->solver);
            const Effort efforts[] = {net_effort(&sides[0], earlier), net_effort(&sides[1], later)};
            match->pair.stretch = match->solved / BATCH_COUNT;
            pair_add(&match->pair, &efforts[1], &efforts[0]);
        }
    }
}

static void compare_sides(Comparer *comparer) {
    Comparison *result = comparer->result;
    const Side *earlier = &comparer->sides[0];
    const Side *later = &comparer->sides[!result->within_run];
    // Within a run, one name alone is the reference for all the others.
    const bool picks = comparer->named.count > (result->within_run ? 1U : 0U);
    size_t matched = 0;
    for (size_t i = 0; i < later->answers.count; i++) {
        const Record *record = &later->answers.records[i];
        Match *match = match_of(comparer, record->moves, record->solver);
        const Record *counterpart = answer_index_find(&earlier->answers, record, match->against);
        matched += counterpart != NULL;
        if (counterpart && counterpart != record &&
            (!picks || names_has(&comparer->named, record->solver))) {
            count_answers(result, match, counterpart, record);
        }
    }
    Drift drift = drift_within_run;
    if (!result->within_run) {
        pair_runs(comparer);
        drift = drift_between_runs(&earlier->manifest.timing, &later->manifest.timing);
        result->unmatched[0] = earlier->answers.count - matched;
        result->unmatched[1] = later->answers.count - matched;
        result->processors_differ =
            strcmp(earlier->manifest.processor, later->manifest.processor) != 0;
        result->speeds_differ = fabs(drift.moved) > 0.1;
    }
    size_t kept = 0;
    for (size_t i = 0; i < result->count; i++) {
        result->matches[i].ratios = pair_ratios(&result->matches[i].pair, drift);
        if (result->matches[i].solved + result->matches[i].changed > 0) {
            result->matches[kept++] = result->matches[i];
        }
    }
    result->count = kept;
}

bool compare_runs(const char *old_folder, const char *new_folder, const char *solvers,
                  Comparison *comparison, Error *error) {
    *comparison = (Comparison){.within_run = !new_folder};
    Comparer comparer = {.result = comparison, .named = names_split(solvers)};
    Side *sides = comparer.sides;
    const RowSink first = new_folder ? (RowSink){answer_index_take, &sides[0].answers}
                                     : (RowSink){take_within_run, &comparer};
    const bool good =
        load_side(&sides[0], old_folder, &first, error) &&
        (!new_folder || load_side(&sides[1], new_folder,
                                  &(RowSink){answer_index_take, &sides[1].answers}, error)) &&
        check_present(&sides[0], &comparer.named, old_folder, error);
    if (good) {
        compare_sides(&comparer);
    }
    for (size_t i = 0; i < COUNT_OF(comparer.sides); i++) {
        manifest_free(&sides[i].manifest);
        answer_index_free(&sides[i].answers);
    }
    names_free(&comparer.named);
    lookup_free(&comparer.lookup);
    free(comparer.latest_case.efforts);
    return good;
}
