// An answer and the truth in, a verdict out.
#include "judge/judge.h"

#include "judge/walk.h"

#include "judge/segments.h"
#include <math.h>

// How far, as a share of itself, a cost may be from the same cost.
static const double SLACK_OF_PROGRAMS = 1e-4;
static const double SLACK_OF_PRICES = 1e-9;
static const double SLACK_OF_DOUBLES = 1e-14;

static const double GAIN_OF_A_BEND = 1e-5;

const char *const verdict_names[] = {"optimal", "no-path", "suboptimal", "skipped",
                                     "limit",   "missed",  "invalid",    "error"};

static double cheapest_cell(const Reading *reading) {
    return reading->board->costs ? reading->board->shape.costs.cheapest : 1;
}

bool cost_matches(const Reading *reading, double rounded, double exact) {
    // Whole costs leave room only for the noise of floating-point sums.
    const double tolerance = has_whole_costs(reading)
                                 ? 1e-6 + 1e-12 * exact
                                 : fmax(0.006 * fmin(1, cheapest_cell(reading)), 6e-6 * exact);
    return fabs(rounded - exact) <= tolerance;
}

int32_t order_of_costs(const Reading *reading, Cost first, Cost second) {
    const Cost more = GREATEST(first, second);
    const Cost less = LEAST(first, second);
    if (reading->priced) {
        const double gap = value_of(reading, more - less);
        const double cheapest_move =
            cheapest_cell(reading) * (double)GREATEST(reading->definition->step_value, 1);
        if (gap <= SLACK_OF_PRICES * value_of(reading, less) && gap < cheapest_move / 2) {
            return 0;
        }
    }
    return (first > second) - (first < second);
}

static int32_t order_of_rounded(const Reading *reading, double value, const Truth *truth) {
    if (cost_matches(reading, value, truth->value)) {
        return 0;
    }
    return value < truth->value ? -1 : 1;
}

static void blame_solver(Judgement *judgement, Verdict verdict) {
    judgement->verdict = verdict;
    judgement->blame = BLAME_SOLVER;
}

// A legal path proves the truth wrong. A bare cost proves nothing, so it is the solver's fault.
static void judge_too_cheap(const Truth *truth, double value, Judgement *judgement) {
    Error *reason = &judgement->reason;
    if (judgement->steps == ABSENT) {
        error_set(reason, STATUS_CHECK_FAILED,
                  truth->reachable ? "it answered cost %.12g, but the least cost is %.12g"
                                   : "it answered cost %.12g, but no path exists",
                  value, truth->value);
        blame_solver(judgement, VERDICT_INVALID);
        return;
    }
    const bool trusted = truth->source == TRUTH_EXPECTED;
    judgement->blame = trusted ? BLAME_CASE : BLAME_PATHRACE;
    error_set(reason, STATUS_CHECK_FAILED, "%sa legal path costs %.12g, but ",
              trusted ? "the case is wrong: " : PATHRACE_IS_WRONG, value);
    if (truth->reachable) {
        error_append(reason, trusted ? "the %s cost is %.12g" : "its ground truth (%s) is %.12g",
                     truth_names[truth->source], truth->value);
    } else {
        error_append(reason, trusted ? "the case was said to have none"
                                     : "its ground truth is that there is none");
    }
}

// `order` is the sign of the answer's cost less the truth's.
static void judge_cost(const Reading *reading, const Truth *truth, double value, int32_t order,
                       double promise, Judgement *judgement) {
    if (truth->source == TRUTH_UNKNOWN) {
        return;
    }
    if (!truth->reachable || order < 0) {
        judge_too_cheap(truth, value, judgement);
        return;
    }
    judgement->verdict = order == 0 ? VERDICT_OPTIMAL : VERDICT_SUBOPTIMAL;
    if (order == 0 || promise == PROMISE_NONE) {
        return;
    }
    const bool exact = judgement->steps != ABSENT && truth->source != TRUTH_EXPECTED;
    const double slack = reading->priced ? SLACK_OF_PRICES : SLACK_OF_DOUBLES;
    const bool within = value <= promise * truth->value * (1 + slack) ||
                        (!exact && cost_matches(reading, value / promise, truth->value));
    if (promise == PROMISE_OPTIMAL || !within) {
        blame_solver(judgement, VERDICT_SUBOPTIMAL);
        error_set(&judgement->reason, STATUS_CHECK_FAILED,
                  promise == PROMISE_OPTIMAL
                      ? "cost %.12g, where the least is %.12g"
                      : "cost %.12g, where the least is %.12g: beyond the promised factor %g",
                  value, truth->value, promise);
    }
}

static void judge_path(const Reading *reading, const Route *route, const Truth *truth,
                       const Answer *answer, double promise, Judgement *judgement) {
    Walk walk;
    if (!walk_route(reading, route, &walk, &judgement->reason)) {
        blame_solver(judgement, VERDICT_INVALID);
        return;
    }
    judgement->cost = ticks_of_cost(walk.cost, reading->unit);
    judgement->steps = walk.steps;
    const double value = value_of(reading, walk.cost);
    const double slack = answer->lenient   ? SLACK_OF_PROGRAMS
                         : reading->priced ? SLACK_OF_PRICES
                                           : SLACK_OF_DOUBLES;
    if (fabs(answer->cost - value) > slack * value) {
        error_set(&judgement->reason, STATUS_CHECK_FAILED,
                  "it states cost %.12g, but its path costs %.12g", answer->cost, value);
        blame_solver(judgement, VERDICT_INVALID);
        return;
    }
    const int32_t order = truth->source == TRUTH_EXPECTED
                              ? order_of_rounded(reading, value, truth)
                              : order_of_costs(reading, walk.cost, truth->least.cost);
    // Each bend can gain a few times the slack of its two segments.
    const bool gains_by_slack = order < 0 && has_slack(route->path) &&
                                truth->value - value < GAIN_OF_A_BEND * (double)route->path.length;
    judge_cost(reading, truth, value, gains_by_slack ? 0 : order, promise, judgement);
}

static void judge_no_path(const Truth *truth, Judgement *judgement) {
    if (truth->reachable) {
        error_set(&judgement->reason, STATUS_CHECK_FAILED,
                  "it found no path, but one of cost %.12g exists", truth->value);
        blame_solver(judgement, VERDICT_MISSED);
    } else if (truth->source != TRUTH_UNKNOWN) {
        judgement->verdict = VERDICT_NO_PATH;
    }
}

void judge_answer(Judge *judge, const Query *query, const Truth *truth, const Answer *answer,
                  double promise, Judgement *judgement) {
    const Reading *reading = judge_read(judge, query);
    const Route route = {query->start, query->goal, answer->path, answer->lenient, judge->origin};
    judgement->cost = judgement->steps = ABSENT;
    judgement->verdict = VERDICT_SKIPPED;
    judgement->blame = BLAME_NOBODY;
    judgement->reason.message[0] = '\0';
    switch (answer->outcome) {
    case OUTCOME_PATH:
        judge_path(reading, &route, truth, answer, promise, judgement);
        break;
    case OUTCOME_COST:
        judgement->cost = ticks_of_value(answer->cost);
        judge_cost(reading, truth, answer->cost, order_of_rounded(reading, answer->cost, truth),
                   promise, judgement);
        break;
    case OUTCOME_NO_PATH:
        judge_no_path(truth, judgement);
        break;
    case OUTCOME_LIMIT:
        error_set(&judgement->reason, STATUS_CHECK_FAILED, "%s", answer->message);
        judgement->verdict = VERDICT_LIMIT;
        judgement->blame = promise == PROMISE_NONE ? BLAME_NOBODY : BLAME_SOLVER;
        break;
    case OUTCOME_ERROR:
        error_set(&judgement->reason, STATUS_CHECK_FAILED, "%s", answer->message);
        blame_solver(judgement, VERDICT_ERROR);
        break;
    case OUTCOME_SKIPPED:
        break;
    }
}
