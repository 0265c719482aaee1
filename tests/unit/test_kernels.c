// Each packed kernel against the general search: the same costs, and the same counts where the
// order is promised.
#include <string.h>

#include "app/names.h"
#include "testing.h"

typedef enum { SAME_COST, SAME_NECESSARY, SAME_COUNTS } Likeness;

static const struct {
    const char *packed;
    const char *general;
    Likeness likeness;
} pairs[] = {
    {"bfs", NULL, SAME_COUNTS},
    {"bibfs", NULL, SAME_COST},
    {"dijkstra", NULL, SAME_NECESSARY},
    {"jps", "dijkstra", SAME_COST},
    {"jps+", "dijkstra", SAME_COST},
    {"dstar-lite", "dijkstra", SAME_COST},
    {"greedy", NULL, SAME_COUNTS},
    {"astar:euclidean:weight=40", NULL, SAME_COUNTS},
    {"astar:euclidean:weight=0.0001", NULL, SAME_COUNTS},
    {"astar", NULL, SAME_COUNTS},
    {"astar:zero", NULL, SAME_COUNTS},
    {"astar:landmarks", NULL, SAME_COUNTS},
    {"astar:euclidean", NULL, SAME_COUNTS},
    {"astar:manhattan", NULL, SAME_COUNTS},
    {"astar:queue=heap", NULL, SAME_COUNTS},
    {"astar:ties=deep", NULL, SAME_COUNTS},
    {"astar:euclidean-floor:ties=fifo", NULL, SAME_COUNTS},
    {"astar:weight=1.7:reopen=no", NULL, SAME_COUNTS},
};

static Names kernels_used;

static void count_expansion(void *context, const SearchEvent *event) {
    *(int64_t *)context += event->kind == CELL_EXPANDED;
}

static void compare(Rig *packed, Rig *general, Likeness likeness, Graph *graph, Point start,
                    Point goal) {
    const Answer *fast = rig_solve(packed, graph, start, goal);
    if (!solver_applies(&packed->solver, &graph->rule, &graph->board->shape)) {
        assert_int_equal(fast->outcome, OUTCOME_SKIPPED);
        return;
    }
    const Answer *plain = rig_solve(general, graph, start, goal);
    names_add(&kernels_used, packed->searcher.kernel->name);
    assert_string_equal(general->searcher.kernel->name, "general");
    assert_in_range(fast->outcome, OUTCOME_PATH, OUTCOME_NO_PATH);
    assert_int_equal(fast->outcome, plain->outcome);
    assert_true(rig_cost(packed) == rig_cost(general));
    if (likeness >= SAME_NECESSARY) {
        assert_int_equal(fast->metrics.necessary, plain->metrics.necessary);
    }
    if (likeness == SAME_COUNTS) {
        assert_int_equal(fast->metrics.expanded, plain->metrics.expanded);
        assert_int_equal(fast->metrics.generated, plain->metrics.generated);
        assert_int_equal(fast->metrics.reopened, plain->metrics.reopened);
        assert_true(fast->metrics.h_start == plain->metrics.h_start);
        assert_int_equal(fast->path.length, plain->path.length);
        assert_true(fast->path.length == 0 || memcmp(fast->path.points, plain->path.points,
                                                     fast->path.length * sizeof(Point)) == 0);
    }
}

// A watched search is the same search, and its observer sees every expansion.
static void compare_watched(Rig *rig, Graph *graph, Point start, Point goal) {
    const Metrics unwatched = rig_solve(rig, graph, start, goal)->metrics;
    int64_t seen = 0;
    searcher_watch(&rig->searcher, &(Observer){count_expansion, &seen});
    const Answer *answer = rig_solve(rig, graph, start, goal);
    if (answer->outcome != OUTCOME_SKIPPED) {
        names_add(&kernels_used, rig->searcher.kernel->name);
        assert_int_equal(seen, unwatched.expanded);
        assert_int_equal(answer->metrics.generated, unwatched.generated);
    }
    searcher_watch(&rig->searcher, NULL);
}

static void compare_on(Graph *(*make)(const char *moves, int32_t turn, Random *random),
                       int32_t turns) {
    Random random = {.seed = 10};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Rig *packed = rig_create(pairs[i].packed);
        Rig *general = rig_create_general(pairs[i].general ? pairs[i].general : pairs[i].packed);
        for (int32_t turn = 0; turn < turns * (int32_t)test_rule_count; turn++) {
            Graph *graph = make(test_rules[turn / turns], turn % turns, &random);
            Point ends[2];
            for (size_t end = 0; end < 2; end++) {
                ends[end] = random_point(graph, &random);
                ends[end] = graph->dense ? ends[end] : (Point){ends[end].x % 24, ends[end].y % 24};
            }
            compare(packed, general, pairs[i].likeness, graph, ends[0], ends[1]);
            compare_watched(packed, graph, ends[0], ends[1]);
            graph_release(graph);
        }
        rig_free(packed);
        rig_free(general);
    }
}

static Graph *with_walls(const char *moves, int32_t turn, Random *random) {
    return random_graph(moves, turn % 10 == 0 ? 80 : 16, random);
}

static Graph *with_costs(const char *moves, int32_t turn, Random *random) {
    return random_priced_graph(moves, turn % 10 == 0 ? 60 : 14, random);
}

static Graph *huge(const char *moves, UNUSED int32_t turn, UNUSED Random *random) {
    return open_graph(moves, MAX_OPEN_SIDE, MAX_OPEN_SIDE);
}

static void on_boards_with_walls(UNUSED void **state) {
    compare_on(with_walls, 60);
}

static void on_boards_with_costs(UNUSED void **state) {
    compare_on(with_costs, 40);
}

static void on_huge_boards(UNUSED void **state) {
    compare_on(huge, 4);
}

static void every_kernel_was_compared(UNUSED void **state) {
    for (const Algorithm *const *each = built_in_algorithms; *each; each++) {
        for (size_t list = 0; list < MOST_KERNEL_LISTS; list++) {
            for (const Kernel *kernel = (*each)->packed[list]; kernel && kernel->name; kernel++) {
                // test_hubs.c has the one that makes no search.
                if (strcmp(kernel->name, "hubs") != 0 && !names_has(&kernels_used, kernel->name)) {
                    fail_msg("no test reaches the kernel %s", kernel->name);
                }
            }
        }
    }
    names_free(&kernels_used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_boards_with_walls), cmocka_unit_test(on_boards_with_costs),
        cmocka_unit_test(on_huge_boards), cmocka_unit_test(every_kernel_was_compared)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
