/* The calls that a function may take, to judge by its parameters and the variables that it uses. */
#ifndef PATHRACE_PROBE_INFERENCE_CALLS_H
#define PATHRACE_PROBE_INFERENCE_CALLS_H

#include "app/json.h"

// What a shim says of a file.
typedef struct {
    const cJSON *functions;
    const char *source;
    bool is_python;
} Offer;

typedef struct {
    const char *text; // interned
    bool only_resets; // it differs from an earlier one in that the file's variables start afresh
} Call;

// Start with zeroes.
typedef struct {
    Call *items;
    size_t count;
} Calls;

// The name of a function of the first of these does not say that it searches.
enum { UNTELLING_RANK = 3, LAST_RANK = 5 };

// "name" or "Class.name", interned. NULL for a class by itself.
const char *offered_name(const cJSON *function);
// From 0, for the likeliest to be the search that is meant. Past LAST_RANK for one that is no
// search.
int32_t offered_rank(const cJSON *function);
// The likeliest first. The caller frees the items.
Calls calls_of(const Offer *offer, const cJSON *function);
// For the user to edit, where none of those works. Interned.
const char *call_to_edit(const Offer *offer, const cJSON *function);

#endif
