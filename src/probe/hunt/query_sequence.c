#include "probe/hunt/query_sequence.h"

#include "app/grid_text.h"
#include "app/interrupt.h"
#include "app/memory.h"

#include <stdlib.h>

QuerySequence sequence_of(const Task *tasks, size_t count) {
    const QuerySequence sequence = {allocate(count, sizeof(Task)), count};
    for (size_t i = 0; i < count; i++) {
        sequence.tasks[i] = tasks[i];
        graph_retain(tasks[i].graph);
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
    if (!limits->blocked_ends &&
        !board_ends_are_free(task->graph->board, task->start, task->goal)) {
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

bool tester_ask(Tester *tester, const Task *task) {
    tester->answer =
        runner_try(&tester->runner, tester->solver, task, &tester->truth, &tester->judgement);
    if (tester->judgement.blame == BLAME_PATHRACE) {
        note_own_fault(tester, task, &tester->judgement.reason);
    }
    // An interrupt cuts every wait short.
    return tester->judgement.blame == BLAME_SOLVER &&
           !(interrupted() && tester->answer->cause == CAUSE_HANG);
}

bool tester_replay(Tester *tester, const QuerySequence *sequence, CaseKind kind, bool afresh) {
    if (tester_classify(tester, &sequence->tasks[sequence->count - 1]) != kind) {
        return false;
    }
    if (afresh) {
        runner_restart(&tester->runner, tester->solver);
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
