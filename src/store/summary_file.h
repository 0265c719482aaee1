// summary.json: the manifest and the groups. It marks a finished run, and vouches for its rows.
#ifndef PATHRACE_STORE_SUMMARY_FILE_H
#define PATHRACE_STORE_SUMMARY_FILE_H

#include "app/json.h"
#include "store/manifest.h"
#include "store/summary.h"

// `interpreted` is for a solver whose heuristic is an expression.
cJSON *group_to_json(const Group *group, bool interpreted);
bool summary_file_save(const char *folder, const Manifest *manifest, const Summary *summary,
                       const char *statistics_json, Error *error);
// False if the folder has no summary.json of ours. Free the manifest either way.
bool summary_file_load(const char *folder, Manifest *manifest, Error *error);
// Refuses a folder whose summary.json has other counts or totals than this summary of its rows.
bool summary_file_check(const char *folder, const Summary *summary, Error *error);

#endif
