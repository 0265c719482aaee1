#include "cli/setting.h"

#include "input/text_file.h"
#include "input/values.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

Map map_of_open_board(Shape shape) {
    return (Map){.board = require_memory(board_create(shape.width, shape.height, NULL)),
                 .default_rule = "knight"};
}

Map setting_map(const Options *options) {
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
        require(text_file_load_map(values[OPTION_MAP], values[OPTION_ENCODING], &map, &error),
                &error);
    } else if (values[OPTION_GRID]) {
        require_option(OPTION_GRID, map_parse_inline(values[OPTION_GRID], &map, &error), &error);
    }
    return map;
}

Graph *setting_graph(const Options *options, const Map *map) {
    const char *moves = options->values[OPTION_MOVES];
    Rule rule;
    Error error;
    if (!map->board) {
        usage_error("give the board, with --board WxH or --map FILE");
    }
    require(rule_parse(moves ? moves : map->default_rule, &rule, &error), &error);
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

Terms setting_terms(const Options *options) {
    Terms terms = {.limits = limits_default(),
                   .strict = option_given(options, OPTION_STRICT),
                   .origin = options->origin,
                   .trust_expected =
                       option_choice(options, OPTION_TRUTH,
                                     (const char *const[]){"search", "expected", NULL}) == 1};
    terms.limits.expansions =
        option_whole(options, OPTION_MAX_EXPANSIONS, 1, INT64_MAX, terms.limits.expansions);
    if (option_given(options, OPTION_MAX_MEMORY)) {
        terms.limits.memory = read_memory_size(options->values[OPTION_MAX_MEMORY]);
    }
    return terms;
}

Lineup setting_lineup(const Options *options, const char *list, bool with_truth) {
    const Extensions *extensions = &options->extensions;
    Lineup lineup = {0};
    Error error;
    require(lineup_add(&lineup, extensions, list, with_truth, &error), &error);
    for (size_t i = 0; i < extensions->count; i++) {
        const Extension *extension = &extensions->items[i];
        bool used =
            extension->heuristic && !extension->heuristic->interpreted; // a plug-in may offer many
        for (size_t j = 0; j < lineup.count; j++) {
            used |= lineup.entrants[j].option == extension->option;
        }
        if (!used) {
            say("warning: '%s' is defined but not among the solvers, so it is not checked",
                extension->name);
        }
    }
    return lineup;
}

char *setting_solve_options(const Options *options) {
    static const OptionId carried[] = {OPTION_STRICT, OPTION_MAX_EXPANSIONS, OPTION_MAX_MEMORY,
                                       OPTION_TIMEOUT, OPTION_BLOCKED_ENDS};
    Text text = {0};
    for (size_t i = 0; i < COUNT_OF(carried); i++) {
        const char *value = options->values[carried[i]];
        if (value) {
            text_format(&text, " --%s", option_name(carried[i]));
        }
        if (value && *value) {
            text_char(&text, ' ');
            put_shell(&text, value);
        }
    }
    return text_string(&text);
}

// A program's source is some word of its command.
static bool is_named_by_a_program(const Extensions *extensions, const char *path) {
    bool named = false;
    for (const Algorithm *const *each = extensions->algorithms; each && *each; each++) {
        char *copy = copy_string((*each)->summary);
        for (char *rest = copy; rest;) {
            named |= path_same_file(path, strsep(&rest, " \t'\";&|<"));
        }
        free(copy);
    }
    return named;
}

void refuse_overwrite(const Options *options, OptionId output) {
    static const OptionId inputs[] = {OPTION_MAP, OPTION_BASELINE, OPTION_PLUGIN};
    const char *path = options->values[output];
    bool is_input = path && is_named_by_a_program(&options->extensions, path);
    for (size_t i = 0; path && i < COUNT_OF(inputs) + options->operand_count; i++) {
        const char *input = i < COUNT_OF(inputs) ? options->values[inputs[i]]
                                                 : options->operands[i - COUNT_OF(inputs)];
        is_input |= input && path_same_file(path, strcmp(input, "-") == 0 ? "/dev/stdin" : input);
    }
    if (is_input) {
        usage_error("--%s %s would overwrite this command's own input", option_name(output), path);
    }
}
