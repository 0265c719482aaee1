#include "probe/audit.h"

#include "app/console.h"
#include "app/memory.h"
#include "input/generate.h"
#include "judge/formula.h"

#include <stdlib.h>

enum {
    SAMPLED_PAIRS = 1 << 26,
    LEAST_GOALS = 6,
    GOALS_ON_HUGE_BOARDS = 200,
    NEAR = 24,
    FAR_STARTS = 2000,
    SAMPLED_STARTS = (2 * NEAR + 1) * (2 * NEAR + 1) + FAR_STARTS,
    BATCH = SAMPLED_STARTS * (MOST_OFFSETS + 1), // cells that a heuristic is asked about at once
    HEAT_SIDE = 256
};

const char *const heat_labels[] = {"0 to 0.25", "0.25 to 0.5", "0.5 to 0.75", "0.75 to 1",
                                   "exactly 1", "1 to 1.1",    "1.1 to 1.25", "1.25 to 1.5",
                                   "1.5 to 2",  "over 2"};

// A formula in floating point may be off by about this much of itself, even in single precision.
// Any other is exact, but for the change of units on a board with costs.
static Cost slack(const Audit *audit, const HeuristicAudit *each, Cost estimate) {
    return each->heuristic->real_valued ? (estimate >> 22) + 2
           : audit->reading.priced      ? (estimate >> 30) + 2
                                        : 0;
}

// In the judge's units. False if the heuristic fails.
static bool estimate_cells(Audit *audit, HeuristicAudit *each, Point goal, const Point *cells,
                           size_t count, Cost *estimates) {
    const Graph *graph = audit->graph;
    if (each->session) {
        const Request request = {.graph = audit->graph, .goal = goal, .origin = audit->origin};
        each->extension->delegate->estimate(each->session, &request, cells, count, estimates,
                                            &each->fault);
    } else {
        estimator_aim(&each->estimator, NULL, goal);
        for (size_t i = 0; i < count && !heuristic_has_failed(each); i++) {
            estimates[i] = estimate_cost(&each->estimator, cells[i]);
        }
    }
    const double ratio = cost_to_double(audit->reading.unit) / cost_to_double(graph->unit);
    for (size_t i = 0; i < count && !heuristic_has_failed(each); i++) {
        estimates[i] = LEAST(estimates[i], graph->saturation);
        if (graph->unit != audit->reading.unit) {
            estimates[i] = cost_round(cost_to_double(estimates[i]) * ratio);
        }
    }
    return !heuristic_has_failed(each);
}

// Fills `estimates` for every free cell.
static bool estimate_board(Audit *audit, HeuristicAudit *each, Point goal) {
    const Shape *shape = &audit->graph->board->shape;
    const size_t room = (size_t)LEAST(shape_area(shape), BATCH);
    Point *cells = require_memory(malloc(room * sizeof *cells));
    Cost *estimates = require_memory(malloc(room * sizeof *estimates));
    bool good = true;
    for (Point at = {0, 0}; good && at.y < shape->height;) {
        size_t count = 0;
        // cppcheck-suppress knownConditionTrueFalse ; it loses track of LEAST
        while (count < room && at.y < shape->height) {
            cells[count] = at;
            count += board_is_free(audit->graph->board, at.x, at.y);
            at = at.x + 1 < shape->width ? (Point){at.x + 1, at.y} : (Point){0, at.y + 1};
        }
        good = estimate_cells(audit, each, goal, cells, count, estimates);
        for (size_t i = 0; good && i < count; i++) {
            audit->estimates[(int64_t)cells[i].y * shape->width + cells[i].x] = estimates[i];
        }
    }
    free(cells);
    free(estimates);
    return good;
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

static void check_distance(const Audit *audit, HeuristicAudit *each, Point from, Point goal,
                           Cost estimate, Cost distance) {
    each->pairs++;
    if (distance > 0) {
        each->accuracy_sum += cost_to_double(estimate) / cost_to_double(distance);
        each->accuracy_count++;
    }
    if (estimate > distance && estimate - distance > slack(audit, each, estimate)) {
        const Counterexample example = {estimate, distance, from, from, goal, true};
        count_violation(&each->overestimates, example);
        // Consistency also asks for h = 0 at the goal.
        if (distance == 0) {
            count_violation(&each->inconsistencies, example);
        }
    }
}

static Point neighbour(const Audit *audit, Point from, int32_t move) {
    const Place next = place_after(place_of(from), audit->moves.offsets[move]);
    return (Point){(int32_t)next.x, (int32_t)next.y};
}

static inline void check_move(const Audit *audit, HeuristicAudit *each, Point from, Point goal,
                              int32_t move, Cost estimate, Cost next_estimate) {
    const Cost price = audit->graph->board->costs
                           ? reference_price(&audit->moves, place_of(from), move)
                           : audit->moves.lengths[move];
    const Cost bound = next_estimate + price;
    if (UNLIKELY(estimate > bound) && estimate - bound > slack(audit, each, estimate)) {
        count_violation(
            &each->inconsistencies,
            (Counterexample){estimate, bound, from, neighbour(audit, from, move), goal, true});
    }
}

static bool flood(Audit *audit, Point goal) {
    return audit->lengths ? corner_reference_flood(&audit->corners, goal, audit->lengths)
                          : reference_flood(&audit->distances, goal);
}

static Cost distance_of(const Audit *audit, Point cell) {
    return audit->lengths
               ? audit->lengths[(int64_t)cell.y * audit->graph->board->shape.width + cell.x]
               : reference_distance(&audit->distances, cell);
}

static void check_every_start(Audit *audit, HeuristicAudit *each, Point goal) {
    const Shape *shape = &audit->graph->board->shape;
    if (!estimate_board(audit, each, goal)) {
        return;
    }
    const Cost *estimate = audit->estimates;
    const uint8_t *legal = audit->legal;
    for (Point at = {0, 0}; at.y < shape->height; at.y++) {
        for (at.x = 0; at.x < shape->width; at.x++, estimate++, legal++) {
            const Cost distance = distance_of(audit, at);
            if (distance != COST_MAX) {
                check_distance(audit, each, at, goal, *estimate, distance);
            }
            for (uint32_t moves = *legal; moves != 0; moves &= moves - 1) {
                const int32_t move = __builtin_ctz(moves);
                check_move(audit, each, at, goal, move, *estimate,
                           estimate[audit->moves.steps[move]]);
            }
        }
    }
}

// Every start near the goal, where formulas have their exceptions, and a sample of the far ones.
static Point sampled_start(const Audit *audit, Point goal, int32_t index, Random *random) {
    const int32_t side = 2 * NEAR + 1;
    return index < side * side ? (Point){goal.x + index % side - NEAR, goal.y + index / side - NEAR}
                               : random_free_point(audit->graph->board, random);
}

static void check_some_starts(Audit *audit, HeuristicAudit *each, Point goal, Random random) {
    Point *cells = allocate(BATCH, sizeof *cells); // each start, and then its neighbours
    size_t count = 0;
    Walk least;
    for (int32_t index = 0; index < SAMPLED_STARTS; index++) {
        const Point from = sampled_start(audit, goal, index, &random);
        if (shape_admits(&audit->graph->board->shape, from.x, from.y) &&
            formula_distance(&audit->reading, from, goal, &least) == FORMULA_PATH) {
            cells[count++] = from;
            for (uint32_t moves = reference_find_moves(&audit->moves, place_of(from)); moves != 0;
                 moves &= moves - 1) {
                cells[count++] = neighbour(audit, from, __builtin_ctz(moves));
            }
        }
    }
    count = estimate_cells(audit, each, goal, cells, count, audit->estimates) ? count : 0;
    for (size_t i = 0; i < count;) {
        const Point from = cells[i];
        const Cost estimate = audit->estimates[i++];
        formula_distance(&audit->reading, from, goal, &least);
        check_distance(audit, each, from, goal, estimate, least.cost);
        for (uint32_t moves = reference_find_moves(&audit->moves, place_of(from)); moves != 0;
             moves &= moves - 1) {
            check_move(audit, each, from, goal, __builtin_ctz(moves), estimate,
                       audit->estimates[i++]);
        }
    }
    free(cells);
}

static bool bind_heuristic(Audit *audit, HeuristicAudit *each) {
    if (each->extension && each->extension->delegate) {
        each->session = each->extension->delegate->open(each->extension);
        return true;
    }
    const TableKind *kind = each->heuristic->table;
    bool built = false;
    const Table *table = kind && graph_table(audit->graph, &move_table, (TableOrder){0}, &built)
                             ? graph_table(audit->graph, kind, (TableOrder){0}, &built)
                             : NULL;
    each->estimator = (Estimator){.fault = &each->fault, .origin = audit->origin};
    return (table || !kind) &&
           estimator_bind(&each->estimator, each->heuristic, audit->graph, table);
}

static bool prepare(Audit *audit) {
    const Shape *shape = &audit->graph->board->shape;
    reference_bind(&audit->moves, &audit->reading, false);
    reference_bind(&audit->distances, &audit->reading, true);
    const size_t cells = audit->moves.cell_count;
    audit->estimates = allocate(cells > 0 ? cells : BATCH, sizeof(Cost));
    audit->legal = allocate(cells, 1);
    if (audit->reading.definition->is_any_angle) {
        corner_reference_bind(&audit->corners, &audit->reading);
        audit->lengths = allocate(cells, sizeof(Cost));
    }
    for (size_t cell = 0; cell < cells; cell++) {
        const Place at = {(int64_t)cell % shape->width, (int64_t)cell / shape->width};
        audit->legal[cell] = is_free_cell(&audit->reading, at)
                                 ? (uint8_t)reference_find_moves(&audit->moves, at)
                                 : 0;
    }
    bool good = true;
    for (size_t i = 0; good && i < audit->count; i++) {
        good = bind_heuristic(audit, &audit->heuristics[i]);
    }
    return good;
}

static void plan(Audit *audit) {
    const Board *board = audit->graph->board;
    const bool dense = audit->graph->dense;
    int64_t free_cells = shape_area(&board->shape);
    for (int64_t cell = 0; board->walls && cell < shape_area(&board->shape); cell++) {
        free_cells -= board->walls[cell];
    }
    // A distance takes far longer to find at any angle.
    const int64_t slowness = rule_is_any_angle(&audit->graph->rule)
                                 ? MOST_CELLS_FOR_ALL_PAIRS / MOST_CELLS_AT_ANY_ANGLE
                                 : 1;
    audit->exact = dense && (audit->goals > 0 ? audit->goals >= free_cells
                                              : free_cells * slowness <= MOST_CELLS_FOR_ALL_PAIRS);
    if (audit->exact) {
        audit->goals = free_cells;
    } else if (audit->goals == 0) {
        audit->goals =
            dense ? GREATEST(SAMPLED_PAIRS / slowness / slowness / shape_area(&board->shape),
                             LEAST_GOALS)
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

bool audit_run(Audit *audit, Error *error) {
    const Graph *graph = audit->graph;
    reading_init(&audit->reading, graph->board, &graph->rule.name);
    if (!board_has_free_cell(graph->board)) {
        return FAIL_INPUT(error,
                          "the board has no free cell, and a check of nothing must not pass");
    }
    if (!graph->dense && formula_distance(&audit->reading, (Point){0, 0}, (Point){0, 0},
                                          &(Walk){0}) == FORMULA_NONE) {
        return FAIL_INPUT(
            error, "%s has no formula for its distances, so its board is limited to %d cells",
            graph->rule.name.text, MAX_DENSE_OPEN_CELLS);
    }
    plan(audit);
    Random random = {.seed = audit->seed};
    Progress progress = progress_begin(audit->goals, audit->quiet);
    bool good = prepare(audit);
    Point goal = {-1, 0};
    for (int64_t index = 0; good && index < audit->goals; index++) {
        goal = next_goal(graph->board, audit->exact, index, goal, &random);
        good = !graph->dense || flood(audit, goal);
        for (HeuristicAudit *each = audit->heuristics;
             good && each < audit->heuristics + audit->count; each++) {
            if (heuristic_has_failed(each)) {
                continue;
            }
            if (graph->dense) {
                check_every_start(audit, each, goal);
            } else {
                check_some_starts(audit, each, goal,
                                  (Random){.seed = hash_mix(audit->seed, (uint64_t)index)});
            }
        }
        progress_update(&progress, index);
    }
    progress_end(&progress);
    return good || FAIL_MEMORY(error);
}

static char heat_of(Cost estimate, Cost distance, Cost allowed) {
    const double ratio = cost_to_double(estimate) / cost_to_double(GREATEST(distance, 1));
    if (estimate > distance + allowed) {
        return (char)('5' + (ratio > 1.1) + (ratio > 1.25) + (ratio > 1.5) + (ratio > 2));
    }
    return (char)('0' + (estimate + allowed >= distance ? 4 : (int32_t)(ratio * 4)));
}

cJSON *audit_heat_map(Audit *audit, HeuristicAudit *each) {
    const Board *board = audit->graph->board;
    const Point last = {board->shape.width - 1, board->shape.height - 1};
    const Counterexample *worst = &each->overestimates.worst;
    Point goal = worst->found ? worst->goal : (Point){last.x / 2, last.y / 2};
    goal = board_is_free(board, goal.x, goal.y) ? goal : random_free_point(board, &(Random){0});
    const bool works = !heuristic_has_failed(each) && estimate_board(audit, each, goal);
    if (works && !flood(audit, goal)) {
        out_of_memory();
    }
    const Frame frame = frame_of_board(&board->shape, HEAT_SIDE);
    char *squares = frame_squares(&frame, board);
    const Cost *estimate = audit->estimates;
    for (Point at = {0, 0}; works && at.y <= last.y; at.y++) {
        for (at.x = 0; at.x <= last.x; at.x++, estimate++) {
            const Cost distance = distance_of(audit, at);
            char *square = &squares[frame_square(&frame, at)];
            if (distance != COST_MAX && *square != '#') {
                const char heat = heat_of(*estimate, distance, slack(audit, each, *estimate));
                *square = (char)GREATEST(*square, heat);
            }
        }
    }
    cJSON *picture = picture_create(&frame, squares, audit->graph, goal, goal);
    cJSON_DeleteItemFromObjectCaseSensitive(picture, "start");
    if (worst->found) {
        cJSON_AddItemToObject(picture, "worst", json_point(worst->from, 0));
    }
    free(squares);
    return picture;
}

void audit_free(Audit *audit) {
    for (HeuristicAudit *each = audit->heuristics; each < audit->heuristics + audit->count;
         each++) {
        if (each->session) {
            each->extension->delegate->close(each->session);
        }
        estimator_free(&each->estimator);
    }
    reference_free(&audit->moves);
    reference_free(&audit->distances);
    corner_reference_free(&audit->corners);
    free(audit->lengths);
    free(audit->legal);
    free(audit->estimates);
}
