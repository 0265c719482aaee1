// Closed-form ground truth against search.
#include <stdlib.h>

#include "check/formula.h"
#include "naive.h"
#include "testing.h"

static void check_all_pairs(const char *moves, int32_t width, int32_t height) {
    Graph *graph = open_graph(moves, width, height);
    for (int32_t from = 0; from < width * height; from++) {
        const Point start = {from % width, from / width};
        Cost *distances = naive_distances(graph, start);
        for (int32_t to = 0; to < width * height; to++) {
            Walk walk;
            const FormulaResult result = formula_distance(&graph->board->shape, &graph->rule, start,
                                                          (Point){to % width, to / width}, &walk);
            const bool may_be_unknown = rule_leaps(&graph->rule) && !rule_is_knight(&graph->rule);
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

static void far_corners(UNUSED void **state) {
    const Shape shape = {.width = MAX_OPEN_SIDE, .height = MAX_OPEN_SIDE};
    const Point far = {MAX_OPEN_SIDE - 1, MAX_OPEN_SIDE - 1};
    const Rule knight = rule_named("knight");
    const Rule grid = rule_named("grid4");
    Walk walk;
    // Each pair of leaps goes three cells along the diagonal.
    assert_int_equal(formula_distance(&shape, &knight, (Point){0, 0}, far, &walk), FORMULA_PATH);
    assert_int_equal(walk.steps, 666666666);
    formula_distance(&(Shape){0}, &grid, (Point){-MAX_OPEN_SIDE, -MAX_OPEN_SIDE},
                     (Point){MAX_OPEN_SIDE, MAX_OPEN_SIDE}, &walk);
    assert_int_equal(walk.cost, COST_STRAIGHT * 4000000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_board_up_to_12x12),
                                       cmocka_unit_test(long_narrow_boards),
                                       cmocka_unit_test(far_corners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
