#include "probe/hunt/query_sequence.h"

#include "app/grid_text.h"
#include "app/interrupt.h"
#include "app/memory.h"
#include "input/case.h"

#include <stdlib.h>

QuerySequence sequence_of(const Task *tasks, size_t count) {
    const QuerySequence sequence = {allocate(count, sizeof(Task)), count};
    for (size_t i = 0; i < count; i++) {
        sequence.tasks[i] = tasks[i];
        graph_retain(tasks[i].graph);
        sequence.tasks[i].follows &= i > 0;
    }
    return sequence;
}

void sequence_free(QuerySequence *sequence) {
    for (size_t i = 0; i < sequence->count; i++) {
        graph_release(sequence->tasks[i].graph);
    }
    free(sequence->tasks);
    *sequence = (QuerySequence){0};
}

int64_t task_cells(const Task *task) {
    const int64_t side = 1 + GREATEST(llabs((int64_t)task->start.x - task->goal.x),
                                      llabs((int64_t)task->start.y - task->goal.y));
    return shape_is_plane(&task->graph->board->shape) ? side * side
                                                      : shape_area(&task->graph->board->shape);
}

static void note_own_fault(Tester *tester, const Task *task, const Error *fault) {
    if (tester->own_fault.status != STATUS_OK) {
        return;
    }
    const Board *board = task->graph->board;
    Text grid = {0};
    if (board->walls) {
        const CostLetters letters = cost_letters_of(board);
        put_cost_legend(&grid, &letters);
        text_put(&grid, board->costs ? " " : "");
        put_cells(&grid, board, &letters, "/");
    }
    error_set(&tester->own_fault, STATUS_CHECK_FAILED,
              "%s (%s on %dx%d from (%d,%d) to (%d,%d)) %s", fault->message,
              task->graph->rule.name.text, board->shape.width, board->shape.height, task->start.x,
              task->start.y, task->goal.x, task->goal.y, text_string(&grid));
    text_free(&grid);
}

CaseKind tester_classify(Tester *tester, const Task *task) {
    const HuntLimits *limits = tester->limits;
    const Board *board = task->graph->board;
    const Point last = {board->shape.width - 1, board->shape.height - 1};
    if ((!limits->blocked_ends && !board_ends_are_free(board, task->start, task->goal)) ||
        (limits->square && last.x != last.y) ||
        (limits->corners &&
         !(point_equal(task->start, (Point){0, 0}) && point_equal(task->goal, last)))) {
        return KIND_COUNT;
    }
    Error fault;
    const Blame blame = runner_find_truth(&tester->runner, task, &tester->truth, &fault);
    if (blame == BLAME_PATHRACE) {
        note_own_fault(tester, task, &fault);
    }
    return blame != BLAME_NOBODY || (limits->reachable_only && !tester->truth.reachable)
               ? KIND_COUNT
               : kind_of_case(task, &tester->truth);
}

static bool fails_under(Rival *rival, const Tester *tester, const Task *task) {
    const Solver *solver = &tester->runner.solvers->entries[tester->solver].solver;
    Query query = query_of(task);
    query.rule = &rival->rule.name;
    rival->judge.limits = tester->runner.judge.limits;
    Truth truth;
    Judgement judgement;
    if (judge_find_truth(&rival->judge, &query, &truth, NULL, &(Error){0}) != BLAME_NOBODY) {
        return false;
    }
    judge_answer(&rival->judge, &query, &truth, tester->answer,
                 tester->runner.checks.strict
                     ? PROMISE_OPTIMAL
                     : promise_for_answer(solver,
                                          solver_promise(solver, &rival->rule, &query.board->shape),
                                          tester->answer),
                 &judgement);
    return judgement.blame == BLAME_SOLVER;
}

bool tester_ask(Tester *tester, const Task *task) {
    const Judgement *judgement = &tester->judgement;
    const Task asked = runner_become(&tester->runner, tester->solver, task);
    tester->answer =
        runner_try(&tester->runner, tester->solver, &asked, &tester->truth, &tester->judgement);
    if (judgement->blame == BLAME_PATHRACE) {
        note_own_fault(tester, task, &judgement->reason);
    }
    const bool hung = tester->answer->cause == CAUSE_HANG;
    for (size_t i = 0; !hung && i < tester->rival_count; i++) {
        Rival *rival = &tester->rivals[i];
        rival->failed = rival->failed || fails_under(rival, tester, task);
    }
    const bool only_long =
        judgement->verdict == VERDICT_SUBOPTIMAL && tester->answer->outcome == OUTCOME_PATH;
    // An interrupt cuts every wait short.
    return judgement->blame == BLAME_SOLVER && !(only_long && tester->accepts_long_paths) &&
           !(interrupted() && hung);
}

// A solver that repairs its search starts again on a board of another size, and that is far quicker
// than a new process. Nobody looks at its answer.
static void interrupt_walk(Tester *tester, const Task *task) {
    const HuntLimits *limits = tester->limits;
    const Shape *shape = &task->graph->board->shape;
    Point size = {GREATEST(limits->least.x, 2), GREATEST(limits->least.y, 2)};
    const int32_t more = size.x == shape->width && size.y == shape->height;
    size = (Point){size.x + more, size.y + more};
    if (size.x > limits->most.x || size.y > limits->most.y) {
        runner_restart(&tester->runner, tester->solver);
        return;
    }
    const Task other = {draft_finish(draft_create(limits, size), limits),
                        {0, 0},
                        {size.x - 1, size.y - 1},
                        .expected = EXPECTED_UNKNOWN};
    const Task asked = runner_become(&tester->runner, tester->solver, &other);
    runner_solve(&tester->runner, tester->solver, &asked);
    graph_release(other.graph);
}

bool tester_replay(Tester *tester, const QuerySequence *sequence, CaseKind kind, bool afresh) {
    if (tester_classify(tester, &sequence->tasks[sequence->count - 1]) != kind) {
        return false;
    }
    if (afresh) {
        runner_restart(&tester->runner, tester->solver);
    } else if (sequence->tasks->is_changing) {
        interrupt_walk(tester, sequence->tasks);
    }
    bool failed = false;
    for (size_t i = 0; i < sequence->count; i++) {
        if (sequence->count > 1 && tester_classify(tester, &sequence->tasks[i]) == KIND_COUNT) {
            return false;
        }
        failed = tester_ask(tester, &sequence->tasks[i]);
    }
    return failed;
}
