// What `run` and `merge` share: from claiming the folder to the verdict.
#ifndef PATHRACE_CLI_RECORDING_H
#define PATHRACE_CLI_RECORDING_H

#include "cli/options.h"
#include "report/report.h"
#include "store/journal.h"
#include "store/ledger.h"

#define RECORDING_OPTIONS \
    OPTION_OUT, OPTION_NO_PLOTS, OPTION_BASELINE, OPTION_SAVE_BASELINE, OPTION_TOLERANCE

typedef struct {
    const Options *options;
    const char *out;
    double tolerance;
    Folder folder;
    Journal journal;
    Report report;
    Ledger baseline;
    Ledger answers; // kept only for a baseline
} Recording;

// Checks the options and reads the baseline; the folder is not touched.
void recording_init(Recording *recording, const Options *options);
// Refuses an input that the run would replace.
void recording_spare(const Recording *recording, const char *input);
// Takes over the manifest and claims the folder.
void recording_begin(Recording *recording, cJSON *manifest);
RowSink recording_sink(Recording *recording);
// Once the journal is closed: writes and publishes the rest, prints it, and frees the recording.
Status recording_finish(Recording *recording);

#endif
