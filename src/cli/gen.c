#include "app/console.h"
#include "app/grid_text.h"
#include "cli/shared_options.h"
#include "cli/solve_input.h"
#include "input/generate.h"
#include "report/text/case_text.h"

static void generate_cases(const Options *options, bool all_pairs, Random *random) {
    const Map map = option_map(options);
    const char *path = options->values[OPTION_MAP];
    // A case file has a column for the legend alone, so a map that needs more is written out.
    const MapOptions used = map_options_used(&map, option_map_options(options));
    const bool piped =
        path && (strcmp(path, "-") == 0 || used.layer || used.level || used.headings);
    const bool with_expected = option_given(options, OPTION_EXPECTED);
    const CaseRecipe recipe = {
        .graph = option_graph(options, &map),
        .map_path = piped ? NULL : path,
        .legend = options->values[OPTION_LEGEND],
        .count = all_pairs ? 0 : option_whole(options, OPTION_COUNT, 1, INT64_MAX, 100),
        .origin = options->origin,
        .with_header = !option_given(options, OPTION_NO_HEADER),
        .with_rule = option_given(options, OPTION_MOVES) || with_expected || piped,
        .with_expected = with_expected,
        .reachable_only = option_given(options, OPTION_REACHABLE)};
    warn_unused(options,
                all_pairs ? (const OptionId[]){OPTION_COUNT, OPTION_SEED, OPTION_END} : NULL,
                "`gen pairs` writes every pair");
    Error error;
    require(print_cases(&recipe, random, &error), &error);
    graph_release(recipe.graph);
}

static void generate_walks(const Options *options, Random *random) {
    enum { USUAL_SIGHT = 3, MOST_FLIPS = 10000 };
    const Map map = option_map(options);
    const CaseRecipe recipe = {.graph = option_graph(options, &map),
                               .count = option_whole(options, OPTION_COUNT, 1, INT64_MAX, 1),
                               .origin = options->origin,
                               .with_header = !option_given(options, OPTION_NO_HEADER),
                               .with_expected = option_given(options, OPTION_EXPECTED),
                               .reachable_only = option_given(options, OPTION_REACHABLE)};
    const Rule *rule = &recipe.graph->rule;
    const Board *board = recipe.graph->board;
    Error error;
    if (rule_is_any_angle(rule) || !check_can_change(&board->shape, &error)) {
        usage_error(
            "gen walk: %s",
            rule_is_any_angle(rule)
                ? "the robot goes from cell to cell, so it needs a rule other than any-angle"
                : error.message);
    }
    WalkRecipe walks = {
        .has_ends = option_given(options, OPTION_FROM) || option_given(options, OPTION_TO) ||
                    (map.has_start && map.has_goal && !option_given(options, OPTION_COUNT)),
        .sight = (int32_t)option_whole(options, OPTION_SIGHT, 1, MAX_OPEN_SIDE,
                                       GREATEST(USUAL_SIGHT, rule->reach)),
        .flips = option_whole(options, OPTION_FLIPS, 0, MOST_FLIPS, 0)};
    if (walks.sight < rule->reach) {
        usage_error("--sight: a move of %s goes %d cells, and the robot must see where it lands",
                    rule->name.text, rule->reach);
    }
    if (walks.has_ends) {
        walks.start =
            option_end(options, OPTION_FROM, &board->shape, map.has_start ? &map.start : NULL);
        walks.goal = option_end(options, OPTION_TO, &board->shape, map.has_goal ? &map.goal : NULL);
        warn_unused(options, (const OptionId[]){OPTION_COUNT, OPTION_REACHABLE, OPTION_END},
                    "there is one walk, between the given ends");
    }
    require(print_walks(&recipe, &walks, random, &error), &error);
    graph_release(recipe.graph);
}

static void generate_map(const Options *options, Random *random) {
    const Map size = option_map(options);
    const Shape *shape = size.board ? &size.board->shape : NULL;
    if (!shape || shape->mapped || shape_is_plane(shape) ||
        GREATEST(shape->width, shape->height) > MAX_MAP_SIDE) {
        usage_error("gen map needs --board WxH, within the limit of %d cells a side", MAX_MAP_SIDE);
    }
    Error error;
    const MapKind *kind = option_given(options, OPTION_KIND)
                              ? map_kind_named(options->values[OPTION_KIND], &error)
                              : map_kinds;
    if (!kind) {
        usage_error("--kind: %s", error.message);
    }
    warn_unused(options,
                (const OptionId[]){OPTION_MOVES, OPTION_COUNT, OPTION_REACHABLE, OPTION_EXPECTED,
                                   OPTION_NO_HEADER, OPTION_ORIGIN, OPTION_ENCODING, OPTION_END},
                "`gen map` writes a map, and no cases");
    warn_unused(options,
                kind->takes_percent ? NULL : (const OptionId[]){OPTION_WALL_PERCENT, OPTION_END},
                "this kind of map has a fixed share of walls");
    const CostList costs = option_costs(options);
    Board *board = generate_board(kind, shape->width, shape->height,
                                  (int32_t)option_whole(options, OPTION_WALL_PERCENT, 0, 100, 20),
                                  &costs, random);
    Text text = {0};
    if (costs.count > 0) {
        text_put(&text, "# Read this with --legend " COST_MATRIX_LEGEND "\n");
    }
    (costs.count > 0 ? put_cost_matrix : put_grid)(&text, board, "\n");
    text_char(&text, '\n');
    print_text(&text);
    text_free(&text);
    board_release(board);
    board_release(size.board);
}

static Status gen_command(Options *options) {
    const char *what = options->operands[0];
    Random random = {.seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1)};
    if (strcmp(what, "walk") != 0) {
        warn_unused(
            options,
            (const OptionId[]){OPTION_FROM, OPTION_TO, OPTION_SIGHT, OPTION_FLIPS, OPTION_END},
            "it belongs to `gen walk`");
    }
    if (strcmp(what, "map") == 0) {
        generate_map(options, &random);
    } else if (option_given(options, OPTION_WALL_PERCENT) || option_given(options, OPTION_KIND) ||
               option_given(options, OPTION_COSTS)) {
        usage_error(
            "--wall-percent, --costs and --kind belong to `gen map`; give its output to `gen "
            "random --map`");
    } else if (strcmp(what, "pairs") == 0 || strcmp(what, "random") == 0) {
        generate_cases(options, strcmp(what, "pairs") == 0, &random);
    } else if (strcmp(what, "walk") == 0) {
        generate_walks(options, &random);
    } else {
        usage_error("gen makes pairs, random, walk or map, not '%.60s'", what);
    }
    return STATUS_OK;
}

const Command command_gen = {
    "gen",
    "pairs|random|walk|map",
    "Write cases, or a new map, to standard output",
    "pairs gives every pair of free cells and random a seeded sample. map makes a text grid.\n"
    "With --costs it makes a matrix, with the cheaper costs as roads and the dearer as swamps.\n"
    "walk gives the cases of a robot that discovers the map, and plans again at each step.\n\n"
    "Example: pathrace gen map --board 64x64 --kind maze --seed 7 > maze.txt\n"
    "         pathrace gen random --map maze.txt --count 200 > cases.csv",
    1,
    1,
    (const OptionId[]){OPTION_BOARD, OPTION_MAP, OPTION_MOVES, OPTION_COUNT, OPTION_SEED,
                       OPTION_MORE, OPTION_GRID, MAP_OPTIONS, OPTION_FROM, OPTION_TO, OPTION_SIGHT,
                       OPTION_FLIPS, OPTION_REACHABLE, OPTION_KIND, OPTION_WALL_PERCENT,
                       OPTION_COSTS, OPTION_EXPECTED, OPTION_NO_HEADER, OPTION_END},
    gen_command};
