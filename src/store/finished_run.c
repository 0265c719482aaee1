#include "store/finished_run.h"

#include "store/folder.h"
#include "store/results.h"

typedef struct {
    Summary *summary;
    const RowSink *sink;
} Replay;

bool finished_run_open(const char *folder, Manifest *manifest, Error *error) {
    *manifest = (Manifest){0};
    folder_settle(folder);
    if (!path_exists(path_join(folder, SUMMARY_FILE).text)) {
        return FAIL_INPUT(
            error, "%s: no finished run here, as there is no " SUMMARY_FILE "%s", folder,
            folder_has_stage(folder) ? "; an unfinished one waits for `pathrace run --resume`"
                                     : "");
    }
    return summary_file_load(folder, manifest, error);
}

static void take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    const Replay *replay = context;
    summary_take(replay->summary, facts, rows, count);
    replay->sink->take(replay->sink->context, facts, rows, count);
}

bool finished_run_replay(const char *folder, const Manifest *manifest, Summary *summary,
                         const RowSink *sink, Error *error) {
    summary->clock_ns = manifest->timing.clock_ns;
    return results_replay(folder, manifest->cases, &(RowSink){take, &(Replay){summary, sink}},
                          error) &&
           summary_file_check(folder, summary, error);
}
