// Closed-form ground truth against search.
#include <stdlib.h>

#include "judge/formula.h"
#include "naive.h"
#include "testing.h"

static void check_all_pairs(const char *moves, int32_t width, int32_t height) {
    Graph *graph = open_graph(moves, width, height);
    Reading reading;
    assert_true(reading_init(&reading, graph->board, &graph->rule.name));
    for (int32_t from = 0; from < width * height; from++) {
        const Point start = {from % width, from / width};
        Cost *distances = naive_distances(graph, start);
        for (int32_t to = 0; to < width * height; to++) {
            Walk walk;
            const FormulaResult result =
                formula_distance(&reading, start, (Point){to % width, to / width}, &walk);
            const bool may_be_unknown = graph->rule.family->takes & TAKES_LEGS;
            // What the searches rule out without searching must have no path.
            assert_false(rule_excludes(&graph->rule, start, (Point){to % width, to / width}) !=
                             (result == FORMULA_NO_PATH) &&
                         (may_be_unknown || result != FORMULA_NO_PATH));
            if (result == FORMULA_NONE
                    ? !may_be_unknown
                    : distances[to] != (result == FORMULA_PATH ? walk.cost : NAIVE_NO_PATH)) {
                fail_msg("%s on %dx%d, from cell %d to cell %d", moves, width, height, from, to);
            }
        }
        free(distances);
    }
    graph_release(graph);
}

static void every_board_up_to_12x12(UNUSED void **state) {
    for (const char *const *moves = test_rules; *moves; moves++) {
        for (int32_t size = 0; size < 144; size++) {
            check_all_pairs(*moves, size % 12 + 1, size / 12 + 1);
        }
    }
}

static void long_narrow_boards(UNUSED void **state) {
    for (int32_t narrow = 1; narrow <= 6; narrow++) {
        check_all_pairs("knight", narrow, 61);
        check_all_pairs("horse", 60, narrow);
    }
}

static Walk least_on(const char *moves, int32_t side, Point start, Point goal) {
    Graph *graph = open_graph(moves, side, side);
    Reading reading;
    Walk walk;
    reading_init(&reading, graph->board, &graph->rule.name);
    assert_int_equal(formula_distance(&reading, start, goal, &walk), FORMULA_PATH);
    graph_release(graph);
    return walk;
}

static void far_corners(UNUSED void **state) {
    const int32_t far = MAX_OPEN_SIDE;
    // Each pair of leaps goes three cells along the diagonal.
    assert_int_equal(least_on("knight", far, (Point){0, 0}, (Point){far - 1, far - 1}).steps,
                     666666666);
    assert_int_equal(least_on("grid4", 0, (Point){-far, -far}, (Point){far, far}).cost,
                     LENGTH_STEP * 4000000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_board_up_to_12x12),
                                       cmocka_unit_test(long_narrow_boards),
                                       cmocka_unit_test(far_corners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
