#include "naive.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app/memory.h"

static bool is_named(const Graph *graph, const char *name) {
    return strcmp(graph->rule.name.family, name) == 0;
}

// The longer leg and the shorter; both 0 for a rule that does not leap.
static Point legs_of(const Graph *graph) {
    const int32_t *legs = graph->rule.name.legs;
    return is_named(graph, "knight") || is_named(graph, "horse")
               ? (Point){2, 1}
               : (Point){GREATEST(legs[0], legs[1]), LEAST(legs[0], legs[1])};
}

static bool is_free(const Graph *graph, int32_t x, int32_t y) {
    const Board *board = graph->board;
    return x >= 0 && y >= 0 && x < board->shape.width && y < board->shape.height &&
           !(board->walls && board->walls[y * board->shape.width + x]);
}

Cost naive_move(const Graph *graph, Point from, Point to) {
    const int32_t dx = to.x - from.x;
    const int32_t dy = to.y - from.y;
    const int32_t a = legs_of(graph).x;
    const int32_t b = legs_of(graph).y;
    if (!is_free(graph, from.x, from.y) || !is_free(graph, to.x, to.y)) {
        return 0;
    }
    if (a > 0) {
        const bool leap = (abs(dx) == a && abs(dy) == b) || (abs(dx) == b && abs(dy) == a);
        const bool hobbled =
            is_named(graph, "horse") && !is_free(graph, from.x + dx / 2, from.y + dy / 2);
        return leap && !hobbled ? 543339720 : 0;
    }
    if (abs(dx) + abs(dy) == 1) {
        return 543339720;
    }
    if (strncmp(graph->rule.name.family, "hex", 3) == 0) {
        const bool touches = is_named(graph, "hex")          ? dx == -dy
                             : is_named(graph, "hex-odd-r")  ? dx == (from.y % 2 ? 1 : -1)
                             : is_named(graph, "hex-even-r") ? dx == (from.y % 2 ? -1 : 1)
                             : is_named(graph, "hex-odd-q")  ? dy == (from.x % 2 ? 1 : -1)
                                                             : dy == (from.x % 2 ? -1 : 1);
        return abs(dx * dy) == 1 && touches ? 543339720 : 0;
    }
    const int sides = is_free(graph, to.x, from.y) + is_free(graph, from.x, to.y);
    if (abs(dx * dy) != 1 || is_named(graph, "grid4") || (is_named(graph, "octile") && sides < 2) ||
        (is_named(graph, "octile-cut") && sides < 1)) {
        return 0;
    }
    return is_named(graph, "king")           ? 543339720
           : is_named(graph, "octile-10-14") ? 760675608
                                             : 768398401;
}

// The legal moves in the promised order; returns how many.
static size_t naive_successors(const Graph *graph, Point from, Point successors[8]) {
    const int32_t a = legs_of(graph).x;
    const int32_t b = legs_of(graph).y;
    const int32_t offsets[2][2][8] = {{{1, -1, 0, 0, 1, 1, -1, -1}, {0, 0, 1, -1, 1, -1, 1, -1}},
                                      {{a, a, b, -b, -a, -a, -b, b}, {b, -b, -a, -a, -b, b, a, a}}};
    size_t count = 0;
    for (size_t i = 0; i < 8; i++) {
        const Point to = {from.x + offsets[a > 0][0][i], from.y + offsets[a > 0][1][i]};
        bool wanted = naive_move(graph, from, to) > 0;
        for (size_t j = 0; j < count; j++) {
            wanted = wanted && !point_equal(successors[j], to);
        }
        if (wanted) {
            successors[count++] = to;
        }
    }
    return count;
}

static int32_t index_of(const Graph *graph, Point point) {
    return point.y * graph->board->shape.width + point.x;
}

// Bellman and Ford's method with a work list.
Cost *naive_distances(const Graph *graph, Point start) {
    const size_t area = (size_t)shape_area(&graph->board->shape);
    Cost *distances = allocate(area, sizeof(Cost));
    for (size_t cell = 0; cell < area; cell++) {
        distances[cell] = NAIVE_NO_PATH;
    }
    Point *work = NULL;
    size_t count = 0;
    if (is_free(graph, start.x, start.y)) {
        distances[index_of(graph, start)] = 0;
        APPEND(work, count, start);
    }
    for (size_t next = 0; next < count; next++) {
        const Point from = work[next];
        Point to[8];
        for (size_t i = naive_successors(graph, from, to); i-- > 0;) {
            const Cost cost = distances[index_of(graph, from)] + naive_move(graph, from, to[i]);
            if (cost < distances[index_of(graph, to[i])]) {
                distances[index_of(graph, to[i])] = cost;
                APPEND(work, count, to[i]);
            }
        }
    }
    free(work);
    return distances;
}

static double naive_price(const Graph *graph, Point from, Point to) {
    const RuleName *name = &graph->rule.name;
    const Cost plain = naive_move(graph, from, to);
    const double length = plain == 768398401
                              ? (name->diagonal ? (double)name->diagonal / 1e9 : sqrt(2))
                          : is_named(graph, "octile-10-14") ? (plain == 543339720 ? 10 : 14)
                                                            : 1;
    const Board *board = graph->board;
    const double ends = board_cost(board, from.x, from.y) + board_cost(board, to.x, to.y);
    if (name->charge == CHARGE_MEAN4) {
        return length * (ends + board_cost(board, from.x, to.y) + board_cost(board, to.x, from.y)) /
               4;
    }
    return length * (name->charge == CHARGE_MEAN ? ends / 2 : board_cost(board, to.x, to.y));
}

double *naive_priced_distances(const Graph *graph, Point start) {
    const int32_t width = graph->board->shape.width;
    const int32_t area = (int32_t)shape_area(&graph->board->shape);
    double *distances = allocate((size_t)area, sizeof *distances);
    for (int32_t cell = 0; cell < area; cell++) {
        distances[cell] = cell == index_of(graph, start) && is_free(graph, start.x, start.y)
                              ? 0
                              : (double)INFINITY;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int32_t cell = 0; cell < area; cell++) {
            const Point from = {cell % width, cell / width};
            Point to[8];
            for (size_t i = naive_successors(graph, from, to); i-- > 0;) {
                const double cost = distances[cell] + naive_price(graph, from, to[i]);
                changed |= cost < distances[index_of(graph, to[i])];
                distances[index_of(graph, to[i])] = fmin(cost, distances[index_of(graph, to[i])]);
            }
        }
    }
    return distances;
}

typedef struct {
    Point at;
    Point parent;
    Cost g;
    Cost f;
    int64_t inserted; // 0 for a cell never seen
    bool open;
    bool expanded;
} NaiveNode;

static bool comes_first(const Solver *solver, const NaiveNode *a, const NaiveNode *b) {
    if (a->f != b->f) {
        return a->f < b->f;
    }
    if (solver->ordering.ties == TIES_DEEP && a->g != b->g) {
        return a->g > b->g;
    }
    const bool fifo = solver->ordering.ties == TIES_FIFO || solver->algorithm == &algorithm_bfs;
    return fifo == (a->inserted < b->inserted);
}

static NaiveNode *take_best(const Graph *graph, const Solver *solver, NaiveNode *nodes) {
    NaiveNode *best = NULL;
    for (NaiveNode *node = nodes; node < nodes + shape_area(&graph->board->shape); node++) {
        best = node->open && (!best || comes_first(solver, node, best)) ? node : best;
    }
    return best;
}

NaiveResult naive_search(const Graph *graph, const Solver *solver, Point start, Point goal) {
    const bool astar = solver->algorithm == &algorithm_astar;
    Estimator estimator = {0};
    estimator_bind(&estimator, solver_heuristic(solver, &graph->rule), graph, NULL);
    estimator_aim(&estimator, &start, goal);
    NaiveNode *nodes = allocate((size_t)shape_area(&graph->board->shape), sizeof *nodes);
    NaiveResult result = {.cost = NAIVE_NO_PATH};
    int64_t inserted = 1;
    nodes[index_of(graph, start)] =
        (NaiveNode){.at = start,
                    .inserted = 1,
                    .open = is_free(graph, start.x, start.y) && is_free(graph, goal.x, goal.y)};
    NaiveNode *node = NULL;
    while ((node = take_best(graph, solver, nodes)) != NULL && !point_equal(node->at, goal)) {
        Point to[8];
        const size_t count = naive_successors(graph, node->at, to);
        result.expanded++;
        result.generated += (int64_t)count;
        result.reopened += node->expanded;
        node->open = false;
        node->expanded = true;
        for (size_t i = 0; i < count; i++) {
            NaiveNode *next = &nodes[index_of(graph, to[i])];
            const Cost g = node->g + naive_move(graph, node->at, to[i]);
            if (next->inserted == 0 ||
                (astar && g < next->g && (solver->ordering.reopen || !next->expanded))) {
                const Cost h = (Cost)llround(solver->ordering.weight *
                                             (double)estimate_cost(&estimator, to[i]));
                *next = (NaiveNode){to[i], node->at,      g, astar ? g + h : h, ++inserted,
                                    true,  next->expanded};
            }
        }
    }
    for (result.cost = node ? 0 : NAIVE_NO_PATH; node && !point_equal(node->at, start);
         node = &nodes[index_of(graph, node->parent)]) {
        result.cost += naive_move(graph, node->parent, node->at);
    }
    free(nodes);
    return result;
}
