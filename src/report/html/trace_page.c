// `solve --trace FILE.html`: the searches as JSON, inside the page that plays them.
#include "report/export/trace_files.h"

#include "app/assets.h"
#include "app/console.h"
#include "app/files.h"
#include "app/memory.h"
#include "base/hash.h"
#include "probe/trace.h"
#include "report/html/page.h"
#include "report/pictures/colours.h"
#include "report/pictures/key.h"
#include "report/text/solution_text.h"

#include <stdlib.h>

// A map goes into the page in square tiles. Of one that has more, only those that a search touched.
enum { TILE_SIDE = 64, MOST_TILES = 1024, MOST_PATH_POINTS = 1000000, MOST_DASHED_POINTS = 2000 };

typedef struct {
    const Board *board;
    Lookup taken;
    cJSON *tiles; // by "column,row"
    bool is_cut;
    CostShades shades;
    Marks marks;  // all that the page may draw
    double shift; // of a path's points, from the cells' centres
} Tiles;

static void take_tile(Tiles *tiles, Point cell) {
    const Board *board = tiles->board;
    const Point tile = {cell.x / TILE_SIDE, cell.y / TILE_SIDE};
    const size_t before = tiles->taken.count;
    if (!board->walls || !shape_contains(&board->shape, cell.x, cell.y) || before == MOST_TILES ||
        lookup_add(&tiles->taken, hash_mix((uint64_t)tile.x << 32, (uint64_t)tile.y)) != before) {
        return;
    }
    char cells[TILE_SIDE * TILE_SIDE + 1] = "";
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        const int32_t x = tile.x * TILE_SIDE + i % TILE_SIDE;
        const int32_t y = tile.y * TILE_SIDE + i / TILE_SIDE;
        cells[i] = (char)(board_is_free(board, x, y) ? cost_shades_take(&tiles->shades, board, x, y)
                                                     : '#');
    }
    char key[32];
    snprintf(key, sizeof key, "%d,%d", tile.x, tile.y);
    cJSON_AddStringToObject(tiles->tiles, key, cells);
}

static void take_whole_map_if_it_fits(Tiles *tiles) {
    const Shape *shape = &tiles->board->shape;
    const int64_t columns = (shape->width + TILE_SIDE - 1) / TILE_SIDE;
    const int64_t rows = (shape->height + TILE_SIDE - 1) / TILE_SIDE;
    tiles->is_cut = shape->mapped && columns * rows > MOST_TILES;
    for (int32_t i = 0; shape->mapped && !tiles->is_cut && i < columns * rows; i++) {
        take_tile(tiles,
                  (Point){(int32_t)(i % columns) * TILE_SIDE, (int32_t)(i / columns) * TILE_SIDE});
    }
}

// It frees the numbers, each of which ends with a comma.
static void add_numbers(cJSON *object, const char *key, Text *numbers) {
    char *list =
        format_string("[%.*s]", (int)GREATEST(numbers->length, 1) - 1, text_string(numbers));
    cJSON_AddRawToObject(object, key, list);
    free(list);
    text_free(numbers);
}

static void add_path(cJSON *object, const char *key, Path path, Tiles *tiles) {
    Text numbers = {0};
    for (size_t i = 0; i < LEAST(path.length, MOST_PATH_POINTS); i++) {
        text_format(&numbers, "%.12g,%.12g,", path_point(path, i).x - tiles->shift,
                    path_point(path, i).y - tiles->shift);
        take_tile(tiles, path.points[i]);
    }
    add_numbers(object, key, &numbers);
}

// "events" has x, y and a code: 1 for an expansion, and 2 more from the goal. "values" has g and h
// for each event, and "weights" what each counts for in f.
static void add_events(cJSON *object, const Trace *trace, const Solver *solver, const Graph *graph,
                       Tiles *tiles) {
    Text events = {0};
    Text values = {0};
    for (size_t i = 0; i < trace->count; i++) {
        const SearchEvent *event = &trace->events[i];
        text_format(&events, "%d,%d,%d,", event->cell.x, event->cell.y,
                    (event->kind == CELL_EXPANDED) + 2 * event->from_goal);
        text_format(&values, "%.9g,%.9g,", graph_value(graph, event->g),
                    graph_value(graph, event->h));
        take_tile(tiles, event->cell);
    }
    add_numbers(object, "events", &events);
    add_numbers(object, "values", &values);
    const double weights[] = {solver_f(solver, 1, 0), solver_f(solver, 0, 1)};
    cJSON_AddItemToObject(object, "weights", cJSON_CreateDoubleArray(weights, 2));
}

static void add_outcome(cJSON *object, const SolvedAnswer *answer, const Graph *graph) {
    Text outcome = {0};
    put_headline(&outcome, graph, &answer->row);
    text_format(&outcome, ": %s%s%s", verdict_of(answer), *answer->reason ? "; " : "",
                answer->reason);
    json_add_text(object, "outcome", text_string(&outcome));
    text_free(&outcome);
}

static void add_notes(cJSON *object, const Trace *trace, const SolvedAnswer *answer) {
    Text notes = {0};
    if (trace->expansions > MOST_TRACED_EXPANSIONS) {
        text_format(&notes,
                    "Only the first %s of its %s expansions are in this page, which is the limit. "
                    "--trace FILE.csv gives them all. ",
                    figure_count(MOST_TRACED_EXPANSIONS).text,
                    figure_count(trace->expansions).text);
        say("note: %s: %s", answer->row.solver, text_string(&notes));
    } else if (trace->count == 0 && answer->path.length > 1) {
        text_put(&notes, "It shows no expansions, so it has its path only. ");
    } else if (answer->row.verdict == VERDICT_SUBOPTIMAL && trace->paths.best.length == 0) {
        text_put(&notes, "A best path would take too long to find, so its mistake is not marked. ");
    }
    if (trace->paths.own.length > MOST_PATH_POINTS) {
        text_format(&notes, "Only the first %s points of its path are drawn.",
                    figure_count(MOST_PATH_POINTS).text);
    }
    json_add_text(object, "notes", text_string(&notes));
    text_free(&notes);
}

static void add_search(cJSON *list, CaseRunner *runner, size_t solver, const Solution *solution,
                       Tiles *tiles) {
    const SolvedAnswer *answer = &solution->answers[solver];
    Trace trace = trace_record(runner, solver, solution);
    const PathComparison *paths = &trace.paths;
    cJSON *object = json_append_object(list);
    json_add_text(object, "solver", answer->row.solver);
    const Rule *rule = &solution->task.graph->rule;
    const bool leaps = rule->family->leaps &&
                       GREATEST(paths->own.length, paths->best.length) <= MOST_DASHED_POINTS;
    json_add_text(object, "heuristic", entry_heuristic(&runner->solvers->entries[solver], rule));
    cJSON_AddBoolToObject(object, "leaps", leaps);
    tiles->marks |= mark_if(leaps ? MARK_LEAPS : MARK_PATH, paths->own.length > 0) |
                    mark_if(leaps ? MARK_BEST_LEAPS : MARK_BEST_PATH, paths->best.length > 0) |
                    mark_if(MARK_FAULT, paths->has_fault) |
                    mark_if(MARK_MISTAKE, trace.mistake.explanation) |
                    mark_if(MARK_CURRENT, trace.count > 0);
    add_outcome(object, answer, solution->task.graph);
    add_notes(object, &trace, answer);
    json_add_integer(object, "expansions", trace.expansions);
    add_path(object, "path", paths->own, tiles);
    add_path(object, "best", paths->best, tiles);
    add_path(object, "fault",
             paths->has_fault
                 ? path_part(paths->own, paths->fault_from, 1 + paths->fault_to - paths->fault_from)
                 : (Path){0},
             tiles);
    if (trace.mistake.explanation) {
        cJSON *mistake = cJSON_AddObjectToObject(object, "mistake");
        cJSON_AddItemToObject(mistake, "cell", json_point(trace.mistake.cell, 0));
        json_add_integer(mistake, "step", trace.mistake.step);
        json_add_text(mistake, "explanation", trace.mistake.explanation);
    }
    add_events(object, &trace, &runner->solvers->entries[solver].solver, solution->task.graph,
               tiles);
    trace_free(&trace);
}

// A picture of no cells gives the ends and the layout.
static cJSON *describe_board(const Task *task, Notation notation) {
    const Shape *shape = &task->graph->board->shape;
    cJSON *board = picture_create(&(Frame){.scale = 1}, "", task->graph, task->start, task->goal);
    picture_set_notation(board, notation);
    json_add_text(board, "rule", task->graph->rule.name.text);
    json_add_integer(board, "width", shape->width);
    json_add_integer(board, "height", shape->height);
    json_add_integer(board, "tileSide", TILE_SIDE);
    cJSON_AddBoolToObject(board, "mapped", shape->mapped);
    return board;
}

// A cell is not reached, open or closed.
static const struct {
    Hue hue;
    const char *label;
    const char *title; // of its scale of costs
} states[] = {{HUE_GROUND, "not reached", "Not reached, by cost"},
              {HUE_OPEN, "open: reached, and waiting", "Open (waiting)"},
              {HUE_CLOSED, "closed: expanded", "Closed (expanded)"}};

static Colour colour_of_cell(size_t state, char mark, bool has_costs) {
    const Colour white = {COLOUR_FREE};
    return state == 0 && !has_costs ? white : colour_of_cost(states[state].hue, mark);
}

// "cells" has, for each state, the colour of each mark that a tile may have.
static cJSON *describe_colours(bool has_costs) {
    static const char *const named[][2] = {{"start", COLOUR_START},    {"goal", COLOUR_GOAL},
                                           {"path", COLOUR_PATH},      {"best", COLOUR_BEST_PATH},
                                           {"fault", COLOUR_FAULT},    {"casing", COLOUR_CASING},
                                           {"outline", COLOUR_OUTLINE}};
    cJSON *colours = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        json_add_text(colours, named[i][0], named[i][1]);
    }
    cJSON *cells = cJSON_AddArrayToObject(colours, "cells");
    for (size_t state = 0; state < COUNT_OF(states); state++) {
        cJSON *by_mark = json_append_object(cells);
        for (const char *mark = COST_MARKS; *mark; mark++) {
            json_add_text(by_mark, (char[]){*mark, '\0'},
                          colour_of_cell(state, *mark, has_costs).text);
        }
        json_add_text(by_mark, "#", COLOUR_WALL);
        json_add_text(by_mark, "?",
                      state == 0 ? COLOUR_UNKNOWN : colour_of_cell(state, '.', has_costs).text);
    }
    return colours;
}

static void put_key(Text *text, const cJSON *board, const Tiles *tiles) {
    Key key = {0};
    key_add_marks(&key,
                  tiles->marks | mark_if(MARK_START, true) | mark_if(MARK_GOAL, true) |
                      mark_if(MARK_WALL, tiles->board->walls) |
                      mark_if(MARK_UNKNOWN, tiles->is_cut),
                  &plain_palette);
    for (size_t state = 0; state < COUNT_OF(states); state++) {
        if (tiles->board->costs) {
            key_add_costs(&key, board, states[state].title, states[state].hue);
        } else {
            key_add_cell(&key, NULL, colour_of_cell(state, '.', false).text, states[state].label);
        }
    }
    text_put(text, "<template id=\"key\">");
    put_key_html(text, &key);
    text_put(text, "</template>");
}

// Without a <, no text can end the element.
static void put_data(Text *text, const cJSON *data) {
    Text json = {0};
    put_json(&json, data, false);
    text_put(text, "<script type=\"application/json\" id=\"data\">");
    for (char *rest = text_string(&json); rest;) {
        text_put(text, strsep(&rest, "<"));
        text_put(text, rest ? "\\u003c" : "</script>\n");
    }
    text_free(&json);
}

bool save_trace_page(const char *path, CaseRunner *runner, const Solution *solution, Error *error) {
    const Task *task = &solution->task;
    cJSON *data = cJSON_CreateObject();
    cJSON *board = describe_board(task, runner->checks.notation);
    cJSON_AddItemToObject(data, "colours", describe_colours(task->graph->board->costs));
    cJSON_AddItemToObject(data, "board", board);
    Tiles tiles = {.board = task->graph->board,
                   .tiles = cJSON_AddObjectToObject(board, "tiles"),
                   .shift = task->graph->rule.name.ends_on_corners ? 0.5 : 0};
    take_whole_map_if_it_fits(&tiles);
    take_tile(&tiles, task->start);
    take_tile(&tiles, task->goal);

    cJSON *searches = cJSON_AddArrayToObject(data, "searches");
    for (size_t i = 0; i < solution->count; i++) {
        add_search(searches, runner, i, solution, &tiles);
    }
    picture_set_cost_ranges(board, &tiles.shades);
    Text page = {0};
    put_page_start(&page, "pathrace trace", trace_css);
    text_put(&page, trace_html);
    put_key(&page, board, &tiles);
    put_data(&page, data);
    put_page_end(&page, (const char *const[]){trace_board_js, trace_search_js, trace_cells_js,
                                              trace_axes_js, trace_view_js, trace_panel_js,
                                              trace_js, NULL});
    const bool good = file_save(path, &page, error);
    text_free(&page);
    lookup_free(&tiles.taken);
    cJSON_Delete(data);
    return good;
}
