// The public interface, on one thread and on several.
#include <pathrace.h>
#include <pthread.h>
#include <string.h>

#include "testing.h"

enum { SIDE = 40, THREADS = 4 };

typedef struct {
    pr_board *board;
    const char *solver;
    double total;
} Job;

static void *solve_a_row(void *context) {
    Job *job = context;
    pr_searcher *searcher = NULL;
    pr_result result;
    const bool made = pr_searcher_create(job->board, job->solver, &searcher, NULL) == PR_OK;
    for (int32_t x = 0; made && x < SIDE; x++) {
        pr_solve(searcher, (pr_point){x, 0}, (pr_point){0, SIDE - 1}, &result, NULL);
        job->total += result.cost;
    }
    pr_searcher_destroy(searcher);
    return NULL;
}

static void threads_share_a_board_and_build_its_tables_once(UNUSED void **state) {
    static const char *const solvers[THREADS] = {"dijkstra", "astar:landmarks", "hubs", "jps+"};
    uint8_t walls[SIDE * SIDE] = {0};
    memset(walls + SIDE * SIDE / 2, 7, SIDE - 3);
    pr_board *board = NULL;
    assert_int_equal(pr_board_create(SIDE, SIDE, walls, "octile", &board, NULL), PR_OK);
    Job jobs[2 * THREADS] = {0};
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        jobs[i] = (Job){board, solvers[i % THREADS], 0};
        assert_int_equal(pthread_create(&threads[i], NULL, solve_a_row, &jobs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        pthread_join(threads[i], NULL);
        assert_true(jobs[i].total == jobs[0].total && jobs[i].total > SIDE * SIDE);
    }
    pr_board_destroy(board);
}

static void failures_have_a_status_and_a_message(UNUSED void **state) {
    pr_board *board = NULL;
    pr_searcher *searcher = NULL;
    pr_result result;
    pr_error error;
    assert_int_equal(pr_board_create(0, 5, NULL, NULL, &board, &error), PR_BAD_INPUT);
    assert_int_equal(pr_board_load("no such file", NULL, &board, &error), PR_BAD_INPUT);
    assert_int_equal(pr_board_create(3, 3, NULL, "knigth", &board, &error), PR_BAD_INPUT);
    assert_non_null(strstr(error.message, "did you mean 'knight'"));
    assert_int_equal(pr_board_create(3, 3, NULL, NULL, &board, &error), PR_OK);
    assert_int_equal(pr_searcher_create(board, "jps", &searcher, &error), PR_BAD_INPUT);
    assert_int_equal(pr_searcher_create(board, NULL, &searcher, &error), PR_OK);
    const pr_point path[] = {{0, 0}, {2, 1}, {2, 2}};
    assert_int_equal(pr_check_path(board, path, 3, NULL, &error), PR_INVALID_PATH);
    assert_non_null(strstr(error.message, "move 2"));
    assert_int_equal(pr_check_path(board, NULL, 0, NULL, &error), PR_INVALID_PATH);
    pr_board_destroy(board); // the searcher keeps it alive
    assert_int_equal(pr_solve(searcher, path[0], (pr_point){1, 1}, &result, &error), PR_NO_PATH);
    assert_int_equal(pr_solve(searcher, path[0], (pr_point){3, 1}, &result, &error), PR_BAD_INPUT);
    assert_int_equal(pr_solve(searcher, path[0], path[2], &result, &error), PR_OK);
    assert_int_equal(result.length, 5);
    pr_searcher_destroy(searcher);
}

static void a_map_is_loaded_with_its_default_rule(UNUSED void **state) {
    pr_board *board = NULL;
    pr_searcher *searcher = NULL;
    pr_result result;
    assert_int_equal(pr_board_load("datasets/maps/horse-9x10.txt", NULL, &board, NULL), PR_OK);
    assert_int_equal(pr_board_width(board), 9);
    assert_int_equal(pr_board_height(board), 10);
    assert_int_equal(pr_searcher_create(board, "bfs", &searcher, NULL), PR_OK);
    assert_int_equal(pr_solve(searcher, (pr_point){2, 0}, (pr_point){6, 1}, &result, NULL), PR_OK);
    assert_true(result.cost == 5);
    pr_searcher_destroy(searcher);
    pr_board_destroy(board);
}

static void a_board_has_costs_from_memory_or_a_legend(UNUSED void **state) {
    double costs[] = {1, 5, 1, 0.5, 0, 0.5};
    pr_board *board = NULL;
    pr_searcher *searcher = NULL;
    pr_result result;
    pr_error error;
    assert_int_equal(pr_board_create_with_costs(3, 2, NULL, costs, NULL, &board, &error),
                     PR_BAD_INPUT);
    assert_non_null(strstr(error.message, "cell (1,1): a cost of 0"));
    assert_int_equal(pr_board_create_with_costs(3, 2, (const uint8_t[]){0, 0, 0, 0, 1, 0}, costs,
                                                "hex:charge=mean", &board, NULL),
                     PR_OK);
    assert_true(pr_board_cost(board, (pr_point){1, 0}) == 5 &&
                pr_board_cost(board, (pr_point){1, 1}) == 0);
    assert_int_equal(pr_searcher_create(board, "hubs", &searcher, NULL), PR_BAD_INPUT);
    assert_int_equal(pr_searcher_create(board, "biastar", &searcher, NULL), PR_OK);
    assert_int_equal(pr_solve(searcher, (pr_point){0, 1}, (pr_point){2, 0}, &result, NULL), PR_OK);
    double walked = 0;
    assert_int_equal(pr_check_path(board, result.points, result.length, &walked, NULL), PR_OK);
    assert_true(result.cost == 5.75 && walked == 5.75);
    pr_searcher_destroy(searcher);
    pr_board_destroy(board);
    assert_int_equal(
        pr_board_load_with_legend("datasets/maps/classroom.txt", "1=7", NULL, &board, NULL), PR_OK);
    assert_true(pr_board_cost(board, (pr_point){5, 0}) == 7);
    pr_board_destroy(board);
    const char *frame = "tests/cli/frames/pandas-two-wide.csv";
    assert_int_equal(pr_board_load_matrix(frame, "other=value", "row", NULL, &board, NULL), PR_OK);
    assert_true(pr_board_height(board) == 3 && pr_board_cost(board, (pr_point){1, 0}) == 9);
    pr_board_destroy(board);
    assert_int_equal(pr_board_load_matrix(frame, NULL, "top", NULL, &board, NULL), PR_BAD_INPUT);
}

static void an_any_angle_path_bends_at_a_corner(UNUSED void **state) {
    pr_board *board = NULL;
    pr_searcher *searcher = NULL;
    pr_real_result result;
    pr_result whole;
    double walked = 0;
    const uint8_t walls[] = {0, 0, 0, 0, 1, 0};
    assert_int_equal(pr_board_create(3, 2, walls, "any-angle", &board, NULL), PR_OK);
    assert_int_equal(pr_searcher_create(board, "astar", &searcher, NULL), PR_OK);
    assert_int_equal(pr_solve(searcher, (pr_point){0, 0}, (pr_point){2, 1}, &whole, NULL),
                     PR_BAD_INPUT);
    assert_int_equal(pr_solve_real(searcher, (pr_point){0, 0}, (pr_point){2, 1}, &result, NULL),
                     PR_OK);
    assert_true(result.length == 3 && result.points[1].x == 1.5 && result.points[1].y == 0.5);
    assert_int_equal(pr_check_real_path(board, result.points, 3, &walked, NULL), PR_OK);
    assert_float_equal(walked, 2.288245611, 1e-6);
    assert_float_equal(result.cost, walked, 1e-6);
    const pr_real_point clipped[] = {{0, 0}, {2, 1}};
    assert_int_not_equal(pr_check_real_path(board, clipped, 2, &walked, NULL), PR_OK);
    pr_searcher_destroy(searcher);
    pr_board_destroy(board);
}

static double cost_across(pr_searcher *searcher) {
    pr_result result;
    const pr_status status = pr_solve(searcher, (pr_point){0, 0}, (pr_point){2, 0}, &result, NULL);
    return status == PR_OK ? result.cost : -1;
}

static void searchers_follow_a_board_that_changes(UNUSED void **state) {
    static const char *const solvers[] = {"dijkstra", "astar", "astar:landmarks", "dstar-lite"};
    static const struct {
        pr_change change;
        double cost;
    } steps[] = {{{{1, 0}, 0}, 4}, {{{1, 1}, 0}, -1}, {{{1, 1}, 0.5}, 3.5}, {{{1, 0}, 2}, 3}};
    for (size_t i = 0; i < COUNT_OF(solvers); i++) {
        pr_board *board = NULL;
        pr_searcher *searcher = NULL;
        assert_int_equal(pr_board_create(3, 2, NULL, "grid4", &board, NULL), PR_OK);
        assert_int_equal(pr_searcher_create(board, solvers[i], &searcher, NULL), PR_OK);
        assert_true(cost_across(searcher) == 2);
        for (size_t step = 0; step < COUNT_OF(steps); step++) {
            assert_int_equal(pr_board_change(board, &steps[step].change, 1, NULL), PR_OK);
            assert_float_equal(cost_across(searcher), steps[step].cost, 1e-6);
        }
        const pr_change half_bad[] = {{{1, 0}, 1}, {{3, 0}, 1}};
        assert_int_equal(pr_board_change(board, half_bad, 2, NULL), PR_BAD_INPUT);
        assert_float_equal(cost_across(searcher), 3, 1e-6);
        pr_searcher_destroy(searcher);
        pr_board_destroy(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searchers_follow_a_board_that_changes),
        cmocka_unit_test(an_any_angle_path_bends_at_a_corner),
        cmocka_unit_test(threads_share_a_board_and_build_its_tables_once),
        cmocka_unit_test(a_board_has_costs_from_memory_or_a_legend),
        cmocka_unit_test(failures_have_a_status_and_a_message),
        cmocka_unit_test(a_map_is_loaded_with_its_default_rule)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
