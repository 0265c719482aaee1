// What `run` and `merge` share: from claiming the folder to the verdict.
#ifndef PATHRACE_CLI_RUN_OUTPUT_H
#define PATHRACE_CLI_RUN_OUTPUT_H

#include "analysis/report.h"
#include "cli/options.h"
#include "store/answer_index.h"
#include "store/journal.h"

#define RUN_OUTPUT_OPTIONS \
    OPTION_NO_PLOTS, OPTION_BASELINE, OPTION_SAVE_BASELINE, OPTION_TOLERANCE, OPTION_REFERENCE, \
        OPTION_DETAILS, OPTION_FORCE, OPTION_QUIET

typedef struct {
    const Options *options;
    const char *out;
    double tolerance;
    Folder folder;
    Journal journal;
    Report report;
    AnswerIndex baseline;
    AnswerIndex answers; // kept only for a baseline
} RunOutput;

// Checks the options and reads the baseline; the folder is not touched.
void run_output_init(RunOutput *output, const Options *options);
// Refuses an input that the run or its baseline would replace. It may be NULL.
void run_output_spare(const RunOutput *output, const char *input);
// Once the report has its manifest: claims the folder, and refuses one where anything would be
// lost.
void run_output_begin(RunOutput *output);
RowSink run_output_sink(RunOutput *output);
// Once the journal is closed: writes and publishes the rest, prints it, and frees the output.
Status run_output_finish(RunOutput *output);

#endif
