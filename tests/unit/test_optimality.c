// Every exact solver against the naive one.
#include <stdlib.h>
#include <string.h>

#include "app/memory.h"
#include "naive.h"
#include "testing.h"

static const char *const solvers[] = {"bfs",
                                      "dijkstra",
                                      "bibfs",
                                      "jps",
                                      "jps+",
                                      "astar",
                                      "astar:zero",
                                      "astar:landmarks",
                                      "astar:queue=heap",
                                      "astar:ties=deep",
                                      "astar:euclidean",
                                      "astar:euclidean-floor",
                                      "astar:leaper-bound",
                                      "astar:chebyshev:ties=fifo",
                                      "biastar",
                                      "biastar:landmarks",
                                      "biastar:euclidean-floor",
                                      "dfs",
                                      "dstar-lite",
                                      "dstar-lite:landmarks",
                                      "dstar-lite:zero",
                                      "hubs"};
static Rig *rigs[COUNT_OF(solvers)];

// The rigs live through all the tests, so that anything left over from a search would show.
static int set_up(UNUSED void **state) {
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        rigs[i] = rig_create(solvers[i]);
    }
    return 0;
}

static int tear_down(UNUSED void **state) {
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        rig_free(rigs[i]);
    }
    return 0;
}

static bool is_documented_to_apply(const char *solver, const char *moves) {
    if (strncmp(solver, "jps", 3) == 0 || strcmp(solver, "hubs") == 0) {
        return strcmp(moves, "octile") == 0;
    }
    if (strcmp(solver, "astar:leaper-bound") == 0) {
        return strstr(moves, "knight") || strstr(moves, "horse") || strstr(moves, "leaper");
    }
    return strcmp(solver, "bibfs") != 0 || !strstr(moves, "octile");
}

static void check_answer(Rig *rig, Graph *graph, Point start, Point goal, Cost least) {
    const Answer *answer = rig_solve(rig, graph, start, goal);
    if (!is_documented_to_apply(rig->solver.name, graph->rule.name.text)) {
        assert_int_equal(answer->outcome, OUTCOME_SKIPPED);
        return;
    }
    assert_int_equal(answer->outcome, least == NAIVE_NO_PATH ? OUTCOME_NO_PATH : OUTCOME_PATH);
    if (least == NAIVE_NO_PATH) {
        return;
    }
    const Path path = answer->path;
    Cost walked = 0;
    for (size_t i = 1; i < path.length; i++) {
        const Cost move = naive_move(graph, path.points[i - 1], path.points[i]);
        assert_true(move > 0);
        walked += move;
    }
    assert_true(point_equal(path.points[0], start) &&
                point_equal(path.points[path.length - 1], goal));
    assert_true(rig_cost(rig) == walked);
    if (walked != least &&
        solver_promise(&rig->solver, &graph->rule, &graph->board->shape) == PROMISE_OPTIMAL) {
        fail_msg("%s under %s on %dx%d from (%d,%d) to (%d,%d) is not optimal", rig->solver.name,
                 graph->rule.name.text, graph->board->shape.width, graph->board->shape.height,
                 start.x, start.y, goal.x, goal.y);
    }
}

// To every cell, or with `random` to a few.
static void check_from(Graph *graph, Point start, size_t solver_count, Random *random) {
    const Shape *shape = &graph->board->shape;
    Cost *distances = naive_distances(graph, start);
    for (int32_t turn = 0; turn < (random ? 4 : shape_area(shape)); turn++) {
        const Point goal = random ? random_point(graph, random)
                                  : (Point){turn % shape->width, turn / shape->width};
        for (size_t i = 0; i < solver_count; i++) {
            check_answer(rigs[i], graph, start, goal, distances[goal.y * shape->width + goal.x]);
        }
    }
    free(distances);
}

static void all_pairs_on_open_boards_up_to_8x8(UNUSED void **state) {
    for (const char *const *moves = test_rules; *moves; moves++) {
        for (int32_t size = 0; size < 64; size++) {
            const int32_t width = size % 8 + 1;
            Graph *graph = open_graph(*moves, width, size / 8 + 1);
            for (int32_t cell = 0; cell < shape_area(&graph->board->shape); cell++) {
                check_from(graph, (Point){cell % width, cell / width}, 8, NULL);
            }
            graph_release(graph);
        }
    }
}

static void random_boards_with_walls(UNUSED void **state) {
    Random random = {.seed = 1};
    for (const char *const *moves = test_rules; *moves; moves++) {
        for (int32_t turn = 0; turn < 150; turn++) {
            Graph *graph = random_graph(*moves, turn % 30 == 0 ? 90 : 16, &random);
            check_from(graph, random_point(graph, &random), COUNT_OF(solvers), &random);
            check_from(graph, random_point(graph, &random), COUNT_OF(solvers), &random);
            graph_release(graph);
        }
    }
}

// With few walls, jumps run across several words of the scan.
static void long_jumps(UNUSED void **state) {
    Random random = {.seed = 2};
    for (int32_t turn = 0; turn < 60; turn++) {
        const int32_t width = random_between(&random, 50, 200);
        const int32_t height = 206 - width;
        uint8_t *walls = allocate((size_t)width, (size_t)height);
        for (int32_t count = turn * 4; count > 0; count--) {
            walls[random_between(&random, 0, width * height - 1)] = 1;
        }
        Graph *graph = walled_graph("octile", width, height, walls);
        check_from(graph, random_point(graph, &random), 6, &random);
        graph_release(graph);
    }
}

// Two million steps pass any cost that 32 bits, or a careless share of 64, could hold.
static void winding_path_twice(UNUSED void **state) {
    enum { SIDE = 2001 };
    uint8_t *walls = allocate(SIDE, SIDE);
    for (int32_t y = 1; y < SIDE; y += 2) {
        for (int32_t x = 0; x < SIDE; x++) {
            walls[y * SIDE + x] = x != (y % 4 == 1 ? SIDE - 1 : 0);
        }
    }
    Graph *graph = walled_graph("octile", SIDE, SIDE, walls);
    const Cost least = (Cost)LENGTH_STEP * (1001 * 2000 + 2000);
    const Point ends[] = {{0, 0}, {SIDE - 1, SIDE - 1}};
    for (size_t i = 0; i < 9; i++) {
        check_answer(rigs[i], graph, ends[0], ends[1], least);
        check_answer(rigs[i], graph, ends[1], ends[0], least);
    }
    graph_release(graph);
}

static void search_numbers_run_out(UNUSED void **state) {
    Graph *graph = grid_graph("octile", "..../.##./....");
    Rig *rig = rig_create("astar");
    check_answer(rig, graph, (Point){0, 0}, (Point){3, 2}, (Cost)5 * LENGTH_STEP);
    rig->workspace.packed.nodes.highest = UINT64_MAX - (UINT64_C(1) << 41) + 1;
    for (int32_t turn = 0; turn < 40; turn++) {
        check_answer(rig, graph, (Point){turn % 2 * 3, 0}, (Point){3 - turn % 2 * 3, 2},
                     (Cost)5 * LENGTH_STEP);
    }
    assert_true(rig->workspace.packed.nodes.highest < UINT64_C(1) << 60);
    rig_free(rig);
    graph_release(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_pairs_on_open_boards_up_to_8x8),
        cmocka_unit_test(random_boards_with_walls), cmocka_unit_test(long_jumps),
        cmocka_unit_test(winding_path_twice), cmocka_unit_test(search_numbers_run_out)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
