// The promised search order, and the counters and limits that rest on it.
#include <stdlib.h>

#include "naive.h"
#include "testing.h"

static void check_order(Rig *rig, Graph *graph, Point start, Point goal) {
    const Answer *answer = rig_solve(rig, graph, start, goal);
    const NaiveResult naive = naive_search(graph, &rig->solver, start, goal);
    assert_true((answer->outcome == OUTCOME_PATH ? rig_cost(rig) : NAIVE_NO_PATH) == naive.cost);
    assert_int_equal(answer->metrics.expanded, naive.expanded);
    assert_int_equal(answer->metrics.generated, naive.generated);
    assert_int_equal(answer->metrics.reopened, naive.reopened);
}

static void counts_match_the_naive_search(UNUSED void **state) {
    static const char *const solvers[] = {"bfs",
                                          "greedy",
                                          "greedy:euclidean",
                                          "astar",
                                          "astar:zero",
                                          "astar:queue=heap",
                                          "astar:ties=fifo",
                                          "astar:ties=deep",
                                          "astar:euclidean",
                                          "astar:manhattan",
                                          "astar:octile",
                                          "astar:chebyshev",
                                          "astar:euclidean-floor",
                                          "astar:weight=2.5",
                                          "astar:weight=0.5",
                                          "astar:euclidean:weight=1.7:reopen=no",
                                          "astar:manhattan:ties=deep"};
    Random random = {.seed = 3};
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        Rig *rig = rig_create(solvers[i]);
        Rig *general = rig_create_general(solvers[i]);
        for (const char *const *moves = test_rules; *moves; moves++) {
            for (int32_t turn = 0; turn < 60; turn++) {
                Graph *graph = random_graph(*moves, turn == 0 ? 70 : 18, &random);
                const Point start = random_point(graph, &random);
                check_order(turn % 2 ? general : rig, graph, start, random_point(graph, &random));
                graph_release(graph);
            }
        }
        rig_free(general);
        rig_free(rig);
    }
}

static void assert_same_search(const Answer *a, const Answer *b) {
    assert_int_equal(a->outcome, b->outcome);
    assert_true(a->outcome != OUTCOME_PATH || a->cost == b->cost);
    assert_int_equal(a->metrics.expanded, b->metrics.expanded);
    assert_int_equal(a->metrics.generated, b->metrics.generated);
    assert_int_equal(a->metrics.necessary, b->metrics.necessary);
}

static void ring_and_heap_agree(UNUSED void **state) {
    static const char *const pairs[][2] = {{"astar", "astar:queue=heap"},
                                           {"astar:euclidean", "astar:euclidean:queue=heap"},
                                           {"astar:landmarks", "astar:landmarks:queue=heap"}};
    Random random = {.seed = 4};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Rig *ring = rig_create(pairs[i][0]);
        Rig *heap = rig_create(pairs[i][1]);
        for (const char *const *moves = test_rules; *moves; moves++) {
            Graph *graph = random_graph(*moves, 250, &random);
            for (int32_t turn = 0; turn < 20; turn++) {
                const Point start = random_point(graph, &random);
                const Point goal = random_point(graph, &random);
                assert_same_search(rig_solve(ring, graph, start, goal),
                                   rig_solve(heap, graph, start, goal));
            }
            graph_release(graph);
        }
        rig_free(ring);
        rig_free(heap);
    }
}

static void hashed_and_dense_nodes_agree(UNUSED void **state) {
    static const char *const solvers[] = {
        "bfs", "dijkstra", "bibfs", "astar", "astar:manhattan", "astar:ties=deep", "greedy"};
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        Rig *small = rig_create(solvers[i]);
        Rig *large = rig_create(solvers[i]);
        for (const char *const *moves = test_rules; *moves; moves++) {
            Graph *dense = open_graph(*moves, 200, 200);
            Graph *hashed = open_graph(*moves, MAX_OPEN_SIDE, MAX_OPEN_SIDE);
            assert_same_search(rig_solve(small, dense, (Point){1, 0}, (Point){21, 12}),
                               rig_solve(large, hashed, (Point){1, 0}, (Point){21, 12}));
            graph_release(dense);
            graph_release(hashed);
        }
        rig_free(small);
        rig_free(large);
    }
}

static void necessary_counts_the_cells_below_the_optimum(UNUSED void **state) {
    static const char *const solvers[] = {"dijkstra", "astar", "astar:ties=fifo"};
    Random random = {.seed = 5};
    for (size_t turn = 0; turn < 900; turn++) {
        Rig *rig = rig_create(solvers[turn / test_rule_count % COUNT_OF(solvers)]);
        Graph *graph = random_graph(test_rules[turn % test_rule_count], 14, &random);
        const Point start = random_point(graph, &random);
        const Answer *answer = rig_solve(rig, graph, start, random_point(graph, &random));
        const int32_t width = graph->board->shape.width;
        Cost *distances = naive_distances(graph, start);
        int64_t below = 0;
        for (int32_t cell = 0;
             answer->outcome == OUTCOME_PATH && cell < shape_area(&graph->board->shape); cell++) {
            const Cost h = answer->outcome == OUTCOME_PATH
                               ? estimate_cost(&rig->searcher.search.estimator,
                                               (Point){cell % width, cell / width})
                               : 0;
            below += distances[cell] != NAIVE_NO_PATH && distances[cell] + h < rig_cost(rig);
        }
        assert_int_equal(answer->metrics.necessary,
                         answer->outcome == OUTCOME_PATH ? below : ABSENT);
        free(distances);
        rig_free(rig);
        graph_release(graph);
    }
}

static void limits_stop_a_search_and_leave_the_next_whole(UNUSED void **state) {
    Graph *graphs[] = {grid_graph("king", "..#..../..#.#../....#.."),
                       grid_graph("octile", "..#..../..#.#../....#.."),
                       grid_graph("any-angle", "..#..../..#.#../....#..")};
    const Point start = {0, 0};
    const Point goal = {6, 2};
    for (size_t turn = 0; built_in_algorithms[turn / 2]; turn++) {
        const Algorithm *const *each = &built_in_algorithms[turn / 2];
        Rig *rig = (turn % 2 && (*each)->general ? rig_create_general : rig_create)((*each)->name);
        Graph *graph = graphs[(*each)->needs & TRAIT_ANY_ANGLE ? 2 : *each != &algorithm_bibfs];
        const Answer whole = *rig_solve(rig, graph, start, goal);
        rig->searcher.limits.expansions = whole.metrics.expanded - 1;
        assert_int_equal(rig_solve(rig, graph, start, goal)->outcome, OUTCOME_LIMIT);
        rig->searcher.limits.expansions++;
        assert_same_search(rig_solve(rig, graph, start, goal), &whole);
        // Memory runs out at each place in turn, until there is enough.
        for (rig->searcher.limits.memory = 1;
             rig_solve(rig, graph, start, goal)->outcome == OUTCOME_LIMIT;) {
            rig->searcher.limits.memory += 100;
        }
        assert_true(rig->searcher.limits.memory > 1);
        assert_same_search(&rig->searcher.search.answer, &whole);
        rig_free(rig);
    }
    graph_release(graphs[0]);
    graph_release(graphs[1]);
    graph_release(graphs[2]);
}

static void a_huge_weight_saturates(UNUSED void **state) {
    Graph *graph = grid_graph("grid4", ".#./.#./...");
    Rig *rig = rig_create("astar:weight=1e200");
    assert_true(rig_solve(rig, graph, (Point){0, 0}, (Point){2, 0})->cost == 6);
    rig_free(rig);
    graph_release(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_the_naive_search),
        cmocka_unit_test(ring_and_heap_agree),
        cmocka_unit_test(hashed_and_dense_nodes_agree),
        cmocka_unit_test(necessary_counts_the_cells_below_the_optimum),
        cmocka_unit_test(limits_stop_a_search_and_leave_the_next_whole),
        cmocka_unit_test(a_huge_weight_saturates)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
