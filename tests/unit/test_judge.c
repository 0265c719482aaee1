// The path validator and the verdicts.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "judge/judge.h"
#include "judge/walk.h"
#include "naive.h"
#include "testing.h"

static void every_single_move_is_judged_as_the_rule_says(UNUSED void **state) {
    Random random = {.seed = 8};
    for (size_t turn = 0; turn < 240; turn++) {
        Graph *graph = random_graph(test_rules[turn % test_rule_count], 7, &random);
        for (int32_t pair = 0; pair < 400; pair++) {
            Point ends[2] = {random_point(graph, &random)};
            ends[1].x = ends[0].x + random_between(&random, -3, 3);
            ends[1].y = ends[0].y + random_between(&random, -3, 3);
            Reading reading;
            Walk walk;
            assert_true(reading_init(&reading, graph->board, &graph->rule.name));
            const Route route = {ends[0], ends[1], {ends, 2, NULL}, false, 0};
            const bool legal = walk_route(&reading, &route, &walk, &(Error){0});
            assert_int_equal(legal ? walk.cost : 0, naive_move(graph, ends[0], ends[1]));
        }
        graph_release(graph);
    }
}

// One judge serves every board, so that anything left over from a search would show.
static void the_truth_is_the_naive_distance(UNUSED void **state) {
    Random random = {.seed = 9};
    Judge judge = {.limits = limits_default()};
    for (size_t turn = 0; turn < 60 * test_rule_count; turn++) {
        Graph *graph =
            random_graph(test_rules[turn % test_rule_count], turn % 7 ? 14 : 50, &random);
        const Point start = random_point(graph, &random);
        Cost *distances = naive_distances(graph, start);
        for (int32_t pair = 0; pair < 8; pair++) {
            const Point goal = random_point(graph, &random);
            const Query query = {graph->board, &graph->rule.name, start, goal};
            Truth truth;
            assert_int_equal(judge_find_truth(&judge, &query, &truth, NULL, &(Error){0}),
                             BLAME_NOBODY);
            assert_true((truth.reachable ? truth.least.cost : NAIVE_NO_PATH) ==
                        distances[goal.y * graph->board->shape.width + goal.x]);
        }
        free(distances);
        graph_release(graph);
    }
    judge_free(&judge);
}

static void the_truth_on_a_huge_board_is_that_on_a_small_one(UNUSED void **state) {
    Judge judge = {.limits = limits_default()};
    Graph *small = open_graph("leaper:2:5", 60, 60);
    Graph *huge = open_graph("leaper:2:5", MAX_OPEN_SIDE, MAX_OPEN_SIDE);
    Cost *distances = naive_distances(small, (Point){1, 0});
    for (int32_t cell = 0; cell < 400; cell++) {
        const Query query = {huge->board, &huge->rule.name, {1, 0}, {cell % 20, cell / 20}};
        Truth truth;
        judge_find_truth(&judge, &query, &truth, NULL, &(Error){0});
        assert_int_equal(truth.source, TRUTH_BFS);
        assert_true(truth.least.cost == distances[cell / 20 * 60 + cell % 20]);
    }
    free(distances);
    graph_release(small);
    graph_release(huge);
    judge_free(&judge);
}

// The judge finds a rule's moves by trying offsets, and the move table reads barriers unchecked.
static void every_family_is_tested_and_has_a_definition(UNUSED void **state) {
    for (const RuleFamily *family = rule_families; family < rule_families + rule_family_count;
         family++) {
        if (strcmp(family->name, "any-angle") == 0) {
            continue; // it has no moves, and tests/cli/test_any_angle.py has its cases
        }
        const char *const *moves = test_rules;
        while (*moves && rule_named(*moves).family != family) {
            moves++;
        }
        assert_non_null(*moves);
        Graph *graph = open_graph(*moves, 9, 9);
        Reading reading;
        Reference reference = {0};
        assert_true(reading_init(&reading, graph->board, &graph->rule.name));
        reference_bind(&reference, &reading, false);
        assert_int_equal(reference.offset_count,
                         move_counts[graph->rule.moves_from[0] | graph->rule.moves_from[1]]);
        for (const Move *move = family->moves; move < family->moves + MAX_MOVES; move++) {
            for (int32_t i = 0; i < 2 * move->barrier_count; i++) {
                const Point cell =
                    i % 2 ? move->barriers[i / 2].second : move->barriers[i / 2].first;
                assert_true(cell.x * (move->offset.x - cell.x) >= 0 &&
                            cell.y * (move->offset.y - cell.y) >= 0);
            }
        }
        graph_release(graph);
    }
}

// From (0,0) to (3,0) on this board the least cost is 3 + √2.
#define BOARD "..#./...."
#define LEAST_COST (3 + (double)LENGTH_ROOT_TWO / LENGTH_STEP)
#define PATH(...) \
    .outcome = OUTCOME_PATH, \
    .path = {(const Point[]){__VA_ARGS__}, COUNT_OF(((const Point[]){__VA_ARGS__})), NULL}
#define SHORTEST PATH({0, 0}, {1, 1}, {2, 1}, {3, 1}, {3, 0})
#define LONGER PATH({0, 0}, {0, 1}, {1, 1}, {2, 1}, {3, 1}, {3, 0})
#define FROM_PROGRAM(stated) .lenient = true, .cost = (stated)

static void verdicts(UNUSED void **state) {
    const struct {
        Answer answer;
        double promise;
        Verdict verdict;
        const char *failure; // a part of the reason, or NULL if it passes
    } answers[] = {
        {{SHORTEST, .cost = LEAST_COST}, 1, VERDICT_OPTIMAL, NULL},
        {{SHORTEST, .cost = LEAST_COST - 1e-9}, 0, VERDICT_INVALID, "its path costs"},
        {{LONGER, .cost = 5}, 1, VERDICT_SUBOPTIMAL, "the least is 4.414"},
        {{LONGER, .cost = 5}, 0, VERDICT_SUBOPTIMAL, NULL},
        {{LONGER, .cost = 5}, 1.14, VERDICT_SUBOPTIMAL, NULL},
        {{LONGER, .cost = 5}, 1.13, VERDICT_SUBOPTIMAL, "promised factor"},
        {{.outcome = OUTCOME_NO_PATH}, 0, VERDICT_MISSED, "found no path"},
        {{.outcome = OUTCOME_LIMIT, .message = "stopped"}, 0, VERDICT_LIMIT, NULL},
        {{.outcome = OUTCOME_LIMIT, .message = "stopped"}, 2, VERDICT_LIMIT, "stopped"},
        {{.outcome = OUTCOME_ERROR, .message = "died"}, 0, VERDICT_ERROR, "died"},
        {{SHORTEST, FROM_PROGRAM(4.4142)}, 1, VERDICT_OPTIMAL, NULL},
        {{SHORTEST, FROM_PROGRAM(4.4)}, 1, VERDICT_INVALID, "states cost 4.4"},
        {{PATH({0, 0}, {0, 0}, {1, 1}, {3, 1}, {3, 0}), FROM_PROGRAM(NAN)},
         1,
         VERDICT_OPTIMAL,
         NULL},
        {{PATH({0, 0}, {3, 0}), FROM_PROGRAM(NAN)}, 1, VERDICT_INVALID, "through a wall"},
        {{PATH({0, 0}, {1, 0}, {2, 1}, {3, 0}), FROM_PROGRAM(NAN)},
         1,
         VERDICT_INVALID,
         "move 2, from (1,0) to (2,1), cuts"},
        {{PATH({1, 1}, {3, 1}, {3, 0}), FROM_PROGRAM(NAN)}, 1, VERDICT_INVALID, "starts at (1,1)"},
        {{PATH({0, 0}, {1, 1}, {3, 1}), FROM_PROGRAM(NAN)}, 1, VERDICT_INVALID, "ends at (3,1)"},
        {{.outcome = OUTCOME_COST, FROM_PROGRAM(4.41)}, 1, VERDICT_OPTIMAL, NULL},
        {{.outcome = OUTCOME_COST, FROM_PROGRAM(4.4)}, 0, VERDICT_INVALID, "least cost is"},
        {{.outcome = OUTCOME_COST, FROM_PROGRAM(4.5)}, 1, VERDICT_SUBOPTIMAL, "cost 4.5"},
    };
    Graph *graph = grid_graph("octile", BOARD);
    const Query query = {graph->board, &graph->rule.name, {0, 0}, {3, 0}};
    Judge judge = {.limits = limits_default()};
    Truth truth;
    Judgement judgement;
    judge_find_truth(&judge, &query, &truth, NULL, &(Error){0});
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        judge_answer(&judge, &query, &truth, &answers[i].answer, answers[i].promise, &judgement);
        const char *failure = answers[i].failure;
        if (judgement.verdict != answers[i].verdict ||
            judgement.blame != (failure ? BLAME_SOLVER : BLAME_NOBODY) ||
            (failure && !strstr(judgement.reason.message, failure))) {
            fail_msg("answer %zu: %s: %s", i, verdict_names[judgement.verdict],
                     judgement.reason.message);
        }
    }
    const Truth trusted = truth_of_expected(5);
    judge_answer(&judge, &query, &trusted, &answers[0].answer, 1, &judgement);
    assert_int_equal(judgement.blame, BLAME_CASE);
    truth.least.cost++;
    judge_answer(&judge, &query, &truth, &answers[0].answer, 1, &judgement);
    assert_int_equal(judgement.blame, BLAME_PATHRACE);
    judge_free(&judge);
    graph_release(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_single_move_is_judged_as_the_rule_says),
        cmocka_unit_test(the_truth_is_the_naive_distance),
        cmocka_unit_test(the_truth_on_a_huge_board_is_that_on_a_small_one),
        cmocka_unit_test(every_family_is_tested_and_has_a_definition), cmocka_unit_test(verdicts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
