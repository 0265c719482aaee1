#include "cli/options.h"

#include "app/console.h"
#include "app/memory.h"
#include "app/names.h"
#include "base/spelling.h"
#include "input/values.h"

#include "cli/function_options.h"
#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

// getopt_long's own codes are below this.
enum { FIRST_CODE = 256 };

// So that messages name an option as it was typed.
static bool was_spelt_formerly[OPTION_TOTAL];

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
    return was_spelt_formerly[option] ? option_table[option].former_name
                                      : option_table[option].name;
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
    printf("Usage: pathrace %s%s%s [OPTION]...\n%s.\n\n%s\n", command->name,
           *command->operands ? " " : "", command->operands, command->summary, command->details);
    print_options(command->options);
}

static bool is_listed(const Command *command, OptionId option) {
    const OptionId *listed = command->options;
    while (*listed != OPTION_END && *listed != option) {
        listed++;
    }
    return *listed == option;
}

// Ended by a zeroed entry.
static void list_accepted(const Command *command, struct option *accepted) {
    for (OptionId option = OPTION_MORE + 1; option < OPTION_TOTAL; option++) {
        const OptionDefinition *definition = &option_table[option];
        const char *const names[] = {definition->name, definition->former_name};
        for (size_t i = 0; i < COUNT_OF(names) && names[i] &&
                           (is_listed(command, option) || option <= LAST_SHARED_OPTION);
             i++) {
            *accepted++ = (struct option){names[i], definition->value != NULL, NULL,
                                          FIRST_CODE + (int)option};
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
        spelling_offer(&spelling, option_name((OptionId)(accepted->val - FIRST_CODE)));
    }
    if (spelling.nearest) {
        usage_error("unknown option '%.60s'; did you mean '--%s'?", word, spelling.nearest);
    }
    usage_error("%s has no option '%.60s'; see `pathrace %s --help`", command->name, word,
                command->name);
}

static void take(Options *options, OptionId option, const char *value) {
    option = option == OPTION_SOLVER ? OPTION_SOLVERS : option;
    const char *earlier = options->values[option];
    options->values[option] = value;
    if (option == OPTION_SOLVERS || option == OPTION_ONLY || option == OPTION_LEGEND) {
        Text *list = &options->lists[option];
        text_format(list, "%s%s", list->length > 0 ? "," : "", value);
        options->values[option] = text_string(list);
    } else if (option == OPTION_HEURISTIC || option == OPTION_PLUGIN || option == OPTION_PROGRAM ||
               option == OPTION_FUNCTION || option == OPTION_CASE_FILE ||
               is_calling_option(option)) {
        APPEND(options->ordered, options->ordered_count, (OrderedOption){option, value});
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

// It is brought in last, since loading a plug-in is already bound by --timeout.
static void add_user_code(Options *options, const Command *command) {
    Extensions *extensions = &options->extensions;
    extensions->options = (ExtensionOptions){
        .timeout_seconds = option_number(options, OPTION_TIMEOUT, 0.001, 1e6, 10),
        .prepare_seconds = option_number(options, OPTION_PREPARE_TIMEOUT, 0.001, 1e8, 600),
        .start_up_seconds = 5,
        .strict_timeout = option_given(options, OPTION_STRICT_TIMEOUT),
        .blocked_ends = option_given(options, OPTION_BLOCKED_ENDS)};
    for (size_t i = 0; i < options->ordered_count; i++) {
        const OptionId option = options->ordered[i].option;
        Error error = {0};
        if (option == OPTION_FUNCTION) {
            add_function_option(options, i);
        } else if (option != OPTION_CASE_FILE && !is_calling_option(option)) {
            require((option == OPTION_HEURISTIC ? extensions_add_expression
                     : option == OPTION_PLUGIN
                         ? extensions_add_plugin
                         : extensions_add_program)(extensions, options->ordered[i].value, &error),
                    &error);
        }
    }
    if (is_listed(command, OPTION_FUNCTION) && !option_given(options, OPTION_FUNCTION)) {
        warn_unused(options, (const OptionId[]){CALLING_OPTIONS, OPTION_END},
                    "no --function is given");
    }
    adopt_names(extensions, options->values[OPTION_SOLVERS], true);
    adopt_names(extensions, options->values[OPTION_ONLY], false);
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

static void read_words(Options *options, const Command *command, int count, char **words) {
    struct option accepted[2 * OPTION_TOTAL] = {{0}};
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
        const OptionId option = (OptionId)(code - FIRST_CODE);
        const char *name = option_table[option].name;
        was_spelt_formerly[option] = strncmp(words[at] + strlen("--"), name, strlen(name)) != 0;
        take(options, option, optarg ? optarg : "");
    }
    while (optind < count) {
        options->operands[options->operand_count++] = words[optind++];
    }
}

void options_parse(Options *options, const Command *command, int count, char **words) {
    *options = (Options){.words = words, .operands = allocate((size_t)count, sizeof(char *))};
    read_words(options, command, count - 1, words + 1);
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
    add_user_code(options, command);
}
