#include "report/merge.h"

#include "cli/recording.h"

static Status merge_command(Options *options) {
    Recording recording;
    Error error;
    recording_init(&recording, options);
    for (size_t i = 0; i < options->operand_count; i++) {
        const char *baseline = options->values[OPTION_SAVE_BASELINE];
        recording_spare(&recording, path_join(options->operands[i], SUMMARY_FILE).text);
        if (baseline && folder_would_replace(options->operands[i], baseline)) {
            usage_error("--save-baseline would overwrite the input %s", baseline);
        }
    }
    int64_t total = 0;
    cJSON *manifest = merge_manifests(options->operands, options->operand_count, &total, &error);
    require(manifest != NULL, &error);
    recording_begin(&recording, manifest);
    Journal *journal = &recording.journal;
    const RowSink sink = recording_sink(&recording);
    const bool merged = journal_begin(journal, &recording.folder, &error) &&
                        merge_cases(options->operands, options->operand_count, total, journal,
                                    &recording.report.gallery, &sink, &error);
    if (!journal_close(journal, merged, &error)) {
        tree_remove(recording.folder.stage.text);
        require(false, &error);
    }
    return recording_finish(&recording);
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
    (const OptionId[]){RECORDING_OPTIONS, OPTION_QUIET, OPTION_END},
    merge_command};
