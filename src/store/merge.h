// Joins the shards of one run.
#ifndef PATHRACE_STORE_MERGE_H
#define PATHRACE_STORE_MERGE_H

#include "store/journal.h"

// Fills the joined run's manifest, which the caller frees. False if a shard is missing, doubled or
// from another run, or if the shards' reference is to be taken and they differ in it.
bool merge_manifests(char *const *folders, size_t count, bool takes_reference, Manifest *merged,
                     Error *error);
// Writes the shards' cases to the journal and the sink in order, and gathers their worst cases and
// boards. Each shard's rows must give its own summary.
bool merge_cases(char *const *folders, size_t count, Journal *journal, const RowSink *sink,
                 Error *error);

#endif
