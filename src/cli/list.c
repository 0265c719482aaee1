#include "app/console.h"
#include "cli/shared_options.h"
#include "report/text/catalog_text.h"

static Status list_command(Options *options) {
    const Rule rule = option_rule(options, "knight");
    Text text = {0};
    put_catalog(&text, &options->extensions, option_given(options, OPTION_MOVES) ? &rule : NULL);
    print_text(&text);
    text_free(&text);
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
