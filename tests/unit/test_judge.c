// The path validator and the verdicts.
#include <math.h>
#include <string.h>

#include "check/verdict.h"
#include "naive.h"
#include "testing.h"

static void every_single_move_is_judged_as_the_rule_says(UNUSED void **state) {
    Random random = {.seed = 8};
    for (size_t turn = 0; turn < 240; turn++) {
        Graph *graph = random_graph(test_rules[turn % 12], 7, &random);
        for (int32_t pair = 0; pair < 400; pair++) {
            Point ends[2] = {random_point(graph, &random)};
            ends[1].x = ends[0].x + random_between(&random, -3, 3);
            ends[1].y = ends[0].y + random_between(&random, -3, 3);
            const Question question = {graph->board, &graph->rule, ends[0], ends[1], 0};
            Walk walk;
            const bool legal = walk_path(&question, (Path){ends, 2}, false, &walk, &(Error){0});
            assert_int_equal(legal ? walk.cost : 0, naive_move(graph, ends[0], ends[1]));
        }
        graph_release(graph);
    }
}

// From (0,0) to (3,0) on this board the least cost is 3 + √2.
#define BOARD "..#./...."
#define LEAST_COST (3 * COST_STRAIGHT + COST_ROOT_TWO)
#define PATH(...) \
    .outcome = OUTCOME_PATH, \
    .path = {(const Point[]){__VA_ARGS__}, COUNT_OF(((const Point[]){__VA_ARGS__}))}
#define SHORTEST PATH({0, 0}, {1, 1}, {2, 1}, {3, 1}, {3, 0})
#define LONGER PATH({0, 0}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {3, 0})
#define FOREIGN(cost) .foreign = true, .stated_cost = (cost)

static void verdicts(UNUSED void **state) {
    const struct {
        Answer answer;
        double promise;
        Verdict verdict;
        const char *failure; // a part of the reason, or NULL if it passes
    } hearings[] = {
        {{SHORTEST, .cost = LEAST_COST}, 1, VERDICT_OPTIMAL, NULL},
        {{SHORTEST, .cost = LEAST_COST - 1}, 0, VERDICT_INVALID, "its path costs"},
        {{LONGER, .cost = 5 * COST_STRAIGHT}, 1, VERDICT_SUBOPTIMAL, "the least is 4.414"},
        {{LONGER, .cost = 5 * COST_STRAIGHT}, 0, VERDICT_SUBOPTIMAL, NULL},
        {{LONGER, .cost = 5 * COST_STRAIGHT}, 1.14, VERDICT_SUBOPTIMAL, NULL},
        {{LONGER, .cost = 5 * COST_STRAIGHT}, 1.13, VERDICT_SUBOPTIMAL, "promised factor"},
        {{.outcome = OUTCOME_NO_PATH}, 0, VERDICT_MISSED, "found no path"},
        {{.outcome = OUTCOME_LIMIT, .message = "stopped"}, 0, VERDICT_LIMIT, NULL},
        {{.outcome = OUTCOME_LIMIT, .message = "stopped"}, 2, VERDICT_LIMIT, "stopped"},
        {{.outcome = OUTCOME_ERROR, .message = "died"}, 0, VERDICT_ERROR, "died"},
        {{SHORTEST, FOREIGN(4.4142)}, 1, VERDICT_OPTIMAL, NULL},
        {{SHORTEST, FOREIGN(4.4)}, 1, VERDICT_INVALID, "states cost 4.4"},
        {{PATH({0, 0}, {0, 0}, {1, 1}, {3, 1}, {3, 0}), FOREIGN(NAN)}, 1, VERDICT_OPTIMAL, NULL},
        {{PATH({0, 0}, {3, 0}), FOREIGN(NAN)}, 1, VERDICT_INVALID, "through a wall"},
        {{PATH({0, 0}, {1, 0}, {2, 1}, {3, 0}), FOREIGN(NAN)},
         1,
         VERDICT_INVALID,
         "move 2, from (1,0) to (2,1), cuts"},
        {{PATH({1, 1}, {3, 1}, {3, 0}), FOREIGN(NAN)}, 1, VERDICT_INVALID, "starts at (1,1)"},
        {{PATH({0, 0}, {1, 1}, {3, 1}), FOREIGN(NAN)}, 1, VERDICT_INVALID, "ends at (3,1)"},
        {{.outcome = OUTCOME_COST, FOREIGN(4.41)}, 1, VERDICT_OPTIMAL, NULL},
        {{.outcome = OUTCOME_COST, FOREIGN(4.4)}, 0, VERDICT_INVALID, "least cost is"},
        {{.outcome = OUTCOME_COST, FOREIGN(4.5)}, 1, VERDICT_SUBOPTIMAL, "cost 4.5"},
    };
    Graph *graph = grid_graph("octile", BOARD);
    const Question question = {graph->board, &graph->rule, {0, 0}, {3, 0}, 0};
    const Truth truth = {TRUTH_DIJKSTRA, true, LEAST_COST, 3 + sqrt(2), 4};
    for (size_t i = 0; i < COUNT_OF(hearings); i++) {
        Error reason = {0};
        const Judgement judgement =
            judge(&question, &truth, &hearings[i].answer, hearings[i].promise, &reason);
        const char *failure = hearings[i].failure;
        if (judgement.verdict != hearings[i].verdict || judgement.failed != (failure != NULL) ||
            (failure && !strstr(reason.message, failure))) {
            fail_msg("hearing %zu: %s: %s", i, verdict_names[judgement.verdict], reason.message);
        }
    }
    const Truth too_dear = {TRUTH_EXPECTED, true, 0, 5, ABSENT};
    assert_true(judge(&question, &too_dear, &hearings[0].answer, 1, &(Error){0}).refutes_truth);
    graph_release(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_single_move_is_judged_as_the_rule_says), cmocka_unit_test(verdicts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
