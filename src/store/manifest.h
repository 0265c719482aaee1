// summary.json apart from its statistics: where a run came from and what it has to say of itself.
#ifndef PATHRACE_STORE_MANIFEST_H
#define PATHRACE_STORE_MANIFEST_H

#include "support/json.h"

enum { RUN_FORMAT = 1 };

// With the format, the version, the compiler and the processor.
cJSON *manifest_create(void);
// From a finished run's folder. NULL if there is none.
cJSON *manifest_load(const char *folder, Error *error);

// Adds the text to the list under the key, unless it is there.
void manifest_list(cJSON *manifest, const char *key, const char *text);
bool manifest_lists(const cJSON *manifest, const char *key, const char *text);
// Adds to the time and memory that a kind of table has taken.
void manifest_add_preparation(cJSON *manifest, const char *table, int64_t boards, int64_t time_ns,
                              int64_t bytes);
void manifest_add_checksum(cJSON *object, const char *key, uint64_t checksum);

#endif
