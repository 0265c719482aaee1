// Joins the shards of one run.
#ifndef PATHRACE_REPORT_MERGE_H
#define PATHRACE_REPORT_MERGE_H

#include "store/journal.h"

// The joined run's manifest, or NULL if a shard is missing, doubled or from another run.
cJSON *merge_manifests(char *const *folders, size_t count, int64_t *total_cases, Error *error);
// Writes the shards' cases to the journal and the sink in order, and gathers their exhibits and
// boards.
bool merge_cases(char *const *folders, size_t count, int64_t total, Journal *journal,
                 Gallery *gallery, const RowSink *sink, Error *error);

#endif
