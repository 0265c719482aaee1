#include "run/repeat_plan.h"

#include "app/memory.h"
#include "base/clock.h"

#include <stdlib.h>

static const int64_t PATIENCE_NS = 3000000000;

static bool fails_after(CaseRunner *runner, size_t solver, const RecentCases *recent,
                        size_t earlier, const BlockCase *each, int32_t passes) {
    Judgement judgement = {.blame = BLAME_NOBODY};
    Task task = {0};
    for (int32_t pass = 0; pass < passes && judgement.blame != BLAME_SOLVER; pass++) {
        for (size_t back = earlier; back > 0; back--) {
            task = recent_case_task(recent_case(recent, back), task.graph);
            runner_solve(runner, solver, &task);
        }
        runner_try(runner, solver, &each->task, &each->truth, &judgement);
    }
    const bool fails =
        judgement.blame == BLAME_SOLVER || runner_check_quiet(runner, solver, true, &(Error){0});
    runner_restart(runner, solver);
    graph_release(task.graph);
    return fails;
}

RepeatPlan plan_repeat(const Run *run, const RecentCases *recent, const BlockCase *each,
                       const Row *row, const RowNote *note) {
    // To try it would take another time-out.
    if (note->hung && !each->task.follows) {
        return (RepeatPlan){0, recent->count == 0
                                   ? NULL
                                   : "The command asks this case alone, and may pass if the "
                                     "time-out needs the cases before it."};
    }
    // Nor is a solver worth trying that has passed nothing so far.
    if (note->hung || !recent->has_passed) {
        return (RepeatPlan){recent->count, NULL};
    }
    if (row->prepared.time_ns > PATIENCE_NS) {
        return (RepeatPlan){0, "The command was not tried, as the solver prepares for long. It may "
                               "pass if the fault needs the cases before it."};
    }
    CaseRunner *runner = allocate(1, sizeof *runner);
    runner_init(runner, run->solvers, &run->checks);
    const int64_t end_ns = clock_ns() + PATIENCE_NS;
    RepeatPlan plan = {0};
    while (!plan.caveat && !fails_after(runner, note->solver, recent, plan.earlier, each,
                                        note->late ? run->repeat : 1)) {
        plan = plan.earlier < recent->count && clock_ns() < end_ns
                   ? (RepeatPlan){LEAST(GREATEST(2 * plan.earlier, 1), recent->count), NULL}
                   : (RepeatPlan){0, "The command may pass: when asked again, alone and after the "
                                     "cases before it, the solver was right. Its fault comes and "
                                     "goes, or needs more of the run."};
    }
    runner_free(runner);
    free(runner);
    return plan;
}
