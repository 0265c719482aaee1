#include "testing.h"

#include <math.h>
#include <stdlib.h>

#include "app/memory.h"
#include "app/text.h"
#include "maps/text/map_file.h"

const char *const test_rules[] = {
    "knight", "horse",     "leaper:1:3", "leaper:3:2", "leaper:0:1",     "leaper:2:2",
    "grid4",  "king",      "octile",     "octile-cut", "octile-squeeze", "octile-10-14",
    "hex",    "hex-odd-r", "hex-even-r", "hex-odd-q",  "hex-even-q",     NULL};

const size_t test_rule_count = COUNT_OF(test_rules) - 1;

Rule rule_named(const char *name) {
    Rule rule;
    assert_true(rule_parse(name, &rule, &(Error){0}));
    return rule;
}

static Graph *graph_on(const char *moves, Board *board) {
    const Rule rule = rule_named(moves);
    Graph *graph = require_memory(graph_create(require_memory(board), &rule));
    board_release(board);
    return graph;
}

Graph *walled_graph(const char *moves, int32_t width, int32_t height, uint8_t *walls) {
    return graph_on(moves, board_create(width, height, walls));
}

Graph *open_graph(const char *moves, int32_t width, int32_t height) {
    return walled_graph(moves, width, height, NULL);
}

Graph *grid_graph(const char *moves, const char *rows) {
    Map map;
    assert_true(map_parse_inline(rows, &(MapOptions){0}, &map, &(Error){0}));
    return graph_on(moves, map.board);
}

Graph *random_graph(const char *moves, int32_t most_side, Random *random) {
    const int32_t width = random_between(random, 1, most_side);
    const int32_t height = random_between(random, 1, most_side);
    const int32_t percent = random_between(random, 0, 45);
    uint8_t *walls = allocate((size_t)width, (size_t)height);
    for (int32_t cell = 0; cell < width * height; cell++) {
        walls[cell] = random_percent(random, percent);
    }
    return walled_graph(moves, width, height, walls);
}

Graph *random_priced_graph(const char *moves, int32_t most_side, Random *random) {
    static const double lists[][4] = {
        {1, 1, 1, 4}, {0.5, 1, 3, 9},  {0.1, 0.2, 0.3, 0.7}, {2, 2, 2, 2},
        {1, 1, 1, 1}, {1, 2, 50, 300}, {0.001, 1, 7, 1e6},   {1.0 / 3, 1, M_PI, M_E}};
    static const char *const charges[] = {"", ":charge=mean", ":charge=mean4", ":charge=mean4"};
    static const char *const diagonals[] = {":diagonal=1", ":diagonal=1.41", ":diagonal=1.5",
                                            ":diagonal=2", ":diagonal=3.5",  ":diagonal=1000"};
    Graph *plain = random_graph(moves, most_side, random);
    const Shape shape = plain->board->shape;
    const uint32_t takes = plain->rule.family->takes;
    const double *list = lists[random_below(random, COUNT_OF(lists))];
    const size_t area = (size_t)shape.width * (size_t)shape.height;
    uint8_t *walls = memcpy(allocate(area, 1), plain->board->walls, area);
    double *costs = allocate(area, sizeof *costs);
    for (size_t cell = 0; cell < area; cell++) {
        costs[cell] = list[random_below(random, 4)];
    }
    const char *charge = charges[random_below(random, takes & TAKES_MEAN4 ? 4 : 2)];
    const bool own_diagonal = takes & TAKES_DIAGONAL && random_percent(random, 40);
    char *name =
        format_string("%s%s%s", moves, charge,
                      own_diagonal ? diagonals[random_below(random, COUNT_OF(diagonals))] : "");
    Graph *graph = graph_on(name, board_create_with_costs(shape.width, shape.height, walls, costs));
    free(name);
    graph_release(plain);
    return graph;
}

Point random_point(const Graph *graph, Random *random) {
    const int32_t x = random_between(random, 0, graph->board->shape.width - 1);
    return (Point){x, random_between(random, 0, graph->board->shape.height - 1)};
}

Rig *rig_create(const char *solver) {
    Rig *rig = allocate(1, sizeof *rig);
    assert_true(solver_parse(&(Catalog){0}, solver, &rig->solver, &(Error){0}));
    searcher_init(&rig->searcher, &rig->workspace, &rig->solver, limits_default());
    return rig;
}

Rig *rig_create_general(const char *solver) {
    Rig *rig = rig_create(solver);
    rig->solver.general_only = true;
    return rig;
}

void rig_free(Rig *rig) {
    searcher_free(&rig->searcher);
    workspace_free(&rig->workspace);
    free(rig);
}
