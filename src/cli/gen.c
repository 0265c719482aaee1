#include "cli/setting.h"
#include "input/case.h"
#include "input/generate.h"
#include "store/row.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/grid_text.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_CELLS_FOR_PAIRS = 1 << 16, MOST_MISSES = 100000, FLUSH_BYTES = 1 << 16 };

typedef struct {
    const Options *options;
    Graph *graph;
    Referee referee;
    Text board; // the cells that all rows start with
    Text output;
} Generator;

// A case file names its map from its own folder, which is known if the output is a file.
static void put_map_path(Text *text, const char *path) {
    struct stat status;
    char *output = fstat(STDOUT_FILENO, &status) == 0 && S_ISREG(status.st_mode) && *path != '/'
                       ? realpath("/dev/stdout", NULL)
                       : NULL;
    char *map = output ? realpath(path, NULL) : NULL;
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
    free(output);
    free(map);
}

static void begin_cases(Generator *generator) {
    const Options *options = generator->options;
    const Board *board = generator->graph->board;
    const char *map = options->values[OPTION_MAP];
    const bool names_rule = option_given(options, OPTION_MOVES) ||
                            option_given(options, OPTION_EXPECTED) ||
                            strcmp(map ? map : "", "-") == 0;
    const bool from_file = map && strcmp(map, "-") != 0;
    if (!option_given(options, OPTION_NO_HEADER)) {
        text_format(&generator->output, "%s%s,start_x,start_y,goal_x,goal_y%s\n",
                    names_rule ? "moves," : "",
                    from_file      ? "map"
                    : board->walls ? "grid"
                                   : "width,height",
                    option_given(options, OPTION_EXPECTED) ? ",expected" : "");
    }
    text_format(&generator->board, "%s%s", names_rule ? generator->graph->rule.name : "",
                names_rule ? "," : "");
    if (from_file) {
        put_map_path(&generator->board, map);
    } else if (board->walls) {
        put_grid(&generator->board, board, "/");
    } else {
        text_format(&generator->board, shape_is_plane(&board->shape) ? "inf,inf" : "%d,%d",
                    board->shape.width, board->shape.height);
    }
}

// False if the case is left out.
static bool put_case(Generator *generator, Point start, Point goal) {
    const Options *options = generator->options;
    const int32_t origin = options->origin;
    Text *output = &generator->output;
    Finding finding;
    finding.truth = (Truth){.reachable = true};
    if (option_given(options, OPTION_REACHABLE) || option_given(options, OPTION_EXPECTED)) {
        referee_find_truth(&generator->referee,
                           &(Task){generator->graph, start, goal, EXPECTED_UNKNOWN}, &finding);
        finding.fault.status = STATUS_UNFINISHED;
        require(!finding.faulty, &finding.fault);
    }
    if (!finding.truth.reachable && option_given(options, OPTION_REACHABLE)) {
        return false;
    }
    text_format(output, "%s,%d,%d,%d,%d", text_string(&generator->board), start.x + origin,
                start.y + origin, goal.x + origin, goal.y + origin);
    if (option_given(options, OPTION_EXPECTED)) {
        text_put(output, finding.truth.reachable ? "," : ",none");
        put_ticks(output, finding.truth.reachable
                              ? ticks_of_cost(&generator->graph->rule, finding.truth.cost)
                              : ABSENT);
    }
    text_char(output, '\n');
    if (output->length > FLUSH_BYTES) {
        print_text(output);
    }
    return true;
}

static void put_pairs(Generator *generator) {
    const Board *board = generator->graph->board;
    const int32_t width = board->shape.width;
    const int64_t area = shape_area(&board->shape);
    if (area > MOST_CELLS_FOR_PAIRS) {
        usage_error("all pairs are limited to boards of %d cells; use `gen random`",
                    MOST_CELLS_FOR_PAIRS);
    }
    for (int64_t pair = 0; pair < area * area && !ferror(stdout); pair++) {
        const Point start = {(int32_t)(pair / area) % width, (int32_t)(pair / area) / width};
        const Point goal = {(int32_t)(pair % area) % width, (int32_t)(pair % area) / width};
        if (board_ends_are_free(board, start, goal)) {
            put_case(generator, start, goal);
        }
    }
}

static void put_random(Generator *generator, Random *random) {
    const Board *board = generator->graph->board;
    int64_t left = option_whole(generator->options, OPTION_COUNT, 1, INT64_MAX, 100);
    for (int64_t misses = 0; left > 0 && !ferror(stdout);) {
        const Point start = random_free_point(board, random);
        const bool kept = put_case(generator, start, random_free_point(board, random));
        left -= kept;
        misses = kept ? 0 : misses + 1;
        if (misses == MOST_MISSES) {
            usage_error("--reachable: %d random cases in a row had no path", MOST_MISSES);
        }
    }
}

static void print_cases(const Options *options, bool all_pairs, Random *random) {
    const Map map = setting_map(options);
    const Lineup nobody = {0};
    Generator generator = {.options = options, .graph = setting_graph(options, &map)};
    if (!board_has_free_cell(generator.graph->board)) {
        usage_error("the map has no free cell");
    }
    referee_init(&generator.referee, &nobody, &(Terms){.limits = limits_default()});
    begin_cases(&generator);
    if (all_pairs) {
        put_pairs(&generator);
    } else {
        put_random(&generator, random);
    }
    print_text(&generator.output);
    referee_free(&generator.referee);
    graph_release(generator.graph);
    text_free(&generator.board);
    text_free(&generator.output);
}

static void print_map(const Options *options, Random *random) {
    const Map size = setting_map(options);
    const Shape *shape = size.board ? &size.board->shape : NULL;
    if (!shape || shape->mapped || shape_is_plane(shape) ||
        GREATEST(shape->width, shape->height) > MAX_MAP_SIDE) {
        usage_error("gen map needs --board WxH, within the limit of %d cells a side", MAX_MAP_SIDE);
    }
    Error error;
    const MapKind *kind = option_given(options, OPTION_KIND)
                              ? map_kind_named(options->values[OPTION_KIND], &error)
                              : map_kinds;
    require_option(OPTION_KIND, kind != NULL, &error);
    Board *board = generate_board(kind, shape->width, shape->height,
                                  (int32_t)option_whole(options, OPTION_WALLS, 0, 100, 20), random);
    Text text = {0};
    put_grid(&text, board, "\n");
    text_char(&text, '\n');
    print_text(&text);
    text_free(&text);
    board_release(board);
    board_release(size.board);
}

static Status gen_command(Options *options) {
    const char *what = options->operands[0];
    Random random = {.seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1)};
    if (strcmp(what, "map") == 0) {
        print_map(options, &random);
    } else if (option_given(options, OPTION_WALLS) || option_given(options, OPTION_KIND)) {
        usage_error(
            "--walls and --kind belong to `gen map`; give its output to `gen random --map`");
    } else if (strcmp(what, "pairs") == 0 || strcmp(what, "random") == 0) {
        print_cases(options, strcmp(what, "pairs") == 0, &random);
    } else {
        usage_error("gen makes pairs, random or map, not '%.60s'", what);
    }
    return STATUS_OK;
}

const Command command_gen = {
    "gen",
    "pairs|random|map",
    "Write cases, or a new map, to standard output",
    "pairs gives every pair of free cells and random a seeded sample. map makes a text grid;\n"
    "--walls is the percentage of walls (default 20) or, for rooms, of doors that are shut.\n\n"
    "Example: pathrace gen map --board 64x64 --kind maze --seed 7 > maze.txt\n"
    "         pathrace gen random --map maze.txt --count 200 > cases.csv",
    1,
    1,
    (const OptionId[]){OPTION_BOARD, OPTION_MAP, OPTION_GRID, OPTION_MOVES, OPTION_COUNT,
                       OPTION_SEED, OPTION_REACHABLE, OPTION_EXPECTED, OPTION_NO_HEADER,
                       OPTION_KIND, OPTION_WALLS, OPTION_ORIGIN, OPTION_ENCODING, OPTION_END},
    gen_command};
