#include "run/referee.h"

#include "check/formula.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_EXPANSIONS_FOR_A_DRAWING = 100000 };

void referee_init(Referee *referee, const Lineup *lineup, const Terms *terms) {
    *referee = (Referee){
        .lineup = lineup,
        .terms = *terms,
        .truth_solvers = {solver_plain(&algorithm_bfs), solver_plain(&algorithm_dijkstra)}};
    for (size_t i = 0; i < COUNT_OF(referee->truth_searches); i++) {
        search_init(&referee->truth_searches[i], &referee->workspace, &referee->truth_solvers[i],
                    terms->limits);
    }
    referee->searches = allocate(lineup->count, sizeof(Search));
    for (size_t i = 0; i < lineup->count; i++) {
        search_init(&referee->searches[i], &referee->workspace, &lineup->entrants[i].solver,
                    terms->limits);
    }
}

void referee_free(Referee *referee) {
    for (size_t i = 0; i < referee->lineup->count; i++) {
        search_free(&referee->searches[i]);
    }
    free(referee->searches);
    workspace_free(&referee->workspace);
}

void referee_restart(Referee *referee, size_t entrant) {
    Search *search = &referee->searches[entrant];
    search_free(search);
    search_init(search, &referee->workspace, search->solver, referee->terms.limits);
}

static Question question_of(const Referee *referee, const Task *task) {
    return (Question){task->graph->board, &task->graph->rule, task->start, task->goal,
                      referee->terms.origin};
}

static Truth exact_truth(TruthSource source, const Rule *rule, bool reachable, Walk walk) {
    return (Truth){source, reachable, walk.cost, rule_value(rule, walk.cost), walk.steps};
}

static const Answer *search_for_truth(Referee *referee, const Task *task) {
    Search *search = &referee->truth_searches[!rule_is_unit_cost(&task->graph->rule)];
    // A board's own size bounds the search, so the solvers' limit need not cost the case its truth.
    search->limits.expansions = task->graph->dense ? INT64_MAX : referee->terms.limits.expansions;
    return search_solve(search, task->graph, task->start, task->goal);
}

static void take_formula(const Task *task, Finding *finding) {
    const Rule *rule = &task->graph->rule;
    Walk distance = {0};
    const FormulaResult result =
        formula_distance(&task->graph->board->shape, rule, task->start, task->goal, &distance);
    if (result != FORMULA_NONE) {
        finding->truth = exact_truth(TRUTH_FORMULA, rule, result == FORMULA_PATH, distance);
    }
}

// Its path is walked like any other.
static void take_search(Referee *referee, const Task *task, Finding *finding) {
    const Rule *rule = &task->graph->rule;
    const Question question = question_of(referee, task);
    Ruling *ruling = &finding->search;
    const Answer *answer = ruling->answer = search_for_truth(referee, task);
    const Truth claimed = exact_truth(rule_is_unit_cost(rule) ? TRUTH_BFS : TRUTH_DIJKSTRA, rule,
                                      answer->outcome == OUTCOME_PATH,
                                      (Walk){answer->cost, (int64_t)answer->path.length - 1});
    ruling->judgement = judge(&question, &claimed, answer, PROMISE_OPTIMAL, &ruling->reason);
    if (!ruling->judgement.failed) {
        finding->truth = claimed;
    }
}

static void check_expected(const Task *task, Finding *finding) {
    const Truth *truth = &finding->truth;
    if (isnan(task->expected) ||
        (truth->reachable
             ? task->expected >= 0 && cost_matches(&task->graph->rule, task->expected, truth->value)
             : task->expected < 0)) {
        return;
    }
    finding->faulty = true;
    error_set(&finding->fault, STATUS_CHECK_FAILED,
              task->expected < 0 ? "the case is wrong: it expects no path"
                                 : "the case is wrong: it expects %.12g",
              task->expected);
    error_append(&finding->fault,
                 truth->reachable ? ", but the ground truth (%s) is %.12g"
                                  : ", but the ground truth (%s) is no path",
                 truth_names[truth->source], truth->value);
}

void referee_find_truth(Referee *referee, const Task *task, Finding *finding) {
    finding->truth = (Truth){.source = TRUTH_UNKNOWN};
    finding->faulty = false;
    finding->search.answer = NULL;
    if (referee->terms.trust_expected) {
        finding->truth = (Truth){TRUTH_EXPECTED, task->expected >= 0, 0, task->expected, ABSENT};
        return;
    }
    if (!task->graph->dense) {
        take_formula(task, finding);
    }
    if (finding->truth.source == TRUTH_UNKNOWN) {
        take_search(referee, task, finding);
    }
    if (finding->truth.source == TRUTH_UNKNOWN) {
        take_formula(task, finding);
    }
    if (finding->truth.source == TRUTH_UNKNOWN) {
        finding->faulty = true;
        error_set(&finding->fault, STATUS_CHECK_FAILED,
                  "the case's truth is unknown: the search for it %s",
                  finding->search.reason.message);
    } else {
        check_expected(task, finding);
    }
}

bool referee_can_reuse(const Referee *referee, size_t entrant, const Task *task,
                       const Finding *finding) {
    const Answer *answer = finding->search.answer;
    return answer && !finding->search.judgement.failed &&
           referee->lineup->entrants[entrant].solver.algorithm ==
               truth_algorithm(&task->graph->rule) &&
           answer->metrics.expanded <= referee->terms.limits.expansions;
}

void referee_try(Referee *referee, size_t entrant, const Task *task, Finding *finding,
                 Ruling *ruling) {
    Search *search = &referee->searches[entrant];
    const Question question = question_of(referee, task);
    ruling->answer = search_solve(search, task->graph, task->start, task->goal);
    ruling->judgement =
        judge(&question, &finding->truth, ruling->answer,
              referee->terms.strict ? PROMISE_OPTIMAL : search->promise, &ruling->reason);
    if (ruling->judgement.refutes_truth) {
        finding->faulty = true;
        finding->fault = ruling->reason;
        error_prefix(&finding->fault, "the case is wrong: ");
        ruling->judgement.failed = false;
    }
}

Path referee_optimal_path(Referee *referee, const Task *task, const Truth *truth) {
    if (!truth->reachable) {
        return (Path){0};
    }
    if (task->graph->dense) {
        return search_for_truth(referee, task)->path;
    }
    const Solver astar = solver_plain(&algorithm_astar);
    Search search;
    search_init(&search, &referee->workspace, &astar,
                (Limits){MOST_EXPANSIONS_FOR_A_DRAWING, referee->terms.limits.memory});
    const Path path = search_solve(&search, task->graph, task->start, task->goal)->path;
    search_free(&search);
    return path;
}

Row row_of_ruling(const Entrant *entrant, const Rule *rule, const Ruling *ruling) {
    const Judgement *judgement = &ruling->judgement;
    Row row = {entrant->solver.name,   judgement->verdict, judgement->failed, ABSENT, ABSENT,
               ruling->answer->metrics};
    if (judgement->walked) {
        row.cost = ticks_of_cost(rule, judgement->walk.cost);
        row.steps = judgement->walk.steps;
    } else if (ruling->answer->outcome == OUTCOME_COST) {
        row.cost = ticks_of_value(ruling->answer->stated_cost);
    }
    if (row.metrics.h_start != ABSENT) {
        row.metrics.h_start = ticks_of_cost(rule, (Cost)row.metrics.h_start);
    }
    return row;
}
