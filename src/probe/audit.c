#include "probe/audit.h"

#include "board/moves.h"
#include "board/sweep.h"
#include "check/formula.h"
#include "input/generate.h"
#include "support/console.h"
#include "support/memory.h"

#include <stdlib.h>

enum {
    SAMPLED_PAIRS = 1 << 26,
    LEAST_GOALS = 6,
    GOALS_ON_HUGE_BOARDS = 200,
    NEAR = 24,
    FAR_STARTS = 2000,
    HEAT_SIDE = 256
};

const char *const heat_labels[] = {"under 0.25", "0.25", "0.5",  "0.75", "exact",
                                   "over 1",     "1.1",  "1.25", "1.5",  "over 2"};

// A formula in floating point may be off by about this much of itself, even in single precision.
static Cost slack(const Audit *audit, Cost estimate) {
    return audit->heuristic->real_valued ? estimate / (1 << 22) + 2 : 0;
}

static void count_violation(Violations *violations, Counterexample example) {
    const Counterexample *worst = &violations->worst;
    if (violations->count++ == 0 ||
        example.estimate - example.bound > worst->estimate - worst->bound) {
        violations->worst = example;
    }
    if (!violations->smallest.found || example.bound < violations->smallest.bound) {
        violations->smallest = example;
    }
}

static void check_distance(Audit *audit, Point from, Cost estimate, Cost distance) {
    audit->pairs++;
    if (distance > 0) {
        audit->accuracy_sum += (double)(int64_t)estimate / (double)(int64_t)distance;
        audit->accuracy_count++;
    }
    if (estimate > distance + slack(audit, estimate)) {
        const Counterexample example = {true,     from,    from, audit->estimator.goal,
                                        estimate, distance};
        count_violation(&audit->overestimates, example);
        // Consistency also asks for h = 0 at the goal.
        if (distance == 0) {
            count_violation(&audit->inconsistencies, example);
        }
    }
}

static void check_move(Audit *audit, const Rule *rule, Point from, int32_t move, Cost estimate,
                       Cost next_estimate) {
    const Cost bound = next_estimate + rule->costs[move];
    if (UNLIKELY(estimate > bound) && estimate - bound > slack(audit, estimate)) {
        const Point next = {from.x + rule->moves[move].x, from.y + rule->moves[move].y};
        count_violation(&audit->inconsistencies,
                        (Counterexample){true, from, next, audit->estimator.goal, estimate, bound});
    }
}

static void check_every_start(Audit *audit, const Graph *graph, const Cost *distances,
                              Cost *estimates) {
    const Shape *shape = &graph->board->shape;
    for (Point at = {0, 0}; at.y < shape->height; at.y++) {
        for (at.x = 0; at.x < shape->width && audit->fault.status == STATUS_OK; at.x++) {
            estimates[graph_cell(graph, at)] =
                board_is_free(graph->board, at.x, at.y) ? estimate_any(&audit->estimator, at) : 0;
        }
    }
    for (Point at = {0, 0}; at.y < shape->height && audit->fault.status == STATUS_OK; at.y++) {
        for (at.x = 0; at.x < shape->width; at.x++) {
            const Cell cell = graph_cell(graph, at);
            if (distances[cell] != SWEEP_UNREACHED) {
                check_distance(audit, at, estimates[cell], distances[cell]);
            }
            for (uint32_t moves = graph->forward[cell]; moves;) {
                const int32_t move = moves_take(&moves);
                check_move(audit, &graph->rule, at, move, estimates[cell],
                           estimates[cell + graph->steps[move]]);
            }
        }
    }
}

static void check_one_start(Audit *audit, const Graph *graph, Point from) {
    const Shape *shape = &graph->board->shape;
    Walk distance;
    if (audit->fault.status != STATUS_OK || !shape_admits(shape, from.x, from.y) ||
        formula_distance(shape, &graph->rule, from, audit->estimator.goal, &distance) !=
            FORMULA_PATH) {
        return;
    }
    const Cost estimate = estimate_any(&audit->estimator, from);
    check_distance(audit, from, estimate, distance.cost);
    for (uint32_t moves = moves_on_open_board(graph, graph_cell(graph, from)); moves;) {
        const int32_t move = moves_take(&moves);
        const Point offset = graph->rule.moves[move];
        check_move(audit, &graph->rule, from, move, estimate,
                   estimate_any(&audit->estimator, (Point){from.x + offset.x, from.y + offset.y}));
    }
}

// Every start near the goal, where formulas have their exceptions, and a sample of the far ones.
static void check_some_starts(Audit *audit, const Graph *graph, Random random) {
    const Point goal = audit->estimator.goal;
    for (int32_t dy = -NEAR; dy <= NEAR; dy++) {
        for (int32_t dx = -NEAR; dx <= NEAR; dx++) {
            check_one_start(audit, graph, (Point){goal.x + dx, goal.y + dy});
        }
    }
    for (int32_t i = 0; i < FAR_STARTS; i++) {
        check_one_start(audit, graph, random_free_point(graph->board, &random));
    }
}

static bool bind_all(Graph *graph, Audit *audits, size_t count) {
    bool built = false;
    bool good = graph_table(graph, &move_table, &built) != NULL;
    for (size_t i = 0; good && i < count; i++) {
        const TableKind *kind = audits[i].heuristic->table;
        const Table *table = kind ? graph_table(graph, kind, &built) : NULL;
        audits[i].estimator.fault = &audits[i].fault;
        good = (table || !kind) &&
               estimator_bind(&audits[i].estimator, audits[i].heuristic, graph, table);
    }
    return good;
}

static void plan(const Graph *graph, AuditScope *scope) {
    const Board *board = graph->board;
    int64_t free_cells = shape_area(&board->shape);
    for (int64_t cell = 0; board->walls && cell < shape_area(&board->shape); cell++) {
        free_cells -= board->walls[cell];
    }
    scope->exact = graph->dense && (scope->goals > 0 ? scope->goals >= free_cells
                                                     : free_cells <= MOST_CELLS_FOR_ALL_PAIRS);
    if (scope->exact) {
        scope->goals = free_cells;
    } else if (scope->goals == 0) {
        scope->goals = graph->dense
                           ? GREATEST(SAMPLED_PAIRS / shape_area(&board->shape), LEAST_GOALS)
                           : GOALS_ON_HUGE_BOARDS;
    }
}

// In reading order for an exact audit. A sample starts with the corners.
static Point next_goal(const Board *board, bool exact, int64_t index, Point last, Random *random) {
    const Shape *shape = &board->shape;
    if (!exact) {
        const Point corner = {index % 2 ? shape->width - 1 : 0,
                              index / 2 % 2 ? shape->height - 1 : 0};
        return index < 4 && board_is_free(board, corner.x, corner.y)
                   ? corner
                   : random_free_point(board, random);
    }
    do {
        last = last.x + 1 < shape->width ? (Point){last.x + 1, last.y} : (Point){0, last.y + 1};
    } while (!board_is_free(board, last.x, last.y));
    return last;
}

bool audit_run(Graph *graph, Audit *audits, size_t count, AuditScope *scope, Error *error) {
    if (!board_has_free_cell(graph->board)) {
        return FAIL_INPUT(error,
                          "the board has no free cell, and a check of nothing must not pass");
    }
    if (!graph->dense && rule_leaps(&graph->rule) && !rule_is_knight(&graph->rule)) {
        return FAIL_INPUT(
            error,
            "this leaper has no formula for its distances, so its board is limited to %d cells",
            MAX_DENSE_OPEN_CELLS);
    }
    plan(graph, scope);
    Cost *distances = allocate(graph->cell_count, sizeof(Cost));
    Cost *estimates = allocate(graph->cell_count, sizeof(Cost));
    Random random = {.seed = scope->seed};
    Progress progress = progress_begin(scope->goals, scope->quiet);
    bool good = bind_all(graph, audits, count);
    Point goal = {-1, 0};
    for (int64_t index = 0; good && index < scope->goals; index++) {
        goal = next_goal(graph->board, scope->exact, index, goal, &random);
        good = !graph->dense || sweep(graph, graph_cell(graph, goal), SWEEP_TO, distances);
        for (size_t i = 0; good && i < count; i++) {
            estimator_aim(&audits[i].estimator, NULL, goal);
            if (graph->dense) {
                check_every_start(&audits[i], graph, distances, estimates);
            } else {
                check_some_starts(&audits[i], graph,
                                  (Random){.seed = hash_mix(scope->seed, (uint64_t)index)});
            }
        }
        progress_update(&progress, index);
    }
    progress_end(&progress);
    free(distances);
    free(estimates);
    return good || FAIL_MEMORY(error);
}

static char heat_of(const Audit *audit, Cost estimate, Cost distance) {
    const double ratio = (double)estimate / (double)GREATEST(distance, 1);
    if (estimate > distance + slack(audit, estimate)) {
        return (char)('5' + (ratio > 1.1) + (ratio > 1.25) + (ratio > 1.5) + (ratio > 2));
    }
    return (char)('0' + (estimate + slack(audit, estimate) >= distance ? 4 : (int32_t)(ratio * 4)));
}

cJSON *audit_heat_map(const Graph *graph, Audit *audit) {
    const Board *board = graph->board;
    const Point last = {board->shape.width - 1, board->shape.height - 1};
    if (audit->fault.status != STATUS_OK) {
        return NULL;
    }
    const Counterexample *worst = &audit->overestimates.worst;
    Point goal = worst->found ? worst->goal : (Point){last.x / 2, last.y / 2};
    goal = board_is_free(board, goal.x, goal.y) ? goal : random_free_point(board, &(Random){0});
    Cost *distances = allocate(graph->cell_count, sizeof(Cost));
    if (!sweep(graph, graph_cell(graph, goal), SWEEP_TO, distances)) {
        out_of_memory();
    }
    estimator_aim(&audit->estimator, NULL, goal);
    const Frame frame = frame_around(&board->shape, bounds_of_ends((Point){0, 0}, last), HEAT_SIDE);
    char *squares = frame_squares(&frame, board);
    for (Point at = {0, 0}; at.y <= last.y; at.y++) {
        for (at.x = 0; at.x <= last.x; at.x++) {
            const Cost distance = distances[graph_cell(graph, at)];
            char *square = &squares[frame_square(&frame, at)];
            if (distance != SWEEP_UNREACHED && *square != '#') {
                const char heat = heat_of(audit, estimate_any(&audit->estimator, at), distance);
                *square = (char)GREATEST(*square, heat);
            }
        }
    }
    cJSON *picture =
        picture_create(&frame, squares, &graph->rule, worst->found ? worst->from : goal, goal);
    free(squares);
    free(distances);
    return picture;
}

void audit_free(Audit *audit) {
    estimator_free(&audit->estimator);
}
