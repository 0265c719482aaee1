// Each heuristic's values, and what it claims under each rule.
#include "probe/audit.h"
#include "testing.h"

static HeuristicAudit audit_of(Graph *graph, const Heuristic *heuristic) {
    HeuristicAudit result = {.heuristic = heuristic};
    Audit audit = {.graph = graph, .heuristics = &result, .count = 1, .quiet = true};
    assert_true(audit_run(&audit, &(Error){0}));
    audit_free(&audit);
    return result;
}

// A claim must hold among walls, and where none is made, an open board must show why.
static void claims_are_true_and_not_timid(UNUSED void **state) {
    Random random = {.seed = 6};
    for (const char *const *moves = test_rules; *moves; moves++) {
        for (int32_t turn = 0; turn < 12; turn++) {
            Graph *graph =
                turn == 0 ? open_graph(*moves, 20, 20) : random_graph(*moves, 14, &random);
            for (const Heuristic *const *each = built_in_heuristics;
                 *each && board_is_free(graph->board, 0, 0); each++) {
                if (!heuristic_applies(*each, &graph->rule, &graph->board->shape)) {
                    continue;
                }
                const HeuristicAudit audit = audit_of(graph, *each);
                const Soundness found = audit.overestimates.count > 0     ? SOUND_UNPROVEN
                                        : audit.inconsistencies.count > 0 ? SOUND_ADMISSIBLE
                                                                          : SOUND_CONSISTENT;
                const Soundness claimed = heuristic_soundness(*each, &graph->rule);
                if (turn == 0 ? found != claimed : found < claimed) {
                    fail_msg("%s under %s claims %d, but is %d", (*each)->name, *moves, claimed,
                             found);
                }
            }
            graph_release(graph);
        }
    }
}

static Cost h_start(Rig *rig, Graph *graph, Point start, Point goal) {
    rig_solve(rig, graph, start, goal);
    return rig->searcher.search.h_start;
}

static void landmarks_are_never_weaker(UNUSED void **state) {
    Random random = {.seed = 7};
    Rig *own = rig_create("astar");
    Rig *landmarks = rig_create("astar:landmarks");
    for (const char *const *moves = test_rules; *moves; moves++) {
        int64_t stronger = 0;
        for (int32_t turn = 0; turn < 200; turn++) {
            Graph *graph = random_graph(*moves, 16, &random);
            const Point start = random_point(graph, &random);
            const Point goal = random_point(graph, &random);
            assert_true(h_start(landmarks, graph, start, goal) >= h_start(own, graph, start, goal));
            stronger += h_start(landmarks, graph, start, goal) > h_start(own, graph, start, goal);
            graph_release(graph);
        }
        assert_true(stronger > 0);
    }
    rig_free(own);
    rig_free(landmarks);
}

static void values_at_offset_7_by_3(UNUSED void **state) {
    static const struct {
        const char *moves;
        const char *solver;
        uint64_t value;
    } values[] = {{"grid4", "astar:zero", 0},
                  {"grid4", "astar:manhattan", 10 * LENGTH_STEP},
                  {"grid4", "astar:chebyshev", 7 * LENGTH_STEP},
                  {"king", "astar:octile", 4 * LENGTH_STEP + 3 * LENGTH_ROOT_TWO},
                  {"octile-10-14", "astar:octile", 82 * LENGTH_STEP / 10},
                  {"grid4", "astar:euclidean", 4137952027},
                  {"grid4", "astar:euclidean-floor", 7 * LENGTH_STEP},
                  {"knight", "astar:knight-admissible", 4 * LENGTH_STEP},
                  {"leaper:1:3", "astar:leaper-bound", 3 * LENGTH_STEP}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Graph *graph = open_graph(values[i].moves, 9, 9);
        Rig *rig = rig_create(values[i].solver);
        assert_int_equal(h_start(rig, graph, (Point){8, 1}, (Point){1, 4}), values[i].value);
        rig_free(rig);
        graph_release(graph);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(claims_are_true_and_not_timid),
                                       cmocka_unit_test(landmarks_are_never_weaker),
                                       cmocka_unit_test(values_at_offset_7_by_3)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
