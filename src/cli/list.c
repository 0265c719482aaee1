#include "cli/setting.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    Rule *rules;
    size_t count;
    Text text;
} Listing;

static void put_entry(Text *text, const char *name, const char *summary) {
    char *line = format_string("  %-19s %s", name, summary);
    put_terminal(text, line);
    text_char(text, '\n');
    free(line);
}

static int width_of(const Rule *rule) {
    return (int)GREATEST(strlen(rule->name), 4) + 1;
}

static void put_promises(Listing *listing, const Algorithm *algorithm, const Heuristic *heuristic) {
    Solver solver = solver_plain(algorithm);
    solver.heuristic = heuristic;
    char *name = format_string("%s%s%s", algorithm->name, heuristic ? ":" : "",
                               heuristic ? heuristic->name : "");
    text_format(&listing->text, "  %-23s", name);
    free(name);
    for (size_t i = 0; i < listing->count; i++) {
        const Rule *rule = &listing->rules[i];
        const bool applies = solver_applies(&solver, rule, &(Shape){.width = 8, .height = 8});
        text_format(&listing->text, "%*s", width_of(rule),
                    !applies                                           ? "-"
                    : solver_promise(&solver, rule) == PROMISE_OPTIMAL ? "yes"
                                                                       : "no");
    }
    text_char(&listing->text, '\n');
}

static void put_promise_table(Listing *listing) {
    text_format(&listing->text,
                "\nWho promises an optimal path (- where the solver does not apply)\n%25s", "");
    for (size_t i = 0; i < listing->count; i++) {
        text_format(&listing->text, "%*s", width_of(&listing->rules[i]), listing->rules[i].name);
    }
    text_char(&listing->text, '\n');
    for (const Algorithm *const *each = built_in_algorithms; *each; each++) {
        put_promises(listing, *each, NULL);
    }
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        put_promises(listing, &algorithm_astar, *each);
    }
}

static Status list_command(Options *options) {
    const char *only = options->values[OPTION_MOVES];
    Listing listing = {.rules = allocate(rule_definition_count, sizeof(Rule)),
                       .count = only ? 1 : rule_definition_count};
    Text *text = &listing.text;
    Error error;
    text_put(text, "Move rules (--moves), each with its own heuristic\n");
    for (size_t i = 0; i < listing.count; i++) {
        const RuleDefinition *definition = &rule_definitions[i];
        char *example = format_string("leaper:%d:%d", definition->short_leg, definition->long_leg);
        require(rule_parse(only                            ? only
                           : strchr(definition->name, ':') ? example
                                                           : definition->name,
                           &listing.rules[i], &error),
                &error);
        definition = &listing.rules[i].is;
        text_format(text, "  %-19s %s (%s)\n", definition->name, definition->summary,
                    definition->own_heuristic);
        free(example);
    }
    text_put(text, "\nAlgorithms. A solver is ALGORITHM[:HEURISTIC][:OPTION=VALUE]...\n");
    for (const Algorithm *const *each = built_in_algorithms; *each; each++) {
        put_entry(text, (*each)->name, (*each)->summary);
    }
    text_put(text,
             "  astar takes ties=lifo|fifo|deep, weight=W, reopen=yes|no and queue=auto|heap.\n"
             "  Every solver takes promise=optimal|none|FACTOR.\n\nHeuristics, for astar and "
             "greedy; without one they use the rule's own\n");
    for (const Heuristic *const *each = built_in_heuristics; *each; each++) {
        put_entry(text, (*each)->name, (*each)->summary);
    }
    for (size_t i = 0; i < options->extensions.count; i++) {
        const Extension *extension = &options->extensions.items[i];
        text_put(
            text,
            i == 0 ? "\nYour code, which promises an optimal path unless promise= says otherwise\n"
                   : "");
        put_entry(text, extension->name, extension->option);
    }
    put_promise_table(&listing);
    print_text(text);
    text_free(text);
    free(listing.rules);
    return STATUS_OK;
}

const Command command_list = {
    "list",
    "",
    "Show the move rules, algorithms and heuristics, and what each promises",
    "With --moves, it shows that rule alone.\n\nExample: pathrace list --moves leaper:1:3",
    0,
    0,
    (const OptionId[]){OPTION_MOVES, OPTION_HEURISTIC, OPTION_PLUGIN, OPTION_PROGRAM, OPTION_END},
    list_command};
