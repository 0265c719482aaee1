// A manifest to JSON and back.
#ifndef PATHRACE_STORE_MANIFEST_JSON_H
#define PATHRACE_STORE_MANIFEST_JSON_H

#include "app/json.h"
#include "store/manifest.h"

enum { RUN_FORMAT = 1 };

// Without the groups, and the keys that come after them. `is_part` is for a shard or a
// checkpoint, to which more will be added.
cJSON *manifest_to_json(const Manifest *manifest, int64_t failed, bool is_part);
// Takes what is there. The caller frees it.
Manifest manifest_from_json(const cJSON *json);
// A hash of the version of the rows, the settings but for `jobs`, the user's code and the inputs.
uint64_t manifest_fingerprint(const Manifest *manifest);

// The key "hints", which comes after those of the first release.
void manifest_add_hints(cJSON *json, const Manifest *manifest);
void manifest_add_maps(cJSON *json, const Manifest *manifest);

#endif
