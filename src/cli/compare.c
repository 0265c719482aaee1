#include "report/compare.h"

#include "cli/options.h"
#include "support/console.h"

static Status compare_command(Options *options) {
    Error error;
    cJSON *comparison =
        compare_runs(options->operands[0], options->operand_count > 1 ? options->operands[1] : NULL,
                     options->values[OPTION_SOLVERS], &error);
    require(comparison != NULL, &error);
    Text text = {0};
    if (option_given(options, OPTION_JSON)) {
        put_json(&text, comparison, true);
    } else {
        put_comparison(&text, comparison);
    }
    print_text(&text);
    text_free(&text);
    cJSON_Delete(comparison);
    return STATUS_OK;
}

const Command command_compare = {
    "compare",
    "OLD [NEW]",
    "Compare two runs, or the solvers within one",
    "It shows changed answers, the ratio of expansions, and the ratio of times with a 95%\n"
    "interval. Given one run, it compares each solver with the first of --solvers, or with\n"
    "the run's first. It informs and exits 0; the gate is `run --baseline`.\n\n"
    "Example: pathrace compare before after",
    1,
    2,
    (const OptionId[]){OPTION_SOLVERS, OPTION_JSON, OPTION_END},
    compare_command};
