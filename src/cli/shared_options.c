#include "cli/shared_options.h"

#include "app/console.h"
#include "app/escape.h"
#include "app/files.h"
#include "app/memory.h"
#include "cli/output_files.h"
#include "input/text_file.h"
#include "input/values.h"

#include "extend/functions/function.h"
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

Map map_of_open_board(Shape shape) {
    return (Map){.board = require_memory(board_create(shape.width, shape.height, NULL)),
                 .default_rule = "knight"};
}

MapOptions option_map_options(const Options *options) {
    const MapOptions maps = {options->values[OPTION_LEGEND], options->values[OPTION_LAYER],
                             options->values[OPTION_LEVEL], options->values[OPTION_HEADINGS]};
    option_choice(options, OPTION_HEADINGS, heading_names);
    Legend legend;
    Error error;
    const bool good = legend_parse(maps.legend, &legend, &error);
    legend_free(&legend);
    require_option(OPTION_LEGEND, good, &error);
    return maps;
}

void warn_of_unused_map_options(const Options *options, uint32_t uses) {
    static const struct {
        uint32_t use;
        OptionId option;
        const char *reason;
    } parts[] = {
        {USES_LEGEND, OPTION_LEGEND, "there is no map or grid to read"},
        {USES_LAYER, OPTION_LAYER, "only the maps of Tiled and LDtk have layers"},
        {USES_LEVEL, OPTION_LEVEL, "only an LDtk project has levels"},
        {USES_HEADINGS, OPTION_HEADINGS, "only a matrix or a text grid can have headings"}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        warn_unused(options,
                    (uses & parts[i].use) ? NULL : (const OptionId[]){parts[i].option, OPTION_END},
                    parts[i].reason);
    }
}

CostList option_costs(const Options *options) {
    CostList list = {.usual = 1};
    Error error;
    require_option(OPTION_COSTS,
                   !option_given(options, OPTION_COSTS) ||
                       cost_list_parse(options->values[OPTION_COSTS], &list, &error),
                   &error);
    return list;
}

Map option_map(const Options *options) {
    const MapOptions maps = option_map_options(options);
    const char *const *values = options->values;
    Map map = {0};
    Error error;
    if (option_given(options, OPTION_BOARD) + option_given(options, OPTION_MAP) +
            option_given(options, OPTION_GRID) >
        1) {
        usage_error("give only one of --board, --map and --grid");
    }
    if (values[OPTION_BOARD]) {
        Shape shape;
        require_option(OPTION_BOARD, read_board_size(values[OPTION_BOARD], &shape, &error), &error);
        map = map_of_open_board(shape);
    } else if (values[OPTION_MAP]) {
        require(
            text_file_load_map(values[OPTION_MAP], values[OPTION_ENCODING], &maps, &map, &error),
            &error);
    } else if (values[OPTION_GRID]) {
        require_option(OPTION_GRID, map_parse_inline(values[OPTION_GRID], &maps, &map, &error),
                       &error);
    }
    if (*map.note) {
        say("%s: note: %s", values[OPTION_MAP] ? text_file_name(values[OPTION_MAP]) : "--grid",
            map.note);
    }
    warn_of_unused_map_options(options, map.uses);
    refuse_input_as_output(options, map.other_file);
    return map;
}

Rule option_rule(const Options *options, const char *usual) {
    Rule rule;
    Error error;
    const char *moves = map_rule(usual, options->values[OPTION_MOVES], &error);
    require(moves || FAIL_WITHIN(&error, "%s: ", options->values[OPTION_MAP]), &error);
    require(rule_parse(moves, &rule, &error), &error);
    return rule;
}

Graph *option_graph(const Options *options, const Map *map) {
    if (!map->board) {
        usage_error("give the board, with --board WxH or --map FILE");
    }
    const Rule rule = option_rule(options, map->default_rule);
    Error error;
    require(rule_check_costs(&rule, &map->board->shape, &error), &error);
    Graph *graph = require_memory(graph_create(map->board, &rule));
    board_release(map->board);
    return graph;
}

// K, M, G and T are powers of 1024, with or without a B or iB.
static size_t read_memory_size(const char *text) {
    static const char units[] = "KMGT";
    char *end = NULL;
    double bytes = strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, toupper((uint8_t)*end)) : NULL;
    bytes = unit ? ldexp(bytes, 10 * (int)(unit - units + 1)) : bytes;
    end += unit ? 1 + (end[1] == 'i') : 0;
    if ((*end && strcasecmp(end, "B") != 0) || !(bytes >= 1 && bytes <= (double)(SIZE_MAX / 4))) {
        usage_error("--max-memory: '%.60s' is not a size, such as 500M or 2G", text);
    }
    return (size_t)bytes;
}

CheckOptions option_checks(const Options *options) {
    CheckOptions checks = {
        .limits = limits_default(),
        .strict = option_given(options, OPTION_STRICT),
        .notation = {.origin = options->origin},
        .trust_expected = option_choice(options, OPTION_TRUTH,
                                        (const char *const[]){"search", "expected", NULL}) == 1};
    checks.limits.expansions =
        option_whole(options, OPTION_MAX_EXPANSIONS, 1, INT64_MAX, checks.limits.expansions);
    checks.limits.expansions_are_usual = !option_given(options, OPTION_MAX_EXPANSIONS);
    if (option_given(options, OPTION_MAX_MEMORY)) {
        checks.limits.memory = read_memory_size(options->values[OPTION_MAX_MEMORY]);
    }
    return checks;
}

SolverList option_solvers(const Options *options, const char *list, bool with_uninformed) {
    const Extensions *extensions = &options->extensions;
    SolverList solvers = {0};
    Error error;
    require(solver_list_add(&solvers, extensions, list, with_uninformed, &error), &error);
    for (size_t i = 0; i < extensions->count; i++) {
        const Extension *extension = extensions->items[i];
        bool used = extension->one_of_many;
        for (size_t j = 0; j < solvers.count; j++) {
            used |= solvers.entries[j].extension == extension;
        }
        if (!used) {
            say("warning: '%s' is defined but not among the solvers, so it is not checked",
                extension->name);
        }
    }
    bool prepares = false;
    const char *outsider = NULL;
    for (const SolverEntry *entry = solvers.entries; entry < solvers.entries + solvers.count;
         entry++) {
        const Algorithm *own = entry->extension ? entry->extension->algorithm : NULL;
        prepares |= own && !function_of_extension(entry->extension) &&
                    (entry->solver.says_ready || !own->takes_ready);
        outsider = own ? own->name : outsider;
    }
    const OptionId limits[] = {OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY};
    for (size_t i = 0; outsider && i < COUNT_OF(limits); i++) {
        if (option_given(options, limits[i])) {
            say("warning: --%s bounds only pathrace's own searches, not '%s'; see --timeout",
                option_name(limits[i]), outsider);
        }
    }
    warn_unused(options, prepares ? NULL : (const OptionId[]){OPTION_PREPARE_TIMEOUT, OPTION_END},
                "it bounds only a solver plug-in, or a program named as NAME:ready=yes");
    return solvers;
}

char *options_as_given(const Options *options, const OptionId *wanted) {
    Text text = {0};
    for (; *wanted != OPTION_END; wanted++) {
        const char *value = options->values[*wanted];
        if (value) {
            text_format(&text, " --%s", option_name(*wanted));
        }
        if (value && *value) {
            text_char(&text, ' ');
            put_shell(&text, value);
        }
    }
    return text_string(&text);
}

char *options_to_repeat(const Options *options) {
    return options_as_given(
        options, (const OptionId[]){OPTION_STRICT, OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY,
                                    OPTION_TIMEOUT, OPTION_STRICT_TIMEOUT, OPTION_PREPARE_TIMEOUT,
                                    OPTION_BLOCKED_ENDS, OPTION_END});
}
