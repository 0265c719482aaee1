#include "report/text/compare_text.h"

#include "app/console.h"
#include "cli/options.h"

#include <stdlib.h>

static Status compare_command(Options *options) {
    Error error;
    Comparison comparison;
    require(compare_runs(options->operands[0],
                         options->operand_count > 1 ? options->operands[1] : NULL,
                         options->values[OPTION_SOLVERS], &comparison, &error),
            &error);
    Text text = {0};
    (option_given(options, OPTION_JSON) ? put_comparison_json : put_comparison)(&text, &comparison);
    print_text(&text);
    text_free(&text);
    free(comparison.matches);
    return STATUS_OK;
}

const Command command_compare = {
    "compare",
    "OLD [NEW]",
    "Compare two runs, or the solvers within one",
    "It shows changed answers, and the ratios of nodes and of times, in the typical case and in\n"
    "total. Given one run, it compares each solver with the first of --solvers, or with the\n"
    "run's first. It informs and exits 0; the gate is `run --baseline`.\n\n"
    "Example: pathrace compare before after",
    1,
    2,
    (const OptionId[]){OPTION_SOLVERS, OPTION_JSON, OPTION_END},
    compare_command};
