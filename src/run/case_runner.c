#include "run/case_runner.h"

#include "app/console.h"
#include "app/memory.h"
#include "judge/formula.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_EXPANSIONS_FOR_A_DRAWING = 100000,
    // Even a perfect heuristic needs memory for every step, and for its neighbours.
    MOST_HOPEFUL_STEPS = 2000000
};

void runner_init(CaseRunner *runner, const SolverList *solvers, const CheckOptions *checks) {
    *runner = (CaseRunner){.solvers = solvers,
                           .checks = *checks,
                           .judge = {.limits = checks->limits, .origin = checks->notation.origin},
                           .workspace = {.progress = progress_of_table},
                           .states = allocate(solvers->count, sizeof(SolverState))};
    for (size_t i = 0; i < solvers->count; i++) {
        Searcher *searcher = &runner->states[i].searcher;
        searcher_init(searcher, &runner->workspace, &solvers->entries[i].solver, checks->limits);
        searcher->search.estimator.origin = checks->notation.origin;
    }
}

void runner_restart(CaseRunner *runner, size_t solver) {
    SolverState *state = &runner->states[solver];
    if (state->session) {
        runner->solvers->entries[solver].extension->delegate->close(state->session);
        state->session = NULL;
    }
}

void runner_free(CaseRunner *runner) {
    for (size_t i = 0; i < runner->solvers->count; i++) {
        runner_restart(runner, i);
        searcher_free(&runner->states[i].searcher);
        graph_release(runner->states[i].changing.graph);
        own_board_free(&runner->states[i].changing.judged);
    }
    own_board_free(&runner->judged);
    free(runner->states);
    workspace_free(&runner->workspace);
    judge_free(&runner->judge);
}

void runner_watch(CaseRunner *runner, const Observer *observer) {
    runner->observer = observer;
    for (size_t i = 0; i < runner->solvers->count; i++) {
        searcher_watch(&runner->states[i].searcher, observer);
    }
}

Blame runner_find_truth(CaseRunner *runner, const Task *task, Truth *truth, Error *fault) {
    if (runner->checks.trust_expected) {
        *truth = truth_of_expected(task->expected);
        return BLAME_NOBODY;
    }
    const Query query = query_of(task);
    const Blame blame = judge_find_truth(&runner->judge, &query, truth, NULL, fault);
    return blame != BLAME_NOBODY ||
                   judge_check_expected(&runner->judge, &query, truth, task->expected, fault)
               ? blame
               : BLAME_CASE;
}

Path runner_optimal_path(CaseRunner *runner, const Task *task, const Truth *truth) {
    const Query query = query_of(task);
    Path path = {0};
    if (truth->reachable && (task->graph->dense || rule_is_any_angle(&task->graph->rule))) {
        judge_find_truth(&runner->judge, &query, &(Truth){0}, &path, &(Error){0});
    } else if (truth->reachable) {
        const Solver astar = solver_plain(&algorithm_astar);
        Searcher searcher;
        searcher_init(&searcher, &runner->workspace, &astar,
                      (Limits){.expansions = MOST_EXPANSIONS_FOR_A_DRAWING,
                               .memory = runner->checks.limits.memory});
        path = searcher_solve(&searcher, task->graph, task->start, task->goal)->path;
        searcher_free(&searcher);
    }
    return path;
}

CaseKind kind_of_case(const Task *task, const Truth *truth) {
    if (truth->source != TRUTH_UNKNOWN && !truth->reachable) {
        return KIND_UNREACHABLE;
    }
    return point_equal(task->start, task->goal) ? KIND_SAME_ENDS : KIND_ORDINARY;
}

bool entry_needs_free_ends(const SolverEntry *entry) {
    const Extension *extension = entry->extension;
    return extension && extension->spared_blocked_ends && !extension->options->blocked_ends;
}

const Answer *runner_solve(CaseRunner *runner, size_t solver, const Task *task) {
    const SolverEntry *entry = &runner->solvers->entries[solver];
    SolverState *state = &runner->states[solver];
    if (!entry_is_delegated(entry)) {
        return (task->follows ? searcher_solve_next : searcher_solve)(&state->searcher, task->graph,
                                                                      task->start, task->goal);
    }
    graph_catch_up(task->graph);
    if (entry_needs_free_ends(entry) &&
        !board_ends_are_free(task->graph->board, task->start, task->goal)) {
        runner->answer = (Answer){.outcome = OUTCOME_SKIPPED,
                                  .message = "the case starts or ends on a wall (--blocked-ends)",
                                  .metrics = NO_METRICS};
        return &runner->answer;
    }
    const Delegate *delegate = entry->extension->delegate;
    const Request request = {.solver = &entry->solver,
                             .graph = task->graph,
                             .start = task->start,
                             .goal = task->goal,
                             .follows = task->follows && state->is_in_chain,
                             .limits = runner->checks.limits,
                             .origin = runner->checks.notation.origin,
                             .observer = runner->observer,
                             .listener = runner->workspace.listener};
    state->session = state->session ? state->session : delegate->open(entry->extension);
    state->is_in_chain = true;
    delegate->solve(state->session, &request, &runner->answer);
    return &runner->answer;
}

void runner_judge(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                  const Answer *answer, Judgement *judgement) {
    const Query query = query_of(task);
    SolverState *state = &runner->states[solver];
    // Working out a promise takes longer than judging a short path.
    const uint32_t traits = task->graph->traits;
    if (traits != state->promised_traits || strcmp(query.rule->text, state->promised_rule) != 0) {
        state->promise = solver_promise(&runner->solvers->entries[solver].solver,
                                        &task->graph->rule, &query.board->shape);
        state->promised_traits = traits;
        memcpy(state->promised_rule, query.rule->text, sizeof state->promised_rule);
    }
    judge_answer(
        &runner->judge, &query, truth, answer,
        runner->checks.strict
            ? PROMISE_OPTIMAL
            : promise_for_answer(&runner->solvers->entries[solver].solver, state->promise, answer),
        judgement);
}

const Answer *runner_try(CaseRunner *runner, size_t solver, const Task *task, const Truth *truth,
                         Judgement *judgement) {
    const Answer *answer = runner_solve(runner, solver, task);
    runner_judge(runner, solver, task, truth, answer, judgement);
    return answer;
}

const Answer *runner_check_quiet(CaseRunner *runner, size_t solver, bool last, Error *cause) {
    void *session = runner->states[solver].session;
    const Delegate *delegate =
        session ? runner->solvers->entries[solver].extension->delegate : NULL;
    if (!delegate || !delegate->check_quiet || delegate->check_quiet(session, last, cause)) {
        return NULL;
    }
    runner->answer =
        (Answer){.outcome = OUTCOME_ERROR, .message = cause->message, .metrics = NO_METRICS};
    return &runner->answer;
}

// The straight line leads a search well only where it is longer than the way there. That is so
// for leaps, and where a diagonal step is as cheap as a straight one from every cell.
static bool straight_line_leads(const Rule *rule) {
    return rule->family->leaps || (has_traits(rule->traits, TRAIT_GRID8 | TRAIT_EQUAL_LENGTHS) &&
                                   (rule->moves_from[0] & rule->moves_from[1]) == UINT8_MAX);
}

bool runner_is_hopeless(CaseRunner *runner, size_t solver, const Task *task) {
    const SolverEntry *entry = &runner->solvers->entries[solver];
    const Rule *rule = &task->graph->rule;
    if (task->graph->dense || entry->role == ROLE_NAMED || rule_is_any_angle(rule)) {
        return false;
    }
    // A heuristic that is admissible but not exact expands a whole area around the path.
    const Heuristic *heuristic = entry->solver.heuristic;
    if (!heuristic || (heuristic == &heuristic_euclidean && !straight_line_leads(rule))) {
        return true;
    }
    const Query query = query_of(task);
    Walk least;
    const FormulaResult known =
        formula_distance(judge_read(&runner->judge, &query), task->start, task->goal, &least);
    return known == FORMULA_PATH
               ? least.steps > MOST_HOPEFUL_STEPS
               : known == FORMULA_NO_PATH && !rule_excludes(rule, task->start, task->goal);
}
