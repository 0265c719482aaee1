// Reading a finished run back.
#ifndef PATHRACE_STORE_FINISHED_RUN_H
#define PATHRACE_STORE_FINISHED_RUN_H

#include "store/summary_file.h"

// False if the folder has no finished run. Free the manifest either way.
bool finished_run_open(const char *folder, Manifest *manifest, Error *error);
// Passes the rows to the sink and to the summary, which starts with zeroes, and then holds them to
// the folder's own summary.
bool finished_run_replay(const char *folder, const Manifest *manifest, Summary *summary,
                         const RowSink *sink, Error *error);

#endif
