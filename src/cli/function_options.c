#include "cli/function_options.h"

#include <stdlib.h>

#include "app/console.h"
#include "app/interrupt.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "extend/functions/building.h"
#include "input/values.h"
#include "report/text/mark_text.h"
#include "store/journal.h"

#define SHELL_WORD "(?:[^\\s'\\\\]|'[^']*'|\\\\')+"

bool is_calling_option(OptionId option) {
    return option == OPTION_READING || option == OPTION_TEMPLATE || option == OPTION_ANSWER ||
           option == OPTION_NO_PATH;
}

// A call may have colons of its own, and so may a folder's name.
static void split_source(Function *function, const char *text) {
    char *copy = copy_string(text);
    char *colon = path_exists(text) ? NULL : strchr(copy, ':');
    for (; colon; colon = strchr(colon + 1, ':')) {
        *colon = '\0';
        if (path_exists(copy) || matches("\\.(py|ipynb|[cm]?js)\\z", copy)) {
            break;
        }
        *colon = ':';
    }
    for (size_t length = strlen(copy); length > 1 && copy[length - 1] == '/';) {
        copy[--length] = '\0';
    }
    function->source = intern(copy);
    function->call = colon && *trim_spaces(colon + 1) ? intern(trim_spaces(colon + 1)) : NULL;
    free(copy);
}

// Up to the next --function.
static void apply_options(const Options *options, size_t first, Function *function,
                          Template *template) {
    for (const OrderedOption *each = options->ordered + first;
         each < options->ordered + options->ordered_count && each->option != OPTION_FUNCTION;
         each++) {
        Error error;
        require_option(OPTION_READING,
                       each->option != OPTION_READING ||
                           convention_parse(each->value, &function->convention, &error),
                       &error);
        template->path = each->option == OPTION_TEMPLATE ? each->value : template->path;
        template->answer = each->option == OPTION_ANSWER ? each->value : template->answer;
        template->no_path = each->option == OPTION_NO_PATH ? each->value : template->no_path;
    }
}

static Function read_function(const Options *options, const char *source, size_t first_own) {
    static Template **templates; // they last, as the user's code does
    static size_t count;
    Function function = {0};
    Template template = {0};
    Error error;
    if (source) {
        split_source(&function, source);
    }
    apply_options(options, 0, &function, &template);
    apply_options(options, first_own, &function, &template);
    if (!template.path) {
        if (template.answer || template.no_path) {
            usage_error("--answer and --no-path read a program's output, and so need --template");
        }
        return function;
    }
    require(template_load(&template, &error), &error);
    APPEND(templates, count, allocate(1, sizeof template));
    *templates[count - 1] = template;
    function_set_template(&function, templates[count - 1]);
    if (!function.convention.values[KEY_ORIGIN]) {
        function.convention.values[KEY_ORIGIN] = options->origin ? "1" : "0";
    }
    return function;
}

Function option_function(const Options *options, const char *source) {
    return read_function(options, source, options->ordered_count);
}

Expectation option_expectation(const Options *options, Rule *rule) {
    const char *const *values = options->values;
    const bool has_rule =
        values[OPTION_MOVES] && rule_parse(values[OPTION_MOVES], rule, &(Error){0});
    const bool has_board =
        values[OPTION_BOARD] && read_board_size(values[OPTION_BOARD], &(Shape){0}, &(Error){0});
    return (Expectation){has_rule ? rule : NULL, values[OPTION_COSTS] != NULL,
                         has_board ? values[OPTION_BOARD] : NULL};
}

void require_inference(Inference *inference, const Expectation *expected, bool needs_rule) {
    Error error;
    if (!infer(inference, expected, needs_rule, &error)) {
        Text text = {0};
        put_inference_failure(&text, inference, error.message);
        fputs(text_string(&text), stderr);
        text_free(&text);
        builds_remove();
        interrupt_deliver();
        exit(STATUS_BAD_INPUT);
    }
}

// Undoes put_shell on the word after the option. The caller frees it.
static char *word_after(const char *words, const char *pattern) {
    Match match = {0};
    Text word = {0};
    bool is_quoted = false;
    pattern_next(pattern_of(pattern), words, strlen(words), &match);
    for (const char *at = words + match.group_start; at < words + match.group_end; at++) {
        if (*at == '\'') {
            is_quoted = !is_quoted;
        } else {
            at += *at == '\\' && !is_quoted;
            text_char(&word, *at);
        }
    }
    return text_string(&word);
}

// What the unfinished run had worked out stands for all that the command leaves open.
static void recall(const Options *options, const char *name, Function *function) {
    const char *words = journal_user_code(
        option_given(options, OPTION_OUT) ? options->values[OPTION_OUT] : "results", name);
    if (!words || function->template) {
        return;
    }
    char *definition = word_after(words, "\\A--function (" SHELL_WORD ")");
    char *reading = word_after(words, " --reading (" SHELL_WORD ")\\z");
    Function then = {0};
    split_source(&then, definition + strcspn(definition, "=") + (*definition != '\0'));
    const bool is_open =
        !function->call || (matches("\\A[\\w$.]+\\z", function->call) && then.call &&
                            strstr(then.call, function->call + strcspn(function->call, ".")));
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): every function has a source
    if (strncmp(then.source, function->source, strlen(function->source)) == 0 &&
        convention_parse(reading, &then.convention, &(Error){0})) {
        function->source = then.source;
        function->call = is_open ? then.call : function->call;
        for (ConventionKey key = 0; key < KEY_COUNT; key++) {
            const char **value = &function->convention.values[key];
            *value = *value ? *value : then.convention.values[key];
        }
    }
    free(definition);
    free(reading);
}

void add_function_option(Options *options, size_t index) {
    Error error;
    const char *source = NULL;
    const char *name = split_definition(options->ordered[index].value, "--function mine=astar.py",
                                        &source, &error);
    require(name != NULL, &error);
    Inference inference = {.function = read_function(options, source, index + 1)};
    if (option_given(options, OPTION_RESUME)) {
        recall(options, name, &inference.function);
    }
    Rule rule;
    const Expectation expected = option_expectation(options, &rule);
    require_inference(&inference, &expected, false);
    require(extensions_add_function(&options->extensions, name, &inference.function, &error),
            &error);
    for (size_t i = 0; i < inference.notes.count && !option_given(options, OPTION_QUIET); i++) {
        say("%s: %s", name, inference.notes.items[i]);
    }
    if (inference.rule_count > 0 && !option_given(options, OPTION_QUIET)) {
        say("%s is called and read as: %s", name,
            options->extensions.items[options->extensions.count - 1]->option);
    }
    inference_free(&inference);
}
