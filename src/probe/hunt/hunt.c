#include "probe/hunt/hunt.h"

#include "app/console.h"
#include "app/interrupt.h"
#include "app/memory.h"
#include "base/clock.h"
#include "input/case.h"
#include "probe/hunt/hunt_cases.h"
#include "probe/hunt/shrink.h"

#include "probe/hunt/history.h"
#include <math.h>
#include <stdlib.h>

enum {
    MOST_HANGS = 10,          // on ordinary cases; one is enough for the other kinds
    LEAST_HANGING_SIDE = 4,   // the boards shrink to this after hangs, and no further
    MOST_HOPELESS_CELLS = 12, // free ones: even trying every path takes no time there
    MOST_PATIENT_CELLS = 150, // a time-out on a larger board is taken for slowness at once
    FREE_SAME_ENDS = 20,      // beyond these, one case in SAME_ENDS_SHARE may have start = goal
    SAME_ENDS_SHARE = 8,
    MOST_CRASHES = 20,    // each costs a restart
    MOST_IN_VAIN = 2,     // shrinks in a row; the next failure may escape the last one's dead end
    SMALL_ENOUGH = 30,    // cells, below which one shrink will do
    SMALL_WALK = 40,      // likewise, for a walk of two steps
    MOST_EFFORT = 90000,  // of the shrinks of one kind, after which no new one starts
    LARGE_EFFORT = 12000, // of a shrink that stays on large boards
    MOST_PLANE_EXPANSIONS = 8000000, // for a truth, without which the case is passed over
    WALK_WORK = 300000,              // see ShrinkPlan
    WALK_PER_CASE = 60,              // whoever asks for few cases may have a slow solver
    LEAST_SHRINKING_NS = 2000000000, // for a failure found as the time runs out
    GROWTH_CASES = 20000             // a longer hunt goes through all sizes again
};

static const double SHORT_TIMEOUT_SECONDS = 0.5;
// Processor time needs no room for a busy machine.
static const double SHORT_PROCESSOR_SECONDS = 0.1;

typedef struct {
    const HuntPlan *plan;
    HuntLimits limits;
    HuntResult *result;
    Tester tester;
    ExtensionOptions full_timeouts;
    int64_t began_ns;
    int64_t deadline_ns;
    Progress progress;
    History history;
    int32_t shrinks_in_vain[KIND_COUNT];
    int64_t efforts[KIND_COUNT];
    bool spares_demanding; // once it has been too slow for one
    bool has_answered;
    bool is_hurried; // a hang was found, so no later one is worth the full wait
    Path answered;   // the latest path, while it lasts
} Hunt;

void hunt_result_free(HuntResult *result) {
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        finding_free(&result->kinds[kind].findings[FINDING_WRONG]);
        finding_free(&result->kinds[kind].findings[FINDING_HANG]);
    }
    *result = (HuntResult){0};
}

static const SolverEntry *entry_of(const Hunt *hunt) {
    return &hunt->tester.runner.solvers->entries[hunt->tester.solver];
}

static void shorten_timeouts(const Hunt *hunt, bool also_of_start_up) {
    ExtensionOptions *timeouts = hunt->plan->timeouts;
    timeouts->timeout_seconds =
        fmin(hunt->full_timeouts.timeout_seconds, entry_of(hunt)->extension->counts_processor_time
                                                      ? SHORT_PROCESSOR_SECONDS
                                                      : SHORT_TIMEOUT_SECONDS);
    if (also_of_start_up) {
        timeouts->start_up_seconds = timeouts->prepare_seconds = SHORT_TIMEOUT_SECONDS;
        timeouts->strict_timeout = true;
    }
}

static void restore_timeouts(const Hunt *hunt) {
    *hunt->plan->timeouts = hunt->full_timeouts;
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
static void shrink_and_keep(Hunt *hunt, Finding *finding, const QuerySequence *sequence,
                            ShrinkPlan plan) {
    Tester *tester = &hunt->tester;
    for (bool afresh = sequence->count > 1 && !sequence->tasks->is_changing;; afresh = true) {
        const bool slow = afresh || plan.crash;
        const int64_t cells = task_cells(sequence->tasks);
        plan.afresh = afresh;
        plan.effort = (int64_t)RESTART_EFFORT * (plan.hang ? 16 : slow ? 150 : 300);
        plan.large_effort = large_effort(hunt);
        plan.walk_cells = slow ? 0 : walk_work(hunt, cells);
        QuerySequence smaller = sequence_of(sequence->tasks, sequence->count);
        hunt->efforts[plan.kind] += shrink(tester, &smaller, plan);
        restore_timeouts(hunt);
        // A hang has to bear out the full wait, as the printed command will ask for it.
        hunt->plan->timeouts->strict_timeout |= plan.hang;
        const bool is_known =
            plan.hang && finding->repeatable && !sequence_is_smaller(&smaller, &finding->sequence);
        const bool confirmed = !is_known && tester_replay(tester, &smaller, plan.kind, true) &&
                               (tester->answer->cause == CAUSE_HANG) == plan.hang;
        if (confirmed) {
            finding_keep(finding, tester, &smaller, true);
        }
        sequence_free(&smaller);
        if (confirmed || afresh || plan.hang || interrupted()) {
            return;
        }
    }
}

// Started afresh, on the first query that it remembers, if that is not the one that hung.
static bool answers_in_time(Hunt *hunt) {
    Tester *tester = &hunt->tester;
    if (hunt->history.count < 2 || tester_classify(tester, hunt->history.tasks) == KIND_COUNT) {
        return true;
    }
    runner_restart(&tester->runner, tester->solver);
    tester_ask(tester, hunt->history.tasks);
    return tester->answer->cause != CAUSE_HANG;
}

static void shrink_failure(Hunt *hunt, Finding *finding, CaseKind kind) {
    Tester *tester = &hunt->tester;
    const ShrinkPlan plan = {
        .kind = kind,
        .crash = tester->judgement.verdict == VERDICT_ERROR,
        .hang = tester->answer->cause == CAUSE_HANG,
        .deadline_ns = GREATEST(hunt->deadline_ns, clock_ns() + LEAST_SHRINKING_NS),
        .seed = hash_mix(hunt->plan->seed, (uint64_t)hunt->result->kinds[kind].tried)};
    progress_note(&hunt->progress, "Found a failure; shrinking it.");
    finding_keep(finding, tester, &(QuerySequence){history_last(&hunt->history), 1}, false);
    if (plan.hang) {
        shorten_timeouts(hunt, true);
    }
    // Under the short timeouts, a program that is slow to start would seem to hang on anything.
    const bool can_shrink = !plan.hang || answers_in_time(hunt);
    if (!can_shrink) {
        restore_timeouts(hunt);
    }
    QuerySequence sequence = history_reproduce(&hunt->history, tester, kind);
    if (plan.hang && sequence.count == 1) {
        finding->repeatable = true;
    } else if (sequence.count > 0 && (!plan.hang || !can_shrink)) {
        finding_keep(finding, tester, &sequence, true);
    }
    if (sequence.count > 0 && can_shrink) {
        shrink_and_keep(hunt, finding, &sequence, plan);
    }
    sequence_free(&sequence);
    restore_timeouts(hunt);
    runner_restart(&tester->runner, tester->solver);
    history_clear(&hunt->history);
}

static int64_t cells_of(const Finding *finding) {
    return finding->repeatable ? task_cells(sequence_last(&finding->sequence)) : INT64_MAX;
}

static int64_t free_cells_of(const Task *task) {
    const Board *board = task->graph->board;
    int64_t count = task_cells(task);
    for (int64_t cell = 0; board->walls && cell < shape_area(&board->shape); cell++) {
        count -= board->walls[cell];
    }
    return count;
}

// To half the cells of the board that took too long.
static void lower_sizes(Hunt *hunt, const Task *task) {
    HuntLimits *limits = &hunt->limits;
    const int32_t side = GREATEST((int32_t)sqrt((double)task_cells(task) / 2),
                                  LEAST_HANGING_SIDE + !hunt->is_hurried);
    limits->most = (Point){GREATEST(limits->least.x, LEAST(limits->most.x, side)),
                           GREATEST(limits->least.y, LEAST(limits->most.y, side))};
    limits->longest = limits->widest = limits->most;
}

static void note_hang(Hunt *hunt, const Task *task, CaseKind kind) {
    KindResult *result = &hunt->result->kinds[kind];
    Finding *finding = &result->findings[FINDING_HANG];
    const HuntPlan *plan = hunt->plan;
    const bool is_doubtful = plan->patient && free_cells_of(task) > MOST_HOPELESS_CELLS;
    if (!finding_exists(finding)) {
        finding_keep(finding, &hunt->tester, &(QuerySequence){history_last(&hunt->history), 1},
                     false);
        if (is_doubtful ? result->hangs == 0 && task_cells(task) <= MOST_PATIENT_CELLS
                        : !plan->stops_at_failure) {
            shrink_failure(hunt, finding, kind);
        }
    }
    history_clear(&hunt->history);
    if (plan->patient && finding_exists(finding) &&
        free_cells_of(sequence_last(&finding->sequence)) > MOST_HOPELESS_CELLS) {
        finding_free(finding);
    }
    const bool is_fault = finding_exists(finding);
    result->failed += is_fault;
    result->excused += !is_fault;
    result->retired = ++result->hangs >= (is_fault && kind != KIND_ORDINARY ? 1 : MOST_HANGS);
    if (!is_fault || kind == KIND_ORDINARY) {
        lower_sizes(hunt, task);
    }
    hunt->is_hurried |= kind == KIND_ORDINARY && (is_fault || result->hangs > 1);
}

static void note_wrong_answer(Hunt *hunt, const Task *task, CaseKind kind) {
    Tester *tester = &hunt->tester;
    KindResult *result = &hunt->result->kinds[kind];
    Finding *finding = &result->findings[FINDING_WRONG];
    const bool crashed = tester->judgement.verdict == VERDICT_ERROR;
    result->failed++;
    if (hunt->plan->stops_at_failure) {
        return;
    }
    finding->hints =
        (finding->hints & hint_to_try_any_angle) |
        hints_explaining(&tester->runner, tester->solver, task, tester->answer,
                         finding_exists(finding) ? finding->hints | hint_to_try_any_angle
                                                 : ALL_HINTS);
    result->crashes += crashed;
    result->retired = result->crashes == MOST_CRASHES;
    const int64_t cells = cells_of(finding);
    const bool is_long_walk = finding->repeatable && finding->sequence.count > 1 &&
                              sequence_last(&finding->sequence)->is_changing &&
                              (finding->sequence.count > 2 || cells > SMALL_WALK);
    const bool settled =
        finding->repeatable && !(is_long_walk && finding->verdict != VERDICT_ERROR) &&
        (finding->verdict == VERDICT_ERROR || cells <= GREATEST(SMALL_ENOUGH, least_cells(hunt)) ||
         finding->sequence.count > 2);
    const size_t queries = finding->sequence.count;
    int32_t *in_vain = &hunt->shrinks_in_vain[kind];
    const bool large = LEAST(cells, task_cells(task)) > LARGE_BOARD;
    if (!finding_exists(finding) ||
        (!settled && *in_vain < MOST_IN_VAIN &&
         hunt->efforts[kind] < (large ? large_effort(hunt) : MOST_EFFORT))) {
        shrink_failure(hunt, finding, kind);
        *in_vain =
            cells_of(finding) < cells || finding->sequence.count < queries ? 0 : *in_vain + 1;
    } else if (crashed && entry_is_delegated(entry_of(hunt))) {
        history_clear(&hunt->history);
    }
}

static void try_case(Hunt *hunt, HuntCases *cases, CaseKind kind) {
    const Task *task = &cases->task;
    Tester *tester = &hunt->tester;
    KindResult *result = &hunt->result->kinds[kind];
    history_add(&hunt->history, task);
    // A short wait never makes a finding of its own.
    hunt->plan->timeouts->strict_timeout |= hunt->is_hurried;
    if (hunt->is_hurried && kind == KIND_ORDINARY &&
        (finding_exists(&result->findings[FINDING_HANG]) ||
         free_cells_of(task) > MOST_HOPELESS_CELLS)) {
        shorten_timeouts(hunt, false);
    }
    const bool failed = tester_ask(tester, task);
    restore_timeouts(hunt);
    const Verdict verdict = tester->judgement.verdict;
    const bool hung = tester->answer->cause == CAUSE_HANG;
    hunt->has_answered |= verdict != VERDICT_ERROR;
    ++*(verdict == VERDICT_SKIPPED ? &result->skipped : &result->tried);
    // A limit on a demanding case is no fault, nor is one that an algorithm is known to meet.
    const bool excused = verdict == VERDICT_LIMIT
                             ? cases->demanding || entry_of(hunt)->solver.algorithm->meets_limits
                             : cases->demanding && hung;
    if (!failed) {
        hunt->answered = tester->answer->path;
    } else if (excused) {
        result->excused++;
        hunt->spares_demanding |= cases->demanding;
        history_clear(&hunt->history);
    } else {
        (hung ? note_hang : note_wrong_answer)(hunt, task, kind);
    }
    if (hung && kind == KIND_ORDINARY) {
        hunt_cases_leave_board(cases);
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
                 .expected = EXPECTED_UNKNOWN};
    const bool ordinary = shape_contains(&task.graph->board->shape, task.goal.x, task.goal.y) &&
                          tester_classify(tester, &task) == KIND_ORDINARY;
    const bool mute =
        ordinary && tester_ask(tester, &task) && tester->judgement.verdict == VERDICT_ERROR;
    if (mute) {
        *result = (KindResult){.tried = 1, .failed = 1, .retired = true};
        finding_keep(&result->findings[FINDING_WRONG], tester, &(QuerySequence){&task, 1}, true);
    }
    hunt->has_answered = ordinary && !mute;
    if (hunt->has_answered) {
        history_add(&hunt->history, &task);
    }
    graph_release(task.graph);
    return !mute;
}

// KIND_COUNT for a case that is outside the limits, or of a sort that has had its share.
static CaseKind kind_to_try(Hunt *hunt, const HuntCases *cases, int64_t counted) {
    const KindResult *same_ends = &hunt->result->kinds[KIND_SAME_ENDS];
    const bool has_enough =
        point_equal(cases->task.start, cases->task.goal) && !cases->all_pairs &&
        same_ends->tried + same_ends->skipped > FREE_SAME_ENDS + counted / SAME_ENDS_SHARE;
    const bool is_too_large =
        !hunt->limits.plane && task_cells(&cases->task) > GREATEST(area_of(hunt->limits.widest),
                                                                   area_of(hunt->limits.longest));
    return has_enough || is_too_large || (cases->demanding && hunt->spares_demanding)
               ? KIND_COUNT
               : tester_classify(&hunt->tester, &cases->task);
}

static void add_up(HuntResult *result) {
    result->tried = result->skipped = result->failed = 0;
    for (CaseKind kind = 0; kind < KIND_COUNT; kind++) {
        result->tried += result->kinds[kind].tried;
        result->skipped += result->kinds[kind].skipped;
        result->failed += result->kinds[kind].failed;
    }
}

static void try_cases(Hunt *hunt, HuntCases *cases, int64_t most_cases) {
    const HuntPlan *plan = hunt->plan;
    HuntResult *result = hunt->result;
    const int64_t growth = LEAST(most_cases, GROWTH_CASES);
    int64_t seeded_from = 0;
    // Cases outside the limits are not counted, but a hunt must end even if there are no others.
    for (int64_t counted = 0, passed_over = 0; counted < most_cases && passed_over < GROWTH_CASES &&
                                               !interrupted() &&
                                               hunt->tester.own_fault.status == STATUS_OK &&
                                               !(plan->stops_at_failure && result->failed > 0);) {
        const int64_t now_ns = clock_ns();
        if (counted > 0 && now_ns >= hunt->deadline_ns) {
            result->ran_out_of_time = true;
            break;
        }
        const double time_spent = plan->patient ? (double)(now_ns - hunt->began_ns) /
                                                      (double)(hunt->deadline_ns - hunt->began_ns)
                                                : 0;
        if (time_spent > 0.2) {
            hunt_cases_end_pairs(cases);
        }
        const int64_t span = GREATEST(growth - seeded_from, 1);
        const double grown =
            fmax((double)((counted - seeded_from) % span) / (double)span, time_spent);
        const Task *task = hunt_cases_next(cases, grown, hunt->answered);
        hunt->answered = (Path){0};
        if (!task) {
            break;
        }
        const CaseKind kind = kind_to_try(hunt, cases, counted);
        passed_over++;
        if (kind != KIND_COUNT && !result->kinds[kind].retired) {
            try_case(hunt, cases, kind);
            add_up(result);
            passed_over = 0;
        }
        // The share of a retired kind goes to no other.
        counted += kind != KIND_COUNT && (passed_over == 0 || kind == KIND_ORDINARY);
        progress_update(&hunt->progress, counted);
        seeded_from = cases->all_pairs ? counted : seeded_from;
    }
}

bool hunt_solver(const SolverList *solvers, size_t solver, const HuntPlan *plan, HuntResult *result,
                 Error *error) {
    Hunt *hunt = allocate(1, sizeof *hunt);
    hunt->plan = plan;
    hunt->limits = plan->limits;
    hunt->result = result;
    hunt->full_timeouts = *plan->timeouts;
    hunt->tester.solver = solver;
    hunt->tester.limits = &hunt->limits;
    hunt->tester.rivals = plan->rivals;
    hunt->tester.rival_count = plan->rival_count;
    runner_init(&hunt->tester.runner, solvers, &plan->checks);
    Limits *truth_limits = &hunt->tester.runner.judge.limits;
    truth_limits->expansions = LEAST(truth_limits->expansions, MOST_PLANE_EXPANSIONS);
    const int64_t most_cases = plan->cases > 0 ? plan->cases : INT64_MAX;
    hunt->began_ns = clock_ns();
    hunt->deadline_ns =
        plan->seconds > 0 ? hunt->began_ns + (int64_t)(plan->seconds * 1e9) : INT64_MAX;
    const bool one_board = !plan->limits.walls && plan->limits.costs.count < 2 &&
                           point_equal(plan->limits.least, plan->limits.most);
    HuntCases cases =
        hunt_cases_open(&hunt->limits, plan->seed,
                        one_board ? most_cases : LEAST(most_cases, GROWTH_CASES) * 2 / 5);
    hunt->progress = progress_begin(most_cases, plan->quiet || plan->cases == 0);
    const Extension *extension = entry_of(hunt)->extension;
    if (!entry_is_delegated(entry_of(hunt)) || extension->has_answered ||
        answers_at_all(hunt, &cases, &result->kinds[KIND_ORDINARY])) {
        try_cases(hunt, &cases, most_cases);
    }
    add_up(result);
    for (CaseKind kind = 0; hunt->has_answered && kind < KIND_COUNT; kind++) {
        drop_advice_on_flushing(result->kinds[kind].findings[FINDING_HANG].reason.message);
    }
    result->most = hunt->limits.most;
    progress_end(&hunt->progress);
    hunt_cases_close(&cases);
    history_clear(&hunt->history);
    runner_free(&hunt->tester.runner);
    *error = hunt->tester.own_fault;
    free(hunt);
    return error->status == STATUS_OK;
}
