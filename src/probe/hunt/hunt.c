#include "probe/hunt/hunt.h"

#include "app/console.h"
#include "app/interrupt.h"
#include "app/memory.h"
#include "base/clock.h"
#include "input/case.h"
#include "probe/hunt/hunt_cases.h"
#include "probe/hunt/shrink.h"

#include <math.h>
#include <stdlib.h>

enum {
    HISTORY = 8192,       // queries remembered for a fault that needs earlier ones
    MOST_REPLAYED = 4096, // of those, in a row
    MOST_CRASHES = 20,    // each costs a restart
    MOST_IN_VAIN = 2,     // shrinks in a row; the next failure may escape the last one's dead end
    SMALL_ENOUGH = 30,    // cells, below which one shrink will do
    MOST_EFFORT = 90000,  // of the shrinks of one kind, after which no new one starts
    LARGE_EFFORT = 12000, // of a shrink that stays on large boards
    MOST_PLANE_EXPANSIONS = 8000000, // for a truth, without which the case is passed over
    WALK_WORK = 300000,              // see ShrinkPlan
    WALK_PER_CASE = 60,              // whoever asks for few cases may have a slow solver
    LEAST_SHRINKING_NS = 2000000000, // for a failure found as the time runs out
    GROWTH_CASES = 20000             // a longer hunt goes through all sizes again
};

static const double SHORT_TIMEOUT_SECONDS = 0.5;

typedef struct {
    const HuntPlan *plan;
    Tester tester;
    ExtensionOptions full_timeouts;
    int64_t deadline_ns;
    Progress progress;
    Task history[2 * HISTORY]; // since the program last started
    size_t remembered;
    int32_t shrinks_in_vain[KIND_COUNT];
    int64_t efforts[KIND_COUNT];
    bool spares_demanding; // once it has been too slow for one
    Path answered;         // the latest path, while it lasts
} Hunt;

void kind_result_free(KindResult *result) {
    sequence_free(&result->sequence);
    free((Point *)result->path.points);
    free((Point *)result->optimal_path.points);
}

static void forget(Hunt *hunt, size_t count) {
    for (size_t i = 0; i < count; i++) {
        graph_release(hunt->history[i].graph);
    }
    hunt->remembered -= count;
    memmove(hunt->history, hunt->history + count, hunt->remembered * sizeof(Task));
}

static void remember(Hunt *hunt, const Task *task) {
    if (hunt->remembered == COUNT_OF(hunt->history)) {
        forget(hunt, HISTORY);
    }
    hunt->history[hunt->remembered++] = *task;
    graph_retain(task->graph);
}

// Keeps the failure that the tester has just seen, if it is the best so far.
static void keep(Tester *tester, KindResult *result, const QuerySequence *sequence,
                 bool repeatable) {
    if (result->sequence.count > 0 &&
        (repeatable != result->repeatable ? !repeatable
                                          : !sequence_is_smaller(sequence, &result->sequence))) {
        return;
    }
    kind_result_free(result);
    result->sequence = sequence_of(sequence->tasks, sequence->count);
    result->repeatable = repeatable;
    result->verdict = tester->judgement.verdict;
    result->reason = tester->judgement.reason;
    result->truth = tester->truth;
    result->path = path_copy(tester->answer->path);
    result->optimal_path = path_copy(runner_optimal_path(
        &tester->runner, &sequence->tasks[sequence->count - 1], &result->truth));
}

// It frees a sequence that does not fail.
static bool fails_afresh(Hunt *hunt, QuerySequence *sequence, CaseKind kind) {
    if (sequence->count == 0 || !tester_replay(&hunt->tester, sequence, kind, true)) {
        sequence_free(sequence);
    }
    return sequence->count > 0;
}

// The latest query after the first one with the same ends, which a cache may have kept. Empty if
// there is none.
static QuerySequence with_same_query(const Hunt *hunt, bool same_size) {
    const Task *last = &hunt->history[hunt->remembered - 1];
    for (const Task *each = hunt->history; each < last; each++) {
        if (have_same_ends(each, last) && (!same_size || have_same_size(each, last))) {
            return sequence_of((const Task[]){*each, *last}, 2);
        }
    }
    return (QuerySequence){0};
}

// Few queries that fail a fresh program: the shortest stretch of recent ones, doubling, or a pair
// with the same ends. Empty if none does.
static QuerySequence reproduce(Hunt *hunt, CaseKind kind) {
    const size_t most = LEAST(hunt->remembered, MOST_REPLAYED);
    for (size_t count = 1;; count = LEAST(2 * count, most)) {
        QuerySequence sequence = sequence_of(hunt->history + hunt->remembered - count, count);
        bool found = fails_afresh(hunt, &sequence, kind);
        for (int32_t same_size = 0; !found && count == 2 && same_size < 2; same_size++) {
            sequence = with_same_query(hunt, same_size);
            found = fails_afresh(hunt, &sequence, kind);
        }
        if (found || count == most) {
            return sequence;
        }
    }
}

static int64_t least_cells(const Hunt *hunt) {
    return (int64_t)hunt->plan->limits.least.x * hunt->plan->limits.least.y;
}

// Whoever asks for few cases wants a short hunt.
static int64_t large_effort(const Hunt *hunt) {
    const int64_t cases = hunt->plan->cases;
    return cases > 0 && cases < GROWTH_CASES
               ? GREATEST(LARGE_EFFORT * cases / GROWTH_CASES, LARGE_EFFORT / 2)
               : LARGE_EFFORT;
}

static int64_t walk_work(const Hunt *hunt, int64_t cells) {
    const int64_t cases = hunt->plan->cases;
    const int64_t work =
        cases > 0 && cases < WALK_WORK / WALK_PER_CASE ? cases * WALK_PER_CASE : WALK_WORK;
    return cells <= least_cells(hunt) ? 0 : cells <= SMALL_ENOUGH ? work / 10 : work;
}

// Shrinking with the program left running is many times faster, but its state may mislead; so the
// result must fail a fresh one, or the work is done again the slow way.
static void shrink_and_keep(Hunt *hunt, KindResult *result, const QuerySequence *sequence,
                            ShrinkPlan plan, bool hung) {
    Tester *tester = &hunt->tester;
    for (bool afresh = sequence->count > 1;; afresh = true) {
        const bool slow = afresh || plan.crash;
        const int64_t cells = task_cells(sequence->tasks);
        plan.afresh = afresh;
        plan.effort = (int64_t)RESTART_EFFORT * (hung ? 16 : slow ? 150 : 300);
        plan.large_effort = large_effort(hunt);
        plan.walk_cells = slow ? 0 : walk_work(hunt, cells);
        QuerySequence smaller = sequence_of(sequence->tasks, sequence->count);
        hunt->efforts[plan.kind] += shrink(tester, &smaller, plan);
        *hunt->plan->timeouts = hunt->full_timeouts;
        const bool same_hang = hung && !sequence_is_smaller(&smaller, &result->sequence);
        const bool confirmed = !same_hang && tester_replay(tester, &smaller, plan.kind, true);
        if (confirmed) {
            keep(tester, result, &smaller, true);
        }
        sequence_free(&smaller);
        if (confirmed || afresh || hung || interrupted()) {
            return;
        }
    }
}

// Started afresh, on the first query that it remembers, if that is not the one that hung.
static bool answers_in_time(Hunt *hunt) {
    Tester *tester = &hunt->tester;
    if (hunt->remembered < 2 || tester_classify(tester, hunt->history) == KIND_COUNT) {
        return true;
    }
    runner_restart(&tester->runner, tester->solver);
    tester_ask(tester, hunt->history);
    return tester->answer->cause != CAUSE_HANG;
}

static void shrink_failure(Hunt *hunt, KindResult *result, CaseKind kind) {
    Tester *tester = &hunt->tester;
    const bool hung = tester->answer->cause == CAUSE_HANG;
    const ShrinkPlan plan = {.kind = kind,
                             .crash = tester->judgement.verdict == VERDICT_ERROR,
                             .deadline_ns =
                                 GREATEST(hunt->deadline_ns, clock_ns() + LEAST_SHRINKING_NS),
                             .seed = hash_mix(hunt->plan->seed, (uint64_t)result->tried)};
    progress_note(&hunt->progress, "Found a failure; shrinking it.");
    keep(tester, result, &(QuerySequence){&hunt->history[hunt->remembered - 1], 1}, false);
    if (hung) {
        hunt->plan->timeouts->timeout_seconds =
            fmin(hunt->full_timeouts.timeout_seconds, SHORT_TIMEOUT_SECONDS);
        hunt->plan->timeouts->start_up_seconds = SHORT_TIMEOUT_SECONDS;
        hunt->plan->timeouts->prepare_seconds = SHORT_TIMEOUT_SECONDS;
    }
    // Under the short timeouts, a program that is slow to start would seem to hang on anything.
    const bool can_tell = !hung || answers_in_time(hunt);
    if (!can_tell) {
        *hunt->plan->timeouts = hunt->full_timeouts;
    }
    QuerySequence sequence = reproduce(hunt, kind);
    if (sequence.count > 0 && !can_tell) {
        keep(tester, result, &sequence, true);
    } else if (sequence.count > 0) {
        if (hung && sequence.count == 1 && !result->repeatable &&
            have_same_ends(sequence.tasks, sequence_last(&result->sequence))) {
            result->repeatable = true;
        } else {
            keep(tester, result, &sequence, true);
        }
        shrink_and_keep(hunt, result, &sequence, plan, hung);
    }
    sequence_free(&sequence);
    *hunt->plan->timeouts = hunt->full_timeouts;
    runner_restart(&tester->runner, tester->solver);
    forget(hunt, hunt->remembered);
}

static int64_t cells_of(const KindResult *result) {
    return result->repeatable ? task_cells(sequence_last(&result->sequence)) : INT64_MAX;
}

// A limit on a demanding case is no fault, nor is one that an algorithm is known to meet.
static bool is_excused(const Tester *tester, bool demanding) {
    const Algorithm *algorithm = tester->runner.solvers->entries[tester->solver].solver.algorithm;
    return tester->judgement.verdict == VERDICT_LIMIT
               ? demanding || algorithm->meets_limits
               : demanding && tester->answer->cause == CAUSE_HANG;
}

static void try_case(Hunt *hunt, const HuntCases *cases, CaseKind kind, KindResult *result) {
    const Task *task = &cases->task;
    Tester *tester = &hunt->tester;
    remember(hunt, task);
    const bool failed = tester_ask(tester, task);
    const Verdict verdict = tester->judgement.verdict;
    result->tried += verdict != VERDICT_SKIPPED;
    if (!failed) {
        hunt->answered = tester->answer->path;
        return;
    }
    if (is_excused(tester, cases->demanding)) {
        result->excused++;
        hunt->spares_demanding |= cases->demanding;
        forget(hunt, hunt->remembered);
        return;
    }
    result->hints = hints_explaining(&tester->runner, tester->solver, task, tester->answer,
                                     result->failed == 0 ? ALL_HINTS : result->hints);
    result->failed++;
    result->crashes += verdict == VERDICT_ERROR;
    result->retired = tester->answer->cause == CAUSE_HANG || result->crashes == MOST_CRASHES;
    const int64_t cells = cells_of(result);
    const bool settled =
        result->repeatable &&
        (result->verdict == VERDICT_ERROR || cells <= GREATEST(SMALL_ENOUGH, least_cells(hunt)) ||
         result->sequence.count > 2);
    int32_t *in_vain = &hunt->shrinks_in_vain[kind];
    const bool large = LEAST(cells, task_cells(task)) > LARGE_BOARD;
    if (!settled && *in_vain < MOST_IN_VAIN &&
        hunt->efforts[kind] < (large ? large_effort(hunt) : MOST_EFFORT)) {
        shrink_failure(hunt, result, kind);
        *in_vain = cells_of(result) < cells ? 0 : *in_vain + 1;
    } else if (verdict == VERDICT_ERROR &&
               entry_is_delegated(&tester->runner.solvers->entries[tester->solver])) {
        forget(hunt, hunt->remembered);
    }
}

// A program that cannot start, or never flushes, gets one message and not one for each kind.
static bool answers_at_all(Hunt *hunt, const HuntCases *cases, KindResult *result) {
    Tester *tester = &hunt->tester;
    const HuntLimits *limits = &hunt->plan->limits;
    const Point size = {GREATEST(limits->least.x, LEAST(limits->most.x, 3)),
                        GREATEST(limits->least.y, LEAST(limits->most.y, 3))};
    Task task = {limits->plane ? graph_retain(cases->task.graph)
                               : draft_finish(draft_create(limits, size), limits),
                 {0, 0},
                 limits->rule.moves[0].offset,
                 EXPECTED_UNKNOWN};
    const bool ordinary = shape_contains(&task.graph->board->shape, task.goal.x, task.goal.y) &&
                          tester_classify(tester, &task) == KIND_ORDINARY;
    const bool mute =
        ordinary && tester_ask(tester, &task) && tester->judgement.verdict == VERDICT_ERROR;
    if (mute) {
        *result = (KindResult){.tried = 1, .failed = 1, .retired = true};
        keep(tester, result, &(QuerySequence){&task, 1}, true);
    }
    runner_restart(&tester->runner, tester->solver);
    graph_release(task.graph);
    return !mute;
}

bool hunt_solver(const SolverList *solvers, size_t solver, const HuntPlan *plan,
                 KindResult results[KIND_COUNT], Error *error) {
    Hunt *hunt = allocate(1, sizeof *hunt);
    hunt->plan = plan;
    hunt->full_timeouts = *plan->timeouts;
    hunt->tester.solver = solver;
    hunt->tester.limits = &plan->limits;
    runner_init(&hunt->tester.runner, solvers, &plan->checks);
    Limits *truth_limits = &hunt->tester.runner.judge.limits;
    truth_limits->expansions = LEAST(truth_limits->expansions, MOST_PLANE_EXPANSIONS);
    const int64_t most_cases = plan->cases > 0 ? plan->cases : INT64_MAX;
    const int64_t growth = LEAST(most_cases, GROWTH_CASES);
    hunt->deadline_ns = plan->seconds > 0 ? clock_ns() + (int64_t)(plan->seconds * 1e9) : INT64_MAX;
    const bool one_board = !plan->limits.walls && plan->limits.costs.count < 2 &&
                           point_equal(plan->limits.least, plan->limits.most);
    HuntCases cases =
        hunt_cases_open(&plan->limits, plan->seed, one_board ? most_cases : growth * 2 / 5);
    hunt->progress = progress_begin(most_cases, plan->quiet || plan->cases == 0);
    const bool answers = !entry_is_delegated(&solvers->entries[solver]) ||
                         answers_at_all(hunt, &cases, &results[KIND_ORDINARY]);
    int64_t seeded_from = 0;
    // Cases outside the limits are not counted, but a hunt must end even if there are no others.
    for (int64_t counted = 0, passed_over = 0; answers && counted < most_cases &&
                                               passed_over < GROWTH_CASES && !interrupted() &&
                                               hunt->tester.own_fault.status == STATUS_OK &&
                                               (counted == 0 || clock_ns() < hunt->deadline_ns);) {
        const int64_t span = GREATEST(growth - seeded_from, 1);
        const Task *task = hunt_cases_next(
            &cases, (double)((counted - seeded_from) % span) / (double)span, hunt->answered);
        hunt->answered = (Path){0};
        if (!task) {
            break;
        }
        const CaseKind kind = cases.demanding && hunt->spares_demanding
                                  ? KIND_COUNT
                                  : tester_classify(&hunt->tester, task);
        passed_over++;
        if (kind != KIND_COUNT && !results[kind].retired) {
            try_case(hunt, &cases, kind, &results[kind]);
            passed_over = 0;
            progress_update(&hunt->progress, ++counted);
        }
        seeded_from = cases.all_pairs ? counted : seeded_from;
    }
    progress_end(&hunt->progress);
    hunt_cases_close(&cases);
    forget(hunt, hunt->remembered);
    runner_free(&hunt->tester.runner);
    *error = hunt->tester.own_fault;
    free(hunt);
    return error->status == STATUS_OK;
}
