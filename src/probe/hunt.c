#include "probe/hunt.h"

#include "base/clock.h"
#include "input/case.h"
#include "probe/quarry.h"
#include "probe/shrink.h"
#include "run/exhibit.h"
#include "support/console.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    HISTORY = 2048,       // queries remembered for a fault that needs earlier ones
    MOST_CRASHES = 20,    // each costs a restart
    MOST_IN_VAIN = 2,     // shrinks in a row; the next failure may escape the last one's dead end
    SMALL_ENOUGH = 30,    // cells, below which one shrink will do
    WANDER_WORK = 300000, // see ShrinkPlan
    WANDER_PER_CASE = 60, // whoever asks for few cases may have a slow solver
    LEAST_SHRINKING_NS = 2000000000, // for a failure found as the time runs out
    GROWTH_CASES = 20000             // a longer hunt goes through all sizes again
};

static const double SHORT_PATIENCE_SECONDS = 0.5;

typedef struct {
    const HuntPlan *plan;
    Examiner examiner;
    ExtensionOptions full_patience;
    int64_t deadline_ns;
    Progress progress;
    Task history[2 * HISTORY]; // since the program last started
    size_t remembered;
    int32_t shrinks_in_vain[KIND_COUNT];
} Hunter;

void catch_free(Catch *caught) {
    trial_free(&caught->trial);
    free((Point *)caught->path.points);
    free((Point *)caught->optimal_path.points);
}

static void forget(Hunter *hunter, size_t count) {
    for (size_t i = 0; i < count; i++) {
        graph_release(hunter->history[i].graph);
    }
    hunter->remembered -= count;
    memmove(hunter->history, hunter->history + count, hunter->remembered * sizeof(Task));
}

static void remember(Hunter *hunter, const Task *task) {
    if (hunter->remembered == COUNT_OF(hunter->history)) {
        forget(hunter, HISTORY);
    }
    hunter->history[hunter->remembered++] = *task;
    graph_retain(task->graph);
}

// Keeps the failure that the examiner has just seen, if it is the best so far.
static void keep(Examiner *examiner, Catch *caught, const Trial *trial, bool repeatable) {
    if (caught->trial.count > 0 &&
        (repeatable != caught->repeatable ? !repeatable
                                          : !trial_is_smaller(trial, &caught->trial))) {
        return;
    }
    catch_free(caught);
    caught->trial = trial_of(trial->tasks, trial->count);
    caught->repeatable = repeatable;
    caught->verdict = examiner->ruling.judgement.verdict;
    caught->reason = examiner->ruling.reason;
    caught->truth = examiner->finding.truth;
    caught->path = path_copy(examiner->ruling.answer->path);
    caught->optimal_path = path_copy(
        referee_optimal_path(&examiner->referee, &trial->tasks[trial->count - 1], &caught->truth));
}

// The shortest stretch of recent queries, doubling, that fails a fresh program. Empty if none does.
static Trial reproduce(Hunter *hunter, Kind kind) {
    for (size_t count = 1;; count = LEAST(2 * count, hunter->remembered)) {
        Trial trial = trial_of(hunter->history + hunter->remembered - count, count);
        if (examiner_replay(&hunter->examiner, &trial, kind, true)) {
            return trial;
        }
        trial_free(&trial);
        if (count == hunter->remembered) {
            return trial;
        }
    }
}

static int64_t least_cells(const Hunter *hunter) {
    return (int64_t)hunter->plan->confines.least.x * hunter->plan->confines.least.y;
}

static int64_t wander_work(const Hunter *hunter, int64_t cells) {
    const int64_t cases = hunter->plan->cases;
    const int64_t work =
        cases > 0 && cases < WANDER_WORK / WANDER_PER_CASE ? cases * WANDER_PER_CASE : WANDER_WORK;
    return cells <= least_cells(hunter) ? 0 : cells <= SMALL_ENOUGH ? work / 10 : work;
}

// Shrinking with the program left running is many times faster, but its state may mislead; so the
// result must fail a fresh one, or the work is done again the slow way.
static void shrink_and_keep(Hunter *hunter, Catch *caught, const Trial *trial, ShrinkPlan plan,
                            bool hung) {
    Examiner *examiner = &hunter->examiner;
    for (bool afresh = trial->count > 1;; afresh = true) {
        const bool slow = afresh || plan.crash;
        const int64_t cells = shape_area(&trial->tasks[0].graph->board->shape);
        plan.afresh = afresh;
        plan.effort = (int64_t)RESTART_EFFORT * (hung ? 16 : slow ? 150 : 300);
        plan.wander = slow ? 0 : wander_work(hunter, cells);
        Trial smaller = trial_of(trial->tasks, trial->count);
        shrink(examiner, &smaller, plan);
        *hunter->plan->patience = hunter->full_patience;
        const bool same_hang = hung && !trial_is_smaller(&smaller, &caught->trial);
        const bool confirmed = !same_hang && examiner_replay(examiner, &smaller, plan.kind, true);
        if (confirmed) {
            keep(examiner, caught, &smaller, true);
        }
        trial_free(&smaller);
        if (confirmed || afresh || hung) {
            return;
        }
    }
}

static void pursue(Hunter *hunter, Catch *caught, Kind kind) {
    Examiner *examiner = &hunter->examiner;
    const bool hung = examiner->ruling.answer->timed_out;
    const ShrinkPlan plan = {.kind = kind,
                             .crash = examiner->ruling.judgement.verdict == VERDICT_ERROR,
                             .deadline_ns =
                                 GREATEST(hunter->deadline_ns, clock_ns() + LEAST_SHRINKING_NS),
                             .seed = hash_mix(hunter->plan->seed, (uint64_t)caught->tried)};
    progress_note(&hunter->progress, "Found a failure; shrinking it.");
    keep(examiner, caught, &(Trial){&hunter->history[hunter->remembered - 1], 1}, false);
    if (hung) {
        hunter->plan->patience->timeout_seconds =
            fmin(hunter->full_patience.timeout_seconds, SHORT_PATIENCE_SECONDS);
        hunter->plan->patience->start_up_seconds = SHORT_PATIENCE_SECONDS;
    }
    Trial trial = reproduce(hunter, kind);
    if (trial.count > 0) {
        if (hung && trial.count == 1) {
            caught->repeatable = true;
        } else {
            keep(examiner, caught, &trial, true);
        }
        shrink_and_keep(hunter, caught, &trial, plan, hung);
    }
    trial_free(&trial);
    *hunter->plan->patience = hunter->full_patience;
    referee_restart(&examiner->referee, examiner->entrant);
    forget(hunter, hunter->remembered);
}

static int64_t cells_of(const Catch *caught) {
    const Trial *trial = &caught->trial;
    return caught->repeatable ? shape_area(&trial->tasks[trial->count - 1].graph->board->shape)
                              : INT64_MAX;
}

static void try_case(Hunter *hunter, const Task *task, Kind kind, Catch *caught) {
    Examiner *examiner = &hunter->examiner;
    remember(hunter, task);
    const bool failed = examiner_ask(examiner, task);
    const Verdict verdict = examiner->ruling.judgement.verdict;
    caught->tried += verdict != VERDICT_SKIPPED;
    if (!failed) {
        return;
    }
    const bool foreign =
        examiner->referee.lineup->entrants[examiner->entrant].solver.algorithm->foreign;
    caught->failed++;
    caught->crashes += verdict == VERDICT_ERROR;
    caught->retired = examiner->ruling.answer->timed_out || caught->crashes == MOST_CRASHES;
    const int64_t cells = cells_of(caught);
    const bool settled =
        caught->repeatable &&
        (caught->verdict == VERDICT_ERROR || cells <= GREATEST(SMALL_ENOUGH, least_cells(hunter)) ||
         caught->trial.count > 1);
    int32_t *in_vain = &hunter->shrinks_in_vain[kind];
    if (!settled && *in_vain < MOST_IN_VAIN) {
        pursue(hunter, caught, kind);
        *in_vain = cells_of(caught) < cells ? 0 : *in_vain + 1;
    } else if (verdict == VERDICT_ERROR && foreign) {
        forget(hunter, hunter->remembered);
    }
}

// A program that cannot start, or never flushes, gets one message and not one for each kind.
static bool speaks_at_all(Hunter *hunter, Catch *caught) {
    Examiner *examiner = &hunter->examiner;
    const Confines *confines = &hunter->plan->confines;
    const Point size = {GREATEST(confines->least.x, LEAST(confines->most.x, 3)),
                        GREATEST(confines->least.y, LEAST(confines->most.y, 3))};
    Task task = {graph_of_walls(&confines->rule, size.x, size.y, NULL),
                 {0, 0},
                 confines->rule.moves[0],
                 EXPECTED_UNKNOWN};
    const bool ordinary = shape_contains(&task.graph->board->shape, task.goal.x, task.goal.y) &&
                          examiner_classify(examiner, &task) == KIND_ORDINARY;
    const bool mute = ordinary && examiner_ask(examiner, &task) &&
                      examiner->ruling.judgement.verdict == VERDICT_ERROR;
    if (mute) {
        *caught = (Catch){.tried = 1, .failed = 1, .retired = true};
        keep(examiner, caught, &(Trial){&task, 1}, true);
    }
    referee_restart(&examiner->referee, examiner->entrant);
    graph_release(task.graph);
    return !mute;
}

void hunt(const Lineup *lineup, size_t entrant, const HuntPlan *plan, Catch catches[KIND_COUNT]) {
    Hunter *hunter = allocate(1, sizeof *hunter);
    hunter->plan = plan;
    hunter->full_patience = *plan->patience;
    hunter->examiner.entrant = entrant;
    hunter->examiner.confines = &plan->confines;
    referee_init(&hunter->examiner.referee, lineup, &plan->terms);
    const int64_t cases = plan->cases > 0 ? plan->cases : INT64_MAX;
    const int64_t growth = LEAST(cases, GROWTH_CASES);
    hunter->deadline_ns =
        plan->seconds > 0 ? clock_ns() + (int64_t)(plan->seconds * 1e9) : INT64_MAX;
    const bool one_board =
        !plan->confines.walls && point_equal(plan->confines.least, plan->confines.most);
    Quarry quarry = quarry_open(&plan->confines, plan->seed, one_board ? cases : growth * 2 / 5);
    hunter->progress = progress_begin(cases, plan->quiet || plan->cases == 0);
    const bool speaks = !lineup->entrants[entrant].solver.algorithm->foreign ||
                        speaks_at_all(hunter, &catches[KIND_ORDINARY]);
    int64_t seeded_from = 0;
    // Cases outside the confines are not counted, but a hunt must end even if there are no others.
    for (int64_t counted = 0, passed_over = 0;
         speaks && counted < cases && passed_over < GROWTH_CASES &&
         (counted == 0 || clock_ns() < hunter->deadline_ns);) {
        const int64_t span = GREATEST(growth - seeded_from, 1);
        const Task *task =
            quarry_next(&quarry, (double)((counted - seeded_from) % span) / (double)span);
        if (!task) {
            break;
        }
        const Kind kind = examiner_classify(&hunter->examiner, task);
        passed_over++;
        if (kind != KIND_COUNT && !catches[kind].retired) {
            try_case(hunter, task, kind, &catches[kind]);
            passed_over = 0;
            progress_update(&hunter->progress, ++counted);
        }
        seeded_from = quarry.all_pairs ? counted : seeded_from;
    }
    progress_end(&hunter->progress);
    quarry_close(&quarry);
    forget(hunter, hunter->remembered);
    referee_free(&hunter->examiner.referee);
    free(hunter);
}
