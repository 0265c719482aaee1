#include "check/verdict.h"

#include "search/solver.h"

#include <math.h>

const char *const verdict_names[] = {"optimal", "no-path", "suboptimal", "skipped",
                                     "limit",   "missed",  "invalid",    "error"};
const char *const truth_names[] = {"", "bfs", "dijkstra", "formula", "expected"};

bool cost_matches(const Rule *rule, double rounded, double exact) {
    // Whole costs leave room only for the noise of floating-point sums.
    const double tolerance =
        rule_has_whole_costs(rule) ? 1e-6 + 1e-12 * exact : fmax(0.006, 6e-6 * exact);
    return fabs(rounded - exact) <= tolerance;
}

static Judgement failing(Judgement judgement, Verdict verdict) {
    judgement.verdict = verdict;
    judgement.failed = true;
    return judgement;
}

// `order` is the sign of the answer's cost less the truth's.
static Judgement judge_cost(Judgement judgement, const Question *question, const Truth *truth,
                            double value, int32_t order, double promise, Error *reason) {
    if (truth->source == TRUTH_UNKNOWN) {
        judgement.verdict = VERDICT_SKIPPED;
        return judgement;
    }
    if (!truth->reachable || order < 0) {
        error_set(reason, STATUS_CHECK_FAILED,
                  judgement.walked ? "a legal path costs %.12g, but "
                                   : "it answered cost %.12g, but ",
                  value);
        if (truth->reachable) {
            error_append(reason, "the %s cost is %.12g",
                         judgement.walked ? truth_names[truth->source] : "least", truth->value);
        } else {
            error_append(reason,
                         judgement.walked ? "the case was said to have none" : "no path exists");
        }
        judgement.refutes_truth = judgement.walked;
        return failing(judgement, judgement.walked ? VERDICT_SKIPPED : VERDICT_INVALID);
    }
    if (order == 0) {
        judgement.verdict = VERDICT_OPTIMAL;
        return judgement;
    }
    const double bound = promise * truth->value;
    const bool exact = judgement.walked && truth->source != TRUTH_EXPECTED;
    const bool within = value <= bound * (1 + 1e-14) ||
                        (!exact && cost_matches(question->rule, value / promise, truth->value));
    judgement.verdict = VERDICT_SUBOPTIMAL;
    judgement.failed = promise == PROMISE_OPTIMAL || (promise != PROMISE_NONE && !within);
    if (judgement.failed) {
        error_set(reason, STATUS_CHECK_FAILED, "cost %.12g, where the least is %.12g", value,
                  truth->value);
        if (promise != PROMISE_OPTIMAL) {
            error_append(reason, ": beyond the promised factor %g", promise);
        }
    }
    return judgement;
}

static int32_t order_of_rounded(const Rule *rule, double value, const Truth *truth) {
    if (cost_matches(rule, value, truth->value)) {
        return 0;
    }
    return value < truth->value ? -1 : 1;
}

static Judgement judge_path(const Question *question, const Truth *truth, const Answer *answer,
                            double promise, Error *reason) {
    Judgement judgement = {0};
    judgement.walked = walk_path(question, answer->path, answer->foreign, &judgement.walk, reason);
    if (!judgement.walked) {
        return failing(judgement, VERDICT_INVALID);
    }
    const Cost cost = judgement.walk.cost;
    const double value = rule_value(question->rule, cost);
    const double stated =
        answer->foreign ? answer->stated_cost : rule_value(question->rule, answer->cost);
    if (answer->foreign ? fabs(stated - value) > 1e-4 * value : answer->cost != cost) {
        error_set(reason, STATUS_CHECK_FAILED, "it states cost %.12g, but its path costs %.12g",
                  stated, value);
        return failing(judgement, VERDICT_INVALID);
    }
    const int32_t order = truth->source == TRUTH_EXPECTED
                              ? order_of_rounded(question->rule, value, truth)
                              : (cost > truth->cost) - (cost < truth->cost);
    return judge_cost(judgement, question, truth, value, order, promise, reason);
}

Judgement judge(const Question *question, const Truth *truth, const Answer *answer, double promise,
                Error *reason) {
    Judgement judgement = {.verdict = VERDICT_SKIPPED};
    switch (answer->outcome) {
    case OUTCOME_PATH:
        return judge_path(question, truth, answer, promise, reason);
    case OUTCOME_COST:
        return judge_cost(judgement, question, truth, answer->stated_cost,
                          order_of_rounded(question->rule, answer->stated_cost, truth), promise,
                          reason);
    case OUTCOME_NO_PATH:
        if (truth->source == TRUTH_UNKNOWN) {
            return judgement;
        }
        if (truth->reachable) {
            error_set(reason, STATUS_CHECK_FAILED, "it found no path, but one of cost %.12g exists",
                      truth->value);
            return failing(judgement, VERDICT_MISSED);
        }
        return (Judgement){.verdict = VERDICT_NO_PATH};
    case OUTCOME_LIMIT:
        error_set(reason, STATUS_CHECK_FAILED, "%s", answer->message);
        return (Judgement){.verdict = VERDICT_LIMIT, .failed = promise != PROMISE_NONE};
    case OUTCOME_ERROR:
        error_set(reason, STATUS_CHECK_FAILED, "%s", answer->message);
        return failing(judgement, VERDICT_ERROR);
    case OUTCOME_SKIPPED:
        break;
    }
    return judgement;
}
