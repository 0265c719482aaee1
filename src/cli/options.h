// The command line. At this level, and only here, a failure prints its message and exits.
#ifndef PATHRACE_CLI_OPTIONS_H
#define PATHRACE_CLI_OPTIONS_H

#include "app/text.h"
#include "cli/option_table.h"
#include "run/case_runner.h"

// How to read a map.
#define MAP_OPTIONS \
    OPTION_LEGEND, OPTION_LAYER, OPTION_LEVEL, OPTION_HEADINGS, OPTION_ORIGIN, OPTION_ENCODING
#define CALLING_OPTIONS OPTION_READING, OPTION_TEMPLATE, OPTION_ANSWER, OPTION_NO_PATH
#define USER_CODE_OPTIONS \
    OPTION_FUNCTION, CALLING_OPTIONS, OPTION_HEURISTIC, OPTION_PLUGIN, OPTION_TIMEOUT, \
        OPTION_STRICT_TIMEOUT, OPTION_PREPARE_TIMEOUT, OPTION_BLOCKED_ENDS

// An option whose place among the others matters.
typedef struct {
    OptionId option;
    const char *value;
} OrderedOption;

typedef struct {
    char **words; // as typed, from the program's name on, ended by NULL
    char **operands;
    size_t operand_count;
    const char *values[OPTION_TOTAL]; // NULL if not given; "" for a flag
    Text lists[OPTION_TOTAL];         // the joined values of the options that add up when repeated
    OrderedOption *ordered;           // the user's code, and case files
    size_t ordered_count;
    Extensions extensions;
    int32_t origin;
} Options;

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const char *details; // ends with an example
    size_t least_operands;
    size_t most_operands;
    const OptionId *options; // those that its help lists; the shared ones are always accepted
    Status (*run)(Options *options);
} Command;

extern const Command command_run, command_solve, command_gen, command_list, command_report,
    command_compare, command_audit, command_hunt, command_merge, command_check, command_mark;

// It exits after --help.
void options_parse(Options *options, const Command *command, int count, char **words);

// Unless `good`, prints the error and exits with its status.
void require(bool good, const Error *error);
_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1);
// As require, with the option's name before the message.
void require_option(OptionId option, bool good, Error *error);
const char *option_name(OptionId option);
// Warns of each of these options that is given, with the reason why it does nothing. The list may
// be NULL.
void warn_unused(const Options *options, const OptionId *unused, const char *reason);

static inline bool option_given(const Options *options, OptionId option) {
    return options->values[option] != NULL;
}

int64_t option_whole(const Options *options, OptionId option, int64_t least, int64_t most,
                     int64_t fallback);
double option_number(const Options *options, OptionId option, double least, double most,
                     double fallback);
// The index of the value in a list that NULL ends; 0 if the option is not given.
size_t option_choice(const Options *options, OptionId option, const char *const *choices);

#endif
