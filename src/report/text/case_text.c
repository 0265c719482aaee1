#include "report/text/case_text.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/grid_text.h"
#include "base/system.h"
#include "input/case.h"
#include "input/generate.h"
#include "store/fields.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CELLS_FOR_PAIRS = 1 << 16, MOST_MISSES = 100000, FLUSH_BYTES = 1 << 16 };

typedef struct {
    const CaseRecipe *recipe;
    Judge judge;
    Text board;  // the cells that all rows start with
    Text legend; // and end with
    Text output;
    int64_t written;
} Generator;

// A case file names its map from its own folder, which is known if the output is a file.
static void put_map_path(Text *text, const char *path) {
    struct stat status;
    char output[PATH_MAX];
    char *map = fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) && *path != '/' &&
                        system_path_of(STDOUT_FILENO, output)
                    ? realpath(path, NULL)
                    : NULL;
    Text relative = {0};
    if (map) {
        size_t shared = 0;
        for (size_t i = 0; output[i] && output[i] == map[i]; i++) {
            shared = output[i] == '/' ? i + 1 : shared;
        }
        for (const char *slash = output + shared; (slash = strchr(slash, '/')) != NULL; slash++) {
            text_put(&relative, "../");
        }
        path = map + shared;
    }
    text_put(&relative, relative.length == 0 && strchr("=+-@' ", *path) ? "./" : "");
    text_put(&relative, path);
    put_csv(text, text_string(&relative));
    text_free(&relative);
    free(map);
}

static void begin_cases(Generator *generator) {
    const CaseRecipe *recipe = generator->recipe;
    const Board *board = recipe->graph->board;
    const CostLetters letters = cost_letters_of(board);
    Text legend = {0};
    if (recipe->map_path) {
        text_put(&legend, recipe->legend ? recipe->legend : "");
    } else {
        put_cost_legend(&legend, &letters);
    }
    if (legend.length > 0) {
        text_char(&generator->legend, ',');
        put_csv(&generator->legend, text_string(&legend));
    }
    text_free(&legend);
    if (recipe->with_header) {
        text_format(&generator->output, "%s%s,start_x,start_y,goal_x,goal_y%s%s\n",
                    recipe->with_rule ? "moves," : "",
                    recipe->map_path ? "map"
                    : board->walls   ? "grid"
                                     : "width,height",
                    recipe->with_expected ? ",expected" : "",
                    generator->legend.length > 0 ? ",legend" : "");
    }
    if (recipe->with_rule) {
        text_format(&generator->board, "%s,", recipe->graph->rule.name.text);
    }
    if (recipe->map_path) {
        put_map_path(&generator->board, recipe->map_path);
    } else if (board->walls) {
        put_cells(&generator->board, board, &letters, "/");
    } else {
        text_format(&generator->board, shape_is_plane(&board->shape) ? "inf,inf" : "%d,%d",
                    board->shape.width, board->shape.height);
    }
}

static bool put_case(Generator *generator, Point start, Point goal, Error *error) {
    const CaseRecipe *recipe = generator->recipe;
    const Query query = query_of(&(Task){recipe->graph, start, goal, .expected = EXPECTED_UNKNOWN});
    Truth truth = {.reachable = true};
    const Blame blame = recipe->reachable_only || recipe->with_expected
                            ? judge_find_truth(&generator->judge, &query, &truth, NULL, error)
                            : BLAME_NOBODY;
    if (blame != BLAME_NOBODY) {
        error->status = blame == BLAME_PATHRACE ? STATUS_CHECK_FAILED : STATUS_UNFINISHED;
        return false;
    }
    if (!truth.reachable && recipe->reachable_only) {
        return true;
    }
    Text *output = &generator->output;
    const int32_t origin = recipe->origin;
    text_format(output, "%s,%d,%d,%d,%d", text_string(&generator->board), start.x + origin,
                start.y + origin, goal.x + origin, goal.y + origin);
    if (recipe->with_expected) {
        text_put(output, truth.reachable ? "," : ",none");
        put_ticks(output, truth.ticks);
    }
    text_format(output, "%s\n", text_string(&generator->legend));
    generator->written++;
    if (output->length > FLUSH_BYTES) {
        print_text(output);
    }
    return true;
}

static bool put_pairs(Generator *generator, Error *error) {
    const Board *board = generator->recipe->graph->board;
    const int32_t width = board->shape.width;
    const int64_t area = shape_area(&board->shape);
    bool good =
        area <= MOST_CELLS_FOR_PAIRS ||
        FAIL_INPUT(error, "pathrace: all pairs are limited to boards of %d cells; use `gen random`",
                   MOST_CELLS_FOR_PAIRS);
    for (int64_t pair = 0; good && pair < area * area && !ferror(stdout); pair++) {
        const Point start = {(int32_t)(pair / area) % width, (int32_t)(pair / area) / width};
        const Point goal = {(int32_t)(pair % area) % width, (int32_t)(pair % area) / width};
        good = !board_ends_are_free(board, start, goal) || put_case(generator, start, goal, error);
    }
    return good;
}

static bool put_random(Generator *generator, Random *random, Error *error) {
    const Board *board = generator->recipe->graph->board;
    bool good = true;
    for (int64_t misses = 0;
         good && generator->written < generator->recipe->count && !ferror(stdout);) {
        const int64_t before = generator->written;
        const Point start = random_free_point(board, random);
        good = put_case(generator, start, random_free_point(board, random), error);
        misses = generator->written > before ? 0 : misses + 1;
        good = good &&
               (misses < MOST_MISSES ||
                FAIL_INPUT(error, "pathrace: --reachable: %d random cases in a row had no path",
                           MOST_MISSES));
    }
    return good;
}

bool print_cases(const CaseRecipe *recipe, Random *random, Error *error) {
    if (!board_has_free_cell(recipe->graph->board)) {
        return FAIL_INPUT(error, "pathrace: the map has no free cell");
    }
    Generator generator = {.recipe = recipe, .judge = {.limits = limits_default()}};
    begin_cases(&generator);
    const bool good =
        recipe->count == 0 ? put_pairs(&generator, error) : put_random(&generator, random, error);
    if (good) {
        print_text(&generator.output);
    }
    judge_free(&generator.judge);
    text_free(&generator.board);
    text_free(&generator.legend);
    text_free(&generator.output);
    return good;
}
