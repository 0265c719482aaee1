#include "probe/solution.h"

#include "app/memory.h"
#include "app/text.h"

#include <stdlib.h>

// It bounds the wait for a check on a huge board; the solvers keep the full limit.
enum { MOST_EXPANSIONS_TO_CHECK = 4000000 };

static char *explain(const Solution *solution, const Answer *answer, const Judgement *judgement) {
    const Task *task = &solution->task;
    if (*judgement->reason.message) {
        return copy_string(judgement->reason.message);
    }
    if (!answer->message && !board_ends_are_free(task->graph->board, task->start, task->goal)) {
        return copy_string("the start or the goal is a wall");
    }
    return judgement->verdict == VERDICT_SUBOPTIMAL
               ? format_string("the least is %.12g", solution->truth.value)
               : copy_string(answer->message ? answer->message : "");
}

static SolvedAnswer solve_with(Solution *solution, CaseRunner *runner, size_t solver, Blame blame,
                               const Error *fault) {
    const Task *task = &solution->task;
    Judgement judgement;
    Answer answer = *runner_try(runner, solver, task, &solution->truth, &judgement);
    const Path path = path_copy(answer.path);
    Error cause;
    const Answer *surplus = runner_check_quiet(runner, solver, true, &cause);
    if (surplus) {
        answer = *surplus;
        runner_judge(runner, solver, task, &solution->truth, &answer, &judgement);
    }
    SolvedAnswer solved = {
        row_of(runner->solvers->entries[solver].solver.name, &answer, &judgement), path, false,
        NULL, 0};
    if (judgement.blame == BLAME_SOLVER) {
        answer.path = path;
        solved.hints = hints_explaining(runner, solver, task, &answer, ALL_HINTS);
    }
    solved.row.failed = judgement.blame != BLAME_NOBODY;
    solved.unchecked = judgement.verdict == VERDICT_SKIPPED && answer.outcome != OUTCOME_SKIPPED;
    if (!solved.unchecked || solved.row.failed) {
        solved.reason = explain(solution, &answer, &judgement);
        return solved;
    }
    solved.row.failed = solution->needs_truth || blame == BLAME_PATHRACE;
    solved.row.verdict = answer.outcome == OUTCOME_NO_PATH ? VERDICT_NO_PATH : VERDICT_SKIPPED;
    solved.reason = copy_string(
        solved.row.failed ? fault->message : "too large to check against a ground-truth search");
    return solved;
}

// Where a search would give nothing that could be printed, the formula answers alone.
static bool solve_by_formula(Solution *solution) {
    const Truth *truth = &solution->truth;
    if (solution->chosen || truth->source != TRUTH_FORMULA ||
        (truth->reachable && truth->least.steps <= solution->most_steps)) {
        return false;
    }
    Row row = row_without_answer("formula", truth->reachable ? VERDICT_OPTIMAL : VERDICT_NO_PATH);
    row.cost = truth->ticks;
    row.steps = truth->reachable ? truth->least.steps : ABSENT;
    APPEND(solution->answers, solution->count,
           (SolvedAnswer){.row = row, .reason = copy_string("")});
    return true;
}

void solution_find(Solution *solution, CaseRunner *runner) {
    Limits *limits = &runner->judge.limits;
    if (!solution->needs_truth) {
        limits->expansions = LEAST(limits->expansions, MOST_EXPANSIONS_TO_CHECK);
    }
    Error fault;
    const Blame blame = runner_find_truth(runner, &solution->task, &solution->truth, &fault);
    const size_t searches = solve_by_formula(solution) ? 0 : runner->solvers->count;
    solution->passed = true;
    for (size_t i = 0; i < searches; i++) {
        const SolvedAnswer solved = solve_with(solution, runner, i, blame, &fault);
        APPEND(solution->answers, solution->count, solved);
        solution->passed &= !solved.row.failed;
    }
}

void solution_free(Solution *solution) {
    for (size_t i = 0; i < solution->count; i++) {
        path_free(solution->answers[i].path);
        free(solution->answers[i].reason);
    }
    free(solution->answers);
    graph_release(solution->task.graph);
}
