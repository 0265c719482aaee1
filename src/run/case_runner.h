// Puts cases to the judge and to the solvers, on one thread.
#ifndef PATHRACE_RUN_CASE_RUNNER_H
#define PATHRACE_RUN_CASE_RUNNER_H

#include "app/notation.h"
#include "app/path_store.h"
#include "extend/give_up.h"
#include "judge/judge.h"
#include "judge/own_board.h"
#include "run/solver_list.h"

typedef struct {
    Limits limits;
    bool strict;
    bool trust_expected;
    Notation notation; // of the cells in messages, pictures and traces
} CheckOptions;

// A case that is ready to solve. The judge gets only its Query, which has none of the graph's
// tables.
typedef struct {
    Graph *graph;
    Point start;
    Point goal;
    double expected;  // as in a Case
    bool follows;     // the solver's last case, so it may keep what it learnt there
    bool is_changing; // its board may change, or has: see runner_enter
    Board *judged;    // the judge's own copy of such a board; else NULL
    Changes changes;  // the latest that it has had
} Task;

static inline Query query_of(const Task *task) {
    return (Query){task->judged ? task->judged : task->graph->board, &task->graph->rule.name,
                   task->start, task->goal};
}

// One solver's copy of a board that changes, and the judge's. Start with zeroes.
typedef struct {
    Graph *graph;
    OwnBoard judged;
} ChangingBoard;

// One solver's state: a searcher here, or a session with another process.
typedef struct {
    Searcher searcher;
    void *session;
    ChangingBoard changing;
    bool is_in_chain; // its session has had a case of the latest chain
    double promise;   // under these two
    char promised_rule[RULE_NAME_SIZE];
    uint32_t promised_traits;
} SolverState;

// It must stay where it is until runner_free.
typedef struct {
    const SolverList *solvers;
    CheckOptions checks;
    Judge judge;
    Workspace workspace;
    SolverState *states; // one per solver
    OwnBoard judged;     // for finding the truths on a board that changes
    const Observer *observer;
    Answer answer; // the latest that no searcher holds
} CaseRunner;

void runner_init(CaseRunner *runner, const SolverList *solvers, const CheckOptions *checks);
void runner_free(CaseRunner *runner);
// Reports what later searches open and expand to the observer; NULL ends that.
void runner_watch(CaseRunner *runner, const Observer *observer);

// Each solver, and the search for the truth, goes through a chain's changes on a board of its own.
// These two take the chain's next task, with the board as written, and make its changes: to a new
// copy, or with `keeps_board` to the last. They give the task as it then stands, until the next
// call. Any other task comes back as it is.
Task runner_enter(CaseRunner *runner, size_t solver, const Task *task, bool keeps_board);
Task runner_enter_for_truth(CaseRunner *runner, const Task *task, bool keeps_board);
// The same for a task whose graph has the board as it is to stand, and so serves the judge too.
Task runner_become(CaseRunner *runner, size_t solver, const Task *task);

// With blame, `fault` says why the truth is unknown or not as expected.
Blame runner_find_truth(CaseRunner *runner, const Task *task, Truth *truth, Error *fault);
// One optimal path, for drawing; empty if there is none or it would take long to find.
Path runner_optimal_path(CaseRunner *runner, const Task *task, const Truth *truth);
CaseKind kind_of_case(const Task *task, const Truth *truth);

// An answer lasts until the runner's next search.
const Answer *runner_solve(CaseRunner *runner, size_t solver, const Task *task);
void runner_judge(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                  const Answer *answer, Judgement *judgement);
// Both of those.
const Answer *runner_try(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                         Judgement *judgement);
// The error that takes the place of the solver's last answer if it has answered again; else NULL.
// With `last`, its process is ended to find that out.
const Answer *runner_check_quiet(CaseRunner *runner, size_t solver, bool last, Error *cause);
// The solver's process starts afresh with the next case.
void runner_restart(CaseRunner *runner, size_t solver);

// Whether the solver is not given the cases that start or end on a wall.
bool entry_needs_free_ends(const SolverEntry *entry);
// Whether a default solver should be spared a case on a board too large to search.
bool runner_is_hopeless(CaseRunner *runner, size_t solver, const Task *task);

#endif
