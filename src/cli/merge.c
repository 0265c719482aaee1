#include "store/merge.h"

#include "cli/output_files.h"
#include "cli/run_output.h"

static Status merge_command(Options *options) {
    RunOutput output;
    Error error;
    const char *baseline = options->values[OPTION_SAVE_BASELINE];
    for (size_t i = 0; baseline && i < options->operand_count; i++) {
        if (folder_would_replace(options->operands[i], baseline)) {
            usage_error("--save-baseline would overwrite the input %s", baseline);
        }
    }
    run_output_init(&output, options);
    for (size_t i = 0; i < options->operand_count; i++) {
        run_output_spare(&output, path_join(options->operands[i], SUMMARY_FILE).text);
    }
    require(merge_manifests(options->operands, options->operand_count,
                            !option_given(options, OPTION_REFERENCE), &output.report.manifest,
                            &error),
            &error);
    for (size_t i = 0; i < output.report.manifest.input_count; i++) {
        refuse_input_as_output(options, output.report.manifest.inputs[i].file);
    }
    run_output_begin(&output);
    Journal *journal = &output.journal;
    const RowSink sink = run_output_sink(&output);
    const bool merged =
        journal_begin(journal, &error) &&
        merge_cases(options->operands, options->operand_count, journal, &sink, &error);
    if (!journal_close(journal, merged, &error)) {
        tree_remove(output.folder.stage.text);
        require(false, &error);
    }
    return run_output_finish(&output);
}

const Command command_merge = {
    "merge",
    "DIR...",
    "Join the shards of one run",
    "The result, in --out (default: results), is the same as from one run, times aside.\n"
    "Missing, doubled and foreign shards are refused.\n\n"
    "Example: pathrace merge shard-1 shard-2 --out results --baseline baseline.txt",
    1,
    SIZE_MAX,
    (const OptionId[]){OPTION_OUT, OPTION_MORE, RUN_OUTPUT_OPTIONS, OPTION_END},
    merge_command};
