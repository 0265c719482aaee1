#include "cli/options.h"

#include "base/spelling.h"
#include "input/values.h"
#include "support/console.h"
#include "support/memory.h"
#include "support/names.h"

#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

// getopt_long's own codes are below this.
enum { FIRST_CODE = 256 };

// clang-format off
static const struct {
    const char *name;
    const char *value; // NULL for a flag
    const char *help;
} definitions[OPTION_TOTAL] = {
    [OPTION_MOVES] = {"moves", "RULE", "the move rule, where the input names none"},
    [OPTION_SOLVERS] = {"solvers", "A,B,...", "the solvers; 'default' stands for those that run picks"},
    [OPTION_SOLVER] = {"solver", "S", "the solver; repeat it, or use commas, for several"},
    [OPTION_ORIGIN] = {"origin", "0|1", "the number of the first row and column (default 0)"},
    [OPTION_ENCODING] = {"encoding", "NAME", "of the files named here, if not UTF-8"},
    [OPTION_QUIET] = {"quiet", NULL, "print only failures and what was asked for"},
    [OPTION_HELP] = {"help", NULL, "show this help"},
    [OPTION_OUT] = {"out", "DIR", "the folder to write"},
    [OPTION_JOBS] = {"jobs", "N", "worker threads (default: the cores that it may use)"},
    [OPTION_REPEAT] = {"repeat", "N", "time each search N times and keep the median"},
    [OPTION_TRUTH] = {"truth", "search|expected", "find the ground truth, or trust the file"},
    [OPTION_STRICT] = {"strict", NULL, "hold every solver to optimality"},
    [OPTION_NO_PLOTS] = {"no-plots", NULL, "leave out the plots"},
    [OPTION_BASELINE] = {"baseline", "FILE", "fail on any regression against this baseline"},
    [OPTION_SAVE_BASELINE] = {"save-baseline", "FILE", "write a baseline, if the run passes"},
    [OPTION_TOLERANCE] = {"tolerance", "PERCENT", "growth in expansions that the baseline allows"},
    [OPTION_MAX_EXPANSIONS] = {"max-expansions", "N", "per search (default 1e10)"},
    [OPTION_MAX_MEMORY] = {"max-memory", "SIZE", "per search, as in 500M (default: half of what it may use, to 8G)"},
    [OPTION_SHARD] = {"shard", "I/N", "solve only share I of N, counting from 1"},
    [OPTION_RESUME] = {"resume", NULL, "continue the folder's unfinished run"},
    [OPTION_HEURISTIC] = {"heuristic", "NAME=EXPRESSION", "your heuristic, used as astar:NAME"},
    [OPTION_PLUGIN] = {"plugin", "FILE.so", "your heuristics and solvers in C"},
    [OPTION_PROGRAM] = {"program", "NAME=COMMAND", "your solver, in any language"},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", "for each answer from your code (default 10)"},
    [OPTION_BLOCKED_ENDS] = {"blocked-ends", NULL, "give your solvers the cases that start or end on a wall"},
    [OPTION_BOARD] = {"board", "WxH", "a board of this size, or inf for the plane"},
    [OPTION_MAP] = {"map", "FILE", "a map: text, numbers, Moving AI, PNG, PGM or Tiled"},
    [OPTION_GRID] = {"grid", "ROWS", "a text grid inline, as in '..#/...'"},
    [OPTION_FROM] = {"from", "X,Y", "the start, also as a chess square"},
    [OPTION_TO] = {"to", "X,Y", "the goal"},
    [OPTION_JSON] = {"json", NULL, "print JSON"},
    [OPTION_DRAW] = {"draw", "text|matrix|none", "how to draw the path (default: text, if it is small)"},
    [OPTION_SVG] = {"svg", "FILE", "draw a picture"},
    [OPTION_MAX_PATH] = {"max-path", "STEPS", "the longest path to print (default 100000)"},
    [OPTION_COUNT] = {"count", "N", "how many random cases (default 100)"},
    [OPTION_SEED] = {"seed", "S", "the same seed gives the same result (default 1)"},
    [OPTION_KIND] = {"kind", "random|maze|rooms|fences", "of map (default: random)"},
    [OPTION_WALL_PERCENT] = {"walls", "PERCENT", "walls among the cells or, for rooms, shut doors (default 20)"},
    [OPTION_WALLS] = {"walls", "any|none", "whether the boards may have walls (default: any)"},
    [OPTION_REACHABLE] = {"reachable", NULL, "only cases that have a path"},
    [OPTION_EXPECTED] = {"expected", NULL, "add each case's true cost"},
    [OPTION_NO_HEADER] = {"no-header", NULL, "leave out the header, to append to a file"},
    [OPTION_HEURISTICS] = {"heuristics", "A,B,...", "which to audit (default: yours, or else all)"},
    [OPTION_GOALS] = {"goals", "N", "sample this many goals"},
    [OPTION_CASES] = {"cases", "N", "per solver (default 20000)"},
    [OPTION_SECONDS] = {"seconds", "S", "hunt this long, shared between the solvers"},
    [OPTION_MIN_SIZE] = {"min-size", "N|WxH", "the smallest board (default 1)"},
    [OPTION_MAX_SIZE] = {"max-size", "N|WxH", "the largest board (default 40, and a few larger)"},
    [OPTION_LEGEND] = {"legend", "CELL=MEANING,...", "what a map's cells mean, as in '1=free,0=wall,~=5'"},
    [OPTION_LAYER] = {"layer", "NAME", "which tile layer of a Tiled map"},
    [OPTION_MAPS] = {"maps", "DIR", "where else to look for a scenario's maps"},
    [OPTION_COSTS] = {"costs", "A,B,...", "give the cells these costs, as in 0.5,1,3"},
    [OPTION_PREPARE_TIMEOUT] = {"prepare-timeout", "SECONDS", "for your solver to prepare a board (default 600)"},
    [OPTION_EVERY] = {"every", "N", "take every Nth case of each file, from the first"},
    [OPTION_REFERENCE] = {"reference", "SOLVER", "the one that speed-ups are over (default: the first)"},
    [OPTION_PLOT_FORMAT] = {"plot-format", "svg|pdf", "with pdf, write the plots as PDF too"},
    [OPTION_LATEX] = {"latex", NULL, "write summary.tex, a booktabs table"},
    [OPTION_TRACE] = {"trace", "FILE", "each step of the search: a page (.html) or rows (.csv)"},
    [OPTION_DETAILS] = {"details", NULL, "print every table, however many there are"},
};
// clang-format on

void require(bool good, const Error *error) {
    if (!good) {
        say("%s", error->message);
        exit((int)error->status);
    }
}

void usage_error(const char *format, ...) {
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    say("pathrace: %s", text_string(&message));
    text_free(&message);
    exit(STATUS_BAD_INPUT);
}

const char *option_name(OptionId option) {
    return definitions[option].name;
}

void warn_unused(const Options *options, const OptionId *unused, const char *reason) {
    for (; unused && *unused != OPTION_END; unused++) {
        if (option_given(options, *unused)) {
            say("warning: --%s is ignored, as %s", option_name(*unused), reason);
        }
    }
}

void require_option(OptionId option, bool good, Error *error) {
    require(good || FAIL_WITHIN(error, "--%s: ", option_name(option)), error);
}

int64_t option_whole(const Options *options, OptionId option, int64_t least, int64_t most,
                     int64_t fallback) {
    Error error;
    require_option(option,
                   !option_given(options, option) ||
                       read_whole(options->values[option], least, most, &fallback, &error),
                   &error);
    return fallback;
}

double option_number(const Options *options, OptionId option, double least, double most,
                     double fallback) {
    const char *text = options->values[option];
    Error error;
    require_option(
        option,
        !text || (read_number(text, MARKS_POINT, &fallback, &error) &&
                  ((fallback >= least && fallback <= most) ||
                   FAIL_INPUT(&error, "'%s' is outside the limits, %g to %g", text, least, most))),
        &error);
    return fallback;
}

size_t option_choice(const Options *options, OptionId option, const char *const *choices) {
    const char *text = options->values[option];
    Error error;
    const int32_t index = text ? spelling_choose("value", text, choices, &error) : 0;
    require_option(option, index >= 0, &error);
    return (size_t)index;
}

static void print_help(const Command *command) {
    printf("Usage: pathrace %s%s%s [OPTION]...\n%s.\n\n%s\n\nOptions:\n", command->name,
           *command->operands ? " " : "", command->operands, command->summary, command->details);
    for (const OptionId *option = command->options; *option != OPTION_END; option++) {
        const char *value = definitions[*option].value;
        const int width = printf("  --%s %s", option_name(*option), value ? value : "");
        printf("%*s%s\n", GREATEST(31 - width, 1), "", definitions[*option].help);
    }
}

static bool is_listed(const Command *command, OptionId option) {
    const OptionId *listed = command->options;
    while (*listed != OPTION_END && *listed != option) {
        listed++;
    }
    return *listed == option;
}

// Ended by a zeroed entry.
static void list_accepted(const Command *command, struct option accepted[OPTION_TOTAL]) {
    for (OptionId option = OPTION_END + 1; option < OPTION_TOTAL; option++) {
        if (is_listed(command, option) || option <= LAST_SHARED_OPTION) {
            *accepted++ = (struct option){option_name(option), definitions[option].value != NULL,
                                          NULL, FIRST_CODE + (int)option};
        }
    }
}

// getopt_long would take an abbreviation, which a later option could make mean something else.
static void check_spelling(const Command *command, const struct option *accepted,
                           const char *word) {
    const char *typed = word + strspn(word, "-");
    char *name = require_memory(strndup(typed, strcspn(typed, "=")));
    Spelling spelling = {.typed = name};
    for (; accepted->name; accepted++) {
        if (typed == word + 2 && strcmp(name, accepted->name) == 0) {
            free(name);
            return;
        }
        spelling_offer(&spelling, accepted->name);
    }
    if (spelling.nearest) {
        usage_error("unknown option '%.60s'; did you mean '--%s'?", word, spelling.nearest);
    }
    usage_error("%s has no option '%.60s'; see `pathrace %s --help`", command->name, word,
                command->name);
}

// The user's code is brought in last, since loading a plug-in is already bound by --timeout.
typedef struct {
    OptionId option;
    const char *value;
} CodeOption;

typedef struct {
    CodeOption *items;
    size_t count;
} CodeOptions;

static void take(Options *options, CodeOptions *code, OptionId option, const char *value) {
    option = option == OPTION_SOLVER ? OPTION_SOLVERS : option;
    const char *earlier = options->values[option];
    options->values[option] = value;
    if (option == OPTION_SOLVERS || option == OPTION_HEURISTICS || option == OPTION_LEGEND) {
        Text *list = &options->lists[option];
        text_format(list, "%s%s", list->length > 0 ? "," : "", value);
        options->values[option] = text_string(list);
    } else if (option == OPTION_HEURISTIC || option == OPTION_PLUGIN || option == OPTION_PROGRAM) {
        APPEND(code->items, code->count, (CodeOption){option, value});
    } else if (earlier && strcmp(earlier, value) != 0) {
        say("warning: --%s %.200s is ignored, as a later --%s replaces it", option_name(option),
            earlier, option_name(option));
    }
}

// A plug-in that died as it was loaded has given no names, so any that is unknown may be its.
static void adopt_names(Extensions *extensions, const char *list, bool of_solvers) {
    Names names = names_split(list);
    for (size_t i = 0; i < names.count; i++) {
        char *copy = copy_string(names.items[i]);
        for (char *rest = copy; rest;) {
            const char *part = strsep(&rest, ":");
            if (!strchr(part, '=')) {
                extensions_adopt(extensions, part, of_solvers && part == copy);
            }
        }
        free(copy);
    }
    names_free(&names);
}

static void add_user_code(Options *options, const CodeOptions *code) {
    Extensions *extensions = &options->extensions;
    extensions->options = (ExtensionOptions){
        .timeout_seconds = option_number(options, OPTION_TIMEOUT, 0.001, 1e6, 10),
        .prepare_seconds = option_number(options, OPTION_PREPARE_TIMEOUT, 0.001, 1e8, 600),
        .start_up_seconds = 5,
        .blocked_ends = option_given(options, OPTION_BLOCKED_ENDS)};
    for (size_t i = 0; i < code->count; i++) {
        const OptionId option = code->items[i].option;
        Error error = {0};
        require((option == OPTION_HEURISTIC ? extensions_add_expression
                 : option == OPTION_PLUGIN
                     ? extensions_add_plugin
                     : extensions_add_program)(extensions, code->items[i].value, &error),
                &error);
    }
    adopt_names(extensions, options->values[OPTION_SOLVERS], true);
    adopt_names(extensions, options->values[OPTION_HEURISTICS], false);
}

// Every command accepts the shared options, so that a script can pass the same ones to each.
static void warn_of_unused_shared(const Options *options, const Command *command) {
    static const OptionId shared[] = {OPTION_MOVES, OPTION_SOLVERS, OPTION_ORIGIN, OPTION_ENCODING};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        const bool used = is_listed(command, shared[i]) ||
                          (shared[i] == OPTION_SOLVERS && is_listed(command, OPTION_SOLVER));
        if (!used && option_given(options, shared[i])) {
            say("warning: --%s is ignored, as %s has no use for it", option_name(shared[i]),
                command->name);
        }
    }
}

// Operands come as code 1, in their order. musl would take "-" for the end of the options.
static int next_word(int count, char **words, const struct option *accepted) {
    if (optind < count && strcmp(words[optind], "-") == 0) {
        optarg = words[optind++];
        return 1;
    }
    return getopt_long(count, words, "-:h", accepted, NULL);
}

static void read_words(Options *options, CodeOptions *user_code, const Command *command, int count,
                       char **words) {
    struct option accepted[OPTION_TOTAL] = {{0}};
    list_accepted(command, accepted);
    opterr = 0;
    for (int at = optind, code = 0; (code = next_word(count, words, accepted)) != -1; at = optind) {
        if (code == 1) {
            options->operands[options->operand_count++] = optarg;
            continue;
        }
        if (code == 'h' || code == FIRST_CODE + OPTION_HELP) {
            print_help(command);
            exit(STATUS_OK);
        }
        check_spelling(command, accepted, words[at]);
        if (code < FIRST_CODE || (optarg && !*optarg)) {
            usage_error(code == '?' ? "%s: the option takes no value" : "%s needs a value",
                        words[at]);
        }
        take(options, user_code, (OptionId)(code - FIRST_CODE), optarg ? optarg : "");
    }
    while (optind < count) {
        options->operands[options->operand_count++] = words[optind++];
    }
}

void options_parse(Options *options, const Command *command, int count, char **words) {
    *options = (Options){.words = words, .operands = allocate((size_t)count, sizeof(char *))};
    static CodeOptions code;
    read_words(options, &code, command, count - 1, words + 1);
    if (options->operand_count < command->least_operands) {
        usage_error("%s needs %s; see `pathrace %s --help`", command->name, command->operands,
                    command->name);
    }
    if (options->operand_count > command->most_operands) {
        usage_error("%s does not expect '%.200s'; see `pathrace %s --help`", command->name,
                    options->operands[command->most_operands], command->name);
    }
    Rule rule;
    Error error;
    require_option(OPTION_MOVES,
                   !option_given(options, OPTION_MOVES) ||
                       rule_parse(options->values[OPTION_MOVES], &rule, &error),
                   &error);
    options->origin = (int32_t)option_whole(options, OPTION_ORIGIN, 0, 1, 0);
    warn_of_unused_shared(options, command);
    add_user_code(options, &code);
}
