// Where the least cost comes from.
#include "judge/judge.h"

#include "judge/formula.h"
#include "judge/walk.h"

#include "judge/segments.h"
#include <math.h>
#include <string.h>

// More than this is given back after each search, to leave the room to the solvers.
enum { MOST_KEPT_BYTES = 64 << 20 };

const char *const truth_names[] = {"", "bfs", "dijkstra", "formula", "expected"};

void judge_free(Judge *judge) {
    reference_free(&judge->reference);
    corner_reference_free(&judge->corner_reference);
    board_release(judge->board);
    judge->board = NULL;
}

const Reading *judge_read(Judge *judge, const Query *query) {
    if (query->board != judge->board || strcmp(query->rule->text, judge->reading.name.text) != 0) {
        Board *board = board_retain(query->board);
        board_release(judge->board);
        judge->board = board;
        judge->reference_is_bound = false;
        reading_init(&judge->reading, board, query->rule);
    }
    return &judge->reading;
}

static Truth exact_truth(const Reading *reading, TruthSource source, bool reachable, Walk least) {
    return (Truth){least, reachable ? ticks_of_cost(least.cost, reading->unit) : ABSENT,
                   value_of(reading, least.cost), source, reachable};
}

static bool take_formula(const Reading *reading, const Query *query, Truth *truth) {
    Walk least;
    const FormulaResult result = formula_distance(reading, query->start, query->goal, &least);
    if (result != FORMULA_NONE) {
        *truth = exact_truth(reading, TRUTH_FORMULA, result == FORMULA_PATH, least);
    }
    return result != FORMULA_NONE;
}

// Both ends are free.
static ReferenceResult search(Judge *judge, const Query *query, Cost *cost, Path *path) {
    if (!judge->reading.definition->is_any_angle) {
        const ReferenceResult result = reference_search(&judge->reference, query->start,
                                                        query->goal, judge->limits, cost, path);
        reference_trim(&judge->reference, LEAST(judge->limits.memory / 8, MOST_KEPT_BYTES));
        return result;
    }
    double length = 0;
    const ReferenceResult result = corner_reference_search(
        &judge->corner_reference, query->start, query->goal, judge->limits.memory, &length, path);
    *cost = cost_of_length(&judge->reading, length);
    return result;
}

static Blame take_search(Judge *judge, const Query *query, Truth *truth, Path *path, Error *fault) {
    const Reading *reading = &judge->reading;
    const bool is_any_angle = reading->definition->is_any_angle;
    if (!judge->reference_is_bound) {
        reference_bind(&judge->reference, reading, false);
        corner_reference_bind(&judge->corner_reference, reading);
        judge->reference_is_bound = true;
    }
    const TruthSource source = is_any_angle && !reading->board->walls      ? TRUTH_FORMULA
                               : reference_counts_moves(&judge->reference) ? TRUTH_BFS
                                                                           : TRUTH_DIJKSTRA;
    Cost cost = 0;
    const ReferenceResult result = is_free_cell(reading, place_of(query->start)) &&
                                           is_free_cell(reading, place_of(query->goal))
                                       ? search(judge, query, &cost, path)
                                       : REFERENCE_NO_PATH;
    if (result != REFERENCE_PATH && result != REFERENCE_NO_PATH) {
        error_set(
            fault, STATUS_CHECK_FAILED, "the case's truth is unknown: the search for it stopped %s",
            result == REFERENCE_OUT_OF_MEMORY ? "for lack of memory (--max-memory)"
                                              : "at the limit on expansions (--max-expansions)");
        return BLAME_CASE;
    }
    Walk walk = {0};
    const Route route = {query->start, query->goal, *path, false, judge->origin};
    if (result == REFERENCE_PATH &&
        !(walk_route(reading, &route, &walk, fault) &&
          (walk.cost == cost || (is_any_angle && order_of_costs(reading, walk.cost, cost) == 0) ||
           FAIL_INPUT(fault, "the path has another cost than was found")))) {
        error_prefix(fault, PATHRACE_IS_WRONG "in its search for the truth, ");
        return BLAME_PATHRACE;
    }
    *truth = exact_truth(reading, source, result == REFERENCE_PATH, walk);
    return BLAME_NOBODY;
}

Blame judge_find_truth(Judge *judge, const Query *query, Truth *truth, Path *path, Error *fault) {
    const Reading *reading = judge_read(judge, query);
    Path found = {0};
    *truth = (Truth){.ticks = ABSENT, .source = TRUTH_UNKNOWN};
    Blame blame = BLAME_NOBODY;
    if (reference_is_dense(reading) || reading->definition->is_any_angle ||
        !take_formula(reading, query, truth)) {
        blame = take_search(judge, query, truth, &found, fault);
    }
    if (path) {
        *path = found;
    }
    return blame == BLAME_CASE && take_formula(reading, query, truth) ? BLAME_NOBODY : blame;
}

Truth truth_of_expected(double expected) {
    return (Truth){.least = {.steps = ABSENT},
                   .ticks = expected >= 0 ? ticks_of_value(expected) : ABSENT,
                   .value = expected,
                   .source = TRUTH_EXPECTED,
                   .reachable = expected >= 0};
}

bool judge_check_expected(Judge *judge, const Query *query, const Truth *truth, double expected,
                          Error *fault) {
    if (isnan(expected) ||
        (truth->reachable
             ? expected >= 0 && cost_matches(judge_read(judge, query), expected, truth->value)
             : expected < 0)) {
        return true;
    }
    error_set(fault, STATUS_CHECK_FAILED,
              expected < 0 ? "the case is wrong: it expects no path"
                           : "the case is wrong: it expects %.12g",
              expected);
    error_append(fault,
                 truth->reachable ? ", but the ground truth (%s) is %.12g"
                                  : ", but the ground truth (%s) is no path",
                 truth_names[truth->source], truth->value);
    return false;
}
