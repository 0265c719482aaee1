// Terrain costs and own diagonals: the truth, the searches and the heuristics' promises.
#include <math.h>
#include <stdlib.h>

#include "app/memory.h"
#include "judge/judge.h"
#include "naive.h"
#include "testing.h"

static void assert_close(double actual, double wanted) {
    assert_true(actual == wanted || fabs(actual - wanted) <= 1e-9 * wanted);
}

static void every_promise_holds_against_the_naive_distance(UNUSED void **state) {
    static const char *const solvers[] = {"dijkstra",
                                          "bfs",
                                          "bibfs",
                                          "astar",
                                          "astar:queue=heap",
                                          "astar:ties=deep",
                                          "astar:landmarks",
                                          "astar:euclidean",
                                          "astar:manhattan",
                                          "astar:chebyshev",
                                          "astar:octile",
                                          "astar:zero",
                                          "astar:weight=2",
                                          "greedy",
                                          "astar:euclidean-floor",
                                          "biastar",
                                          "biastar:landmarks",
                                          "idastar",
                                          "idastar:euclidean-floor",
                                          "dfs",
                                          "dstar-lite",
                                          "hubs"};
    Rig *rigs[COUNT_OF(solvers)];
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        rigs[i] = rig_create(solvers[i]);
    }
    Random random = {.seed = 12};
    Judge judge = {.limits = limits_default()};
    for (size_t turn = 0; turn < 70 * test_rule_count; turn++) {
        Graph *graph = random_priced_graph(test_rules[turn % test_rule_count], 13, &random);
        const Shape *shape = &graph->board->shape;
        const Point start = random_point(graph, &random);
        double *distances = naive_priced_distances(graph, start);
        for (int32_t pair = 0; pair < 4; pair++) {
            const Query query = {graph->board, &graph->rule.name, start,
                                 random_point(graph, &random)};
            Truth truth;
            assert_int_equal(judge_find_truth(&judge, &query, &truth, NULL, &(Error){0}),
                             BLAME_NOBODY);
            assert_close(truth.reachable ? truth.value : (double)INFINITY,
                         distances[query.goal.y * shape->width + query.goal.x]);
            for (size_t i = 0; i < COUNT_OF(solvers); i++) {
                Judgement judgement;
                judge_answer(&judge, &query, &truth, rig_solve(rigs[i], graph, start, query.goal),
                             solver_promise(&rigs[i]->solver, &graph->rule, shape), &judgement);
                if (judgement.blame != BLAME_NOBODY) {
                    fail_msg("%s under %s: %s", solvers[i], graph->rule.name.text,
                             judgement.reason.message);
                }
                assert_int_equal(judgement.verdict == VERDICT_SKIPPED,
                                 !solver_applies(&rigs[i]->solver, &graph->rule, shape));
            }
        }
        free(distances);
        graph_release(graph);
    }
    judge_free(&judge);
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        rig_free(rigs[i]);
    }
}

static void promises_follow_the_diagonal(UNUSED void **state) {
    static const struct {
        const char *solver;
        const char *moves;
        double promise;
    } promises[] = {{"astar:octile", "octile:diagonal=1.41", 1},
                    {"astar:octile", "octile:diagonal=9", 1},
                    {"astar:euclidean", "octile:diagonal=1.41", 0},
                    {"astar:euclidean", "octile:diagonal=1.42", 1},
                    {"astar:manhattan", "octile:diagonal=1.99", 0},
                    {"astar:manhattan", "octile:diagonal=2", 1},
                    {"astar:manhattan", "hex", 0},
                    {"astar:chebyshev", "hex-odd-q", 1},
                    {"bfs", "octile:diagonal=1.5", 0},
                    {"bfs", "hex-even-r", 1}};
    for (size_t i = 0; i < COUNT_OF(promises); i++) {
        Rig *rig = rig_create(promises[i].solver);
        const Rule rule = rule_named(promises[i].moves);
        assert_true(solver_promise(&rig->solver, &rule, &(Shape){.width = 9, .height = 9}) ==
                    promises[i].promise);
        rig_free(rig);
    }
}

// The whole range of costs, along a path whose sum is past what 64 bits of billionths hold.
static void a_dear_path_keeps_its_cheapest_cell(UNUSED void **state) {
    enum { SIDE = 600 };
    uint8_t *walls = allocate(SIDE, SIDE);
    double *costs = allocate((size_t)SIDE * SIDE, sizeof *costs);
    for (int32_t cell = 0; cell < SIDE * SIDE; cell++) {
        const int32_t y = cell / SIDE;
        walls[cell] = y % 2 == 1 && cell % SIDE != (y % 4 == 1 ? SIDE - 1 : 0);
        costs[cell] = cell == 1 ? 0.001 : 1e6;
    }
    Board *board = board_create_with_costs(SIDE, SIDE, walls, costs);
    const Rule rule = rule_named("grid4");
    Graph *graph = graph_create(board, &rule);
    const Query query = {board, &rule.name, {0, 0}, {0, SIDE - 2}};
    Judge judge = {.limits = limits_default()};
    Truth truth;
    Judgement judgement;
    Rig *rig = rig_create("astar");
    assert_int_equal(judge_find_truth(&judge, &query, &truth, NULL, &(Error){0}), BLAME_NOBODY);
    judge_answer(&judge, &query, &truth, rig_solve(rig, graph, query.start, query.goal),
                 PROMISE_OPTIMAL, &judgement);
    assert_int_equal(judgement.verdict, VERDICT_OPTIMAL);
    assert_int_equal(truth.least.steps, SIDE / 2 * (SIDE + 1) - 2);
    assert_true(judgement.cost ==
                (truth.least.steps - 1) * ticks_of_value(1e6) + ticks_of_value(0.001));
    rig_free(rig);
    judge_free(&judge);
    graph_release(graph);
    board_release(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_promise_holds_against_the_naive_distance),
        cmocka_unit_test(promises_follow_the_diagonal),
        cmocka_unit_test(a_dear_path_keeps_its_cheapest_cell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
