// The part of a case runner that takes boards through their changes.
#include <stdlib.h>
#include <string.h>

#include "app/memory.h"
#include "input/change_list.h"
#include "run/case_runner.h"

static void require_room(bool good) {
    if (!good) {
        out_of_memory();
    }
}

static Board *change_for_judge(OwnBoard *own, Judge *judge, const Task *task, bool keeps_board) {
    if (!task->is_changing) {
        own_board_free(own);
        return NULL;
    }
    require_room((keeps_board || own_board_begin(own, task->graph->board)) &&
                 own_board_change(own, judge, task->changes));
    return own->board;
}

// A new graph is made only once the changes are, so that a chain's first board is prepared once.
static Graph *change_for_solver(SolverState *state, const Task *task, bool keeps_board,
                                Changes changes) {
    Graph *graph = state->changing.graph;
    if (!task->follows) {
        searcher_forget(&state->searcher);
        state->is_in_chain = false;
    }
    if (!task->is_changing) {
        graph_release(graph);
        state->changing.graph = NULL;
        return task->graph;
    }
    Board *board = keeps_board ? board_retain(graph->board)
                               : require_memory(board_copy_to_change(task->graph->board));
    require_room(board_change(board, changes));
    if (!keeps_board || strcmp(graph->rule.name.text, task->graph->rule.name.text) != 0) {
        graph_release(graph);
        state->changing.graph = require_memory(graph_create(board, &task->graph->rule));
    }
    board_release(board);
    return state->changing.graph;
}

Task runner_enter(CaseRunner *runner, size_t solver, const Task *task, bool keeps_board) {
    SolverState *state = &runner->states[solver];
    Task entered = *task;
    if (task->is_changing || state->changing.graph) {
        entered.judged =
            change_for_judge(&state->changing.judged, &runner->judge, task, keeps_board);
    }
    entered.graph = change_for_solver(state, task, keeps_board, task->changes);
    return entered;
}

Task runner_enter_for_truth(CaseRunner *runner, const Task *task, bool keeps_board) {
    Task entered = *task;
    if (task->is_changing || runner->judged.board) {
        entered.judged = change_for_judge(&runner->judged, &runner->judge, task, keeps_board);
    }
    return entered;
}

Task runner_become(CaseRunner *runner, size_t solver, const Task *task) {
    SolverState *state = &runner->states[solver];
    const Board *now = state->changing.graph ? state->changing.graph->board : NULL;
    const Board *wanted = task->graph->board;
    const bool keeps_board = task->is_changing && task->follows && now &&
                             now->shape.width == wanted->shape.width &&
                             now->shape.height == wanted->shape.height;
    ChangeList changes = {0};
    if (keeps_board) {
        change_list_add_difference(&changes, now, wanted);
    }
    Task entered = *task;
    entered.judged = task->graph->board;
    entered.graph = change_for_solver(state, task, keeps_board, changes_in(&changes));
    free(changes.items);
    return entered;
}
