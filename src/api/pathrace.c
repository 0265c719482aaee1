// The public functions.
// Everything else is compiled hidden, so these are the only names that the library exports.
#pragma GCC visibility push(default)
#include "pathrace.h"
#pragma GCC visibility pop

#include "base/spelling.h"
#include "base/version.h"
#include "judge/walk.h"
#include "maps/text/map_file.h"
#include "solver/searcher.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(pr_point) == sizeof(Point), "paths cross the interface without a copy");

_Static_assert(sizeof(pr_real_point) == sizeof(RealPoint), "likewise");

struct pr_board {
    Graph *graph;
};

struct pr_searcher {
    Graph *graph;
    Solver solver;
    Workspace workspace;
    Searcher inner;
    Buffer real_points; // of a path that had only whole ones
    char name[];
};

static pr_status refuse(pr_status status, const char *message, pr_error *error) {
    if (error) {
        snprintf(error->message, sizeof error->message, "%.*s", (int)sizeof error->message - 1,
                 message);
    }
    return status;
}

static pr_status pass_on(const Error *cause, pr_error *error) {
    return refuse(cause->status == STATUS_BAD_INPUT ? PR_BAD_INPUT : PR_LIMIT, cause->message,
                  error);
}

static pr_status out_of_memory(pr_error *error) {
    return refuse(PR_LIMIT, "out of memory", error);
}

const char *pr_version(void) {
    return PATHRACE_VERSION;
}

// Takes over the reference to `cells`, which is NULL if memory ran out.
static pr_status wrap_board(Board *cells, const char *moves, pr_board **board, pr_error *error) {
    Rule rule;
    Error cause;
    const bool known = rule_parse(moves, &rule, &cause) &&
                       (!cells || rule_check_costs(&rule, &cells->shape, &cause));
    Graph *graph = known && cells ? graph_create(cells, &rule) : NULL;
    board_release(cells);
    *board = graph ? malloc(sizeof **board) : NULL;
    if (!*board) {
        graph_release(graph);
        return known ? out_of_memory(error) : pass_on(&cause, error);
    }
    (*board)->graph = graph;
    return PR_OK;
}

static bool check_cells(int32_t width, int32_t height, const uint8_t *walls, const double *costs,
                        Error *error) {
    const int32_t limit = walls || costs ? MAX_MAP_SIDE : MAX_OPEN_SIDE;
    const bool plane = !walls && !costs && width == 0 && height == 0;
    if (!plane && (LEAST(width, height) < 1 || GREATEST(width, height) > limit)) {
        return FAIL_INPUT(error, "size %dx%d is not within 1 to %d a side", width, height, limit);
    }
    for (int32_t cell = 0; costs && cell < width * height; cell++) {
        if (!(walls && walls[cell]) && !check_cell_cost(costs[cell], error)) {
            return FAIL_WITHIN(error, "cell (%d,%d): ", cell % width, cell / width);
        }
    }
    return true;
}

// NULL when memory runs out.
static Board *copy_cells(int32_t width, int32_t height, const uint8_t *walls, const double *costs) {
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *own_walls = malloc(count);
    double *own_costs = costs ? malloc(count * sizeof *costs) : NULL;
    if (!own_walls || (costs && !own_costs)) {
        free(own_walls);
        free(own_costs);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        own_walls[i] = walls && walls[i] != 0;
    }
    return board_create_with_costs(width, height, own_walls,
                                   costs ? memcpy(own_costs, costs, count * sizeof *costs) : NULL);
}

pr_status pr_board_create_with_costs(int32_t width, int32_t height, const uint8_t *walls,
                                     const double *costs, const char *moves, pr_board **board,
                                     pr_error *error) {
    *board = NULL;
    Error cause;
    if (!check_cells(width, height, walls, costs, &cause)) {
        return pass_on(&cause, error);
    }
    return walls || costs ? wrap_board(copy_cells(width, height, walls, costs),
                                       moves ? moves : "grid4", board, error)
                          : wrap_board(board_create(width, height, NULL), moves ? moves : "knight",
                                       board, error);
}

pr_status pr_board_create(int32_t width, int32_t height, const uint8_t *walls, const char *moves,
                          pr_board **board, pr_error *error) {
    return pr_board_create_with_costs(width, height, walls, NULL, moves, board, error);
}

pr_status pr_board_load_matrix(const char *path, const char *legend, const char *headings,
                               const char *moves, pr_board **board, pr_error *error) {
    *board = NULL;
    Map map;
    Error cause;
    if ((headings && spelling_choose("headings", headings, heading_names, &cause) < 0) ||
        !map_load(path, &(MapOptions){.legend = legend, .headings = headings}, NULL, &map,
                  &cause)) {
        return pass_on(&cause, error);
    }
    moves = map_rule(map.default_rule, moves, &cause);
    if (!moves) {
        board_release(map.board);
        return pass_on(&cause, error);
    }
    return wrap_board(map.board, moves, board, error);
}

pr_status pr_board_load_with_legend(const char *path, const char *legend, const char *moves,
                                    pr_board **board, pr_error *error) {
    return pr_board_load_matrix(path, legend, NULL, moves, board, error);
}

pr_status pr_board_load(const char *path, const char *moves, pr_board **board, pr_error *error) {
    return pr_board_load_with_legend(path, NULL, moves, board, error);
}

double pr_board_cost(const pr_board *board, pr_point cell) {
    const Board *cells = board->graph->board;
    return board_is_free(cells, cell.x, cell.y) ? board_cost(cells, cell.x, cell.y) : 0;
}

static bool check_changes(const Graph *graph, const pr_change *changes, size_t count,
                          Error *error) {
    Shape widest = graph->board->shape;
    bool good = check_can_change(&widest, error);
    for (size_t i = 0; good && i < count; i++) {
        const pr_change each = changes[i];
        good = ((shape_contains(&widest, each.cell.x, each.cell.y) ||
                 FAIL_INPUT(error, "it is outside the board")) &&
                (each.cost == 0 || check_cell_cost(each.cost, error))) ||
               FAIL_WITHIN(error, "cell (%d,%d): ", each.cell.x, each.cell.y);
        if (good && each.cost != 0 && each.cost != 1) {
            widest.costs = (CostRange){LEAST(shape_cheapest(&widest), each.cost),
                                       GREATEST(widest.costs.dearest, each.cost),
                                       widest.costs.total + each.cost};
        }
    }
    return good && rule_check_costs(&graph->rule, &widest, error);
}

pr_status pr_board_change(pr_board *board, const pr_change *changes, size_t count,
                          pr_error *error) {
    Error cause;
    if (!check_changes(board->graph, changes, count, &cause)) {
        return pass_on(&cause, error);
    }
    Change *cells = calloc(count + 1, sizeof *cells);
    for (size_t i = 0; cells && i < count; i++) {
        const Point cell = {changes[i].cell.x, changes[i].cell.y};
        cells[i] = (Change){cell, cell, changes[i].cost};
    }
    const bool good = cells && board_change(board->graph->board, (Changes){cells, count});
    free(cells);
    graph_catch_up(board->graph);
    return good ? PR_OK : out_of_memory(error);
}

int32_t pr_board_width(const pr_board *board) {
    return board->graph->board->shape.width;
}

int32_t pr_board_height(const pr_board *board) {
    return board->graph->board->shape.height;
}

void pr_board_destroy(pr_board *board) {
    if (board) {
        graph_release(board->graph);
        free(board);
    }
}

pr_status pr_searcher_create(pr_board *board, const char *solver, pr_searcher **searcher,
                             pr_error *error) {
    *searcher = NULL;
    const char *name = solver ? solver : "astar";
    const Graph *graph = board->graph;
    Solver parsed;
    Error cause;
    if (!solver_parse(&(Catalog){0}, name, &parsed, &cause)) {
        return pass_on(&cause, error);
    }
    if (!solver_applies(&parsed, &graph->rule, &graph->board->shape)) {
        error_set(&cause, STATUS_BAD_INPUT, "%s does not apply to this board under %s", name,
                  graph->rule.name.text);
        return pass_on(&cause, error);
    }
    pr_searcher *made = calloc(1, sizeof *made + strlen(name) + 1);
    if (!made) {
        return out_of_memory(error);
    }
    made->graph = graph_retain(board->graph);
    made->solver = parsed;
    made->solver.name = memcpy(made->name, name, strlen(name) + 1);
    searcher_init(&made->inner, &made->workspace, &made->solver, limits_default());
    *searcher = made;
    return PR_OK;
}

void pr_searcher_destroy(pr_searcher *searcher) {
    if (searcher) {
        searcher_free(&searcher->inner);
        workspace_free(&searcher->workspace);
        graph_release(searcher->graph);
        buffer_free(&searcher->real_points);
        free(searcher);
    }
}

static pr_status solve(pr_searcher *searcher, pr_point start, pr_point goal, pr_result *result,
                       pr_error *error) {
    *result = (pr_result){0};
    const Shape *shape = &searcher->graph->board->shape;
    if (!shape_admits(shape, start.x, start.y) || !shape_admits(shape, goal.x, goal.y)) {
        return refuse(PR_BAD_INPUT, "the start or the goal is outside the board", error);
    }
    const Answer *answer = searcher_solve_next(&searcher->inner, searcher->graph,
                                               (Point){start.x, start.y}, (Point){goal.x, goal.y});
    result->expanded = GREATEST(answer->metrics.expanded, 0);
    if (answer->outcome == OUTCOME_NO_PATH) {
        return refuse(PR_NO_PATH, "no path", error);
    }
    if (answer->outcome == OUTCOME_SKIPPED) {
        return refuse(PR_BAD_INPUT, "the solver does not apply to the board as it has changed",
                      error);
    }
    if (answer->outcome != OUTCOME_PATH) {
        return refuse(PR_LIMIT, "the search needs more memory or expansions than it may have",
                      error);
    }
    result->cost = answer->cost;
    result->points = (const pr_point *)answer->path.points;
    result->length = answer->path.length;
    return PR_OK;
}

pr_status pr_solve(pr_searcher *searcher, pr_point start, pr_point goal, pr_result *result,
                   pr_error *error) {
    *result = (pr_result){0};
    return rule_is_any_angle(&searcher->graph->rule)
               ? refuse(PR_BAD_INPUT,
                        "under any-angle a path's points need not be whole; call pr_solve_real",
                        error)
               : solve(searcher, start, goal, result, error);
}

pr_status pr_solve_real(pr_searcher *searcher, pr_point start, pr_point goal,
                        pr_real_result *result, pr_error *error) {
    pr_result whole;
    const pr_status status = solve(searcher, start, goal, &whole, error);
    const Path path = searcher->inner.search.answer.path;
    Buffer *points = &searcher->real_points;
    *result = (pr_real_result){.expanded = whole.expanded};
    if (status != PR_OK) {
        return status;
    }
    if (!path.exact && !buffer_reserve_unbilled(points, path.length * sizeof(RealPoint))) {
        return out_of_memory(error);
    }
    for (size_t i = 0; !path.exact && i < path.length; i++) {
        ((RealPoint *)points->data)[i] = path_point(path, i);
    }
    *result =
        (pr_real_result){whole.cost, path.exact ? (const pr_real_point *)path.exact : points->data,
                         path.length, whole.expanded};
    return PR_OK;
}

static pr_status check_path(const pr_board *board, Path path, double *cost, pr_error *error) {
    Route route = {.path = path};
    if (path.length > 0) {
        route.start = path.points[0];
        route.goal = path.points[path.length - 1];
    }
    Reading reading;
    Walk walk;
    Error cause;
    reading_init(&reading, board->graph->board, &board->graph->rule.name);
    if (!walk_route(&reading, &route, &walk, &cause)) {
        return refuse(PR_INVALID_PATH, cause.message, error);
    }
    if (cost) {
        *cost = value_of(&reading, walk.cost);
    }
    return PR_OK;
}

pr_status pr_check_path(const pr_board *board, const pr_point *points, size_t length, double *cost,
                        pr_error *error) {
    return check_path(board, path_of((const Point *)points, length), cost, error);
}

pr_status pr_check_real_path(const pr_board *board, const pr_real_point *points, size_t length,
                             double *cost, pr_error *error) {
    Point *nearest = calloc(length + 1, sizeof *nearest);
    pr_status status = nearest ? PR_OK : out_of_memory(error);
    for (size_t i = 0; status == PR_OK && i < length; i++) {
        if (fabs(points[i].x) <= (double)PLANE_EDGE && fabs(points[i].y) <= (double)PLANE_EDGE) {
            nearest[i] = nearest_point((RealPoint){points[i].x, points[i].y});
        } else {
            status =
                refuse(PR_INVALID_PATH, "a point is no number, or lies beyond any board", error);
        }
    }
    status = status == PR_OK ? check_path(board, (Path){nearest, length, (const RealPoint *)points},
                                          cost, error)
                             : status;
    free(nearest);
    return status;
}
