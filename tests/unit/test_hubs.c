// Hub labels in both their forms, against the judge.
#include <sched.h>
#include <string.h>

#include "input/generate.h"
#include "judge/judge.h"
#include "search/hubs/labels.h"
#include "testing.h"

static Graph *random_map(int32_t turn, Random *random) {
    const int32_t most_side = turn % 20 == 0 ? 90 : 24;
    const int32_t width = random_between(random, 1, most_side);
    const int32_t height = random_between(random, 1, most_side);
    const int32_t percent = random_between(random, 0, turn % 3 ? 40 : 6);
    Board *board =
        generate_board(&map_kinds[turn / 2 % 4], width, height, percent, &(CostList){0}, random);
    const Rule rule = rule_named("octile");
    Graph *graph = graph_create(board, &rule);
    board_release(board);
    return graph;
}

// Builds its labels within that many bytes.
static const Table *labels_within(Graph *graph, size_t most_bytes) {
    bool built = false;
    graph_table(graph, &move_table, (TableOrder){0}, &built);
    return graph_table(graph, &hub_table, (TableOrder){.most_bytes = most_bytes}, &built);
}

static void every_answer_is_optimal(UNUSED void **state) {
    Random random = {.seed = 14};
    Judge judge = {.limits = limits_default()};
    Rig *rig = rig_create("hubs");
    int32_t forms[2] = {0};
    for (int32_t turn = 0; turn < 1200; turn++) {
        Graph *graph = random_map(turn, &random);
        const size_t least_bytes = corners_bytes(graph, 0);
        const HubLabels *labels = labels_within(graph, turn % 2 ? SIZE_MAX : 6 * least_bytes)->data;
        forms[labels->for_cells] += !labels->refusal && labels->hub_count > 0;
        for (int32_t pair = 0; pair < 60 && !labels->refusal; pair++) {
            Query query = {graph->board, &graph->rule.name, random_point(graph, &random), {0}};
            query.goal = random_point(graph, &random);
            Truth truth;
            Judgement judgement;
            judge_find_truth(&judge, &query, &truth, NULL, &(Error){0});
            judge_answer(&judge, &query, &truth, rig_solve(rig, graph, query.start, query.goal),
                         PROMISE_OPTIMAL, &judgement);
            if (judgement.verdict > VERDICT_NO_PATH) {
                fail_msg("turn %d, pair %d: %s", turn, pair, judgement.reason.message);
            }
        }
        graph_release(graph);
    }
    assert_true(forms[0] > 200 && forms[1] > 200);
    rig_free(rig);
    judge_free(&judge);
}

static void labels_that_do_not_fit_are_a_limit(UNUSED void **state) {
    Graph *graph = grid_graph("octile", ".../.#./...");
    Rig *rig = rig_create("hubs");
    assert_int_equal(labels_within(graph, corners_bytes(graph, 4) + 100)->held_bytes, 0);
    const Answer *answer = rig_solve(rig, graph, (Point){0, 0}, (Point){2, 2});
    assert_int_equal(answer->outcome, OUTCOME_LIMIT);
    assert_non_null(strstr(answer->message, "--max-memory"));
    rig_free(rig);
    graph_release(graph);
}

typedef struct {
    Graph *graph;
    size_t most_bytes;
} Order;

static void *wait_for_labels(void *context) {
    const Order *order = context;
    graph_table(order->graph, &hub_table, (TableOrder){.most_bytes = order->most_bytes},
                &(bool){false});
    return NULL;
}

// All wait before the first begins.
static const HubLabels *labels_by_four_threads(Order order) {
    pthread_t threads[4];
    graph_table(order.graph, &move_table, (TableOrder){0}, &(bool){false});
    crew_lock(&order.graph->crew);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, wait_for_labels, &order), 0);
    }
    while (crew_size(&order.graph->crew) <= COUNT_OF(threads)) {
        sched_yield();
    }
    crew_unlock(&order.graph->crew);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
    }
    return labels_within(order.graph, order.most_bytes)->data;
}

static void any_number_of_threads_gives_the_same_labels(UNUSED void **state) {
    Random random = {.seed = 15};
    int32_t forms[2] = {0};
    for (int32_t turn = 0; turn < 120; turn++) {
        Graph *alone = random_map(turn, &random);
        Graph *shared = graph_create(alone->board, &alone->rule);
        const size_t most_bytes = turn % 2 ? SIZE_MAX : 6 * corners_bytes(alone, 0);
        const HubLabels *one = labels_within(alone, most_bytes)->data;
        const HubLabels *four = labels_by_four_threads((Order){shared, most_bytes});
        assert_true(one->refusal == four->refusal || strcmp(one->refusal, four->refusal) == 0);
        assert_int_equal(one->hub_bytes, four->hub_bytes);
        assert_int_equal(one->node_bytes, four->node_bytes);
        assert_memory_equal(one->hubs, four->hubs, one->hub_bytes);
        assert_memory_equal(one->labels, four->labels, one->label_bytes);
        assert_memory_equal(one->nodes, four->nodes, one->node_bytes);
        assert_int_equal(one->trunk_bytes, four->trunk_bytes);
        assert_memory_equal(one->trunks, four->trunks, one->trunk_bytes);
        forms[one->for_cells] += one->hub_count > 0;
        graph_release(alone);
        graph_release(shared);
    }
    assert_true(forms[0] > 10 && forms[1] > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_answer_is_optimal),
        cmocka_unit_test(any_number_of_threads_gives_the_same_labels),
        cmocka_unit_test(labels_that_do_not_fit_are_a_limit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
