// Finds things by name or by key.
#ifndef PATHRACE_APP_LOOKUP_H
#define PATHRACE_APP_LOOKUP_H

#include "base/hash.h"

#include <stddef.h>
#include <stdint.h>

// Numbers the keys that it is shown, from 0. A key is a 64-bit hash of whatever identifies a thing,
// and is trusted not to collide. Start with zeroes.
typedef struct {
    struct LookupSlot *slots;
    size_t capacity;
    size_t count;
} Lookup;

#define NOT_FOUND SIZE_MAX

size_t lookup_find(const Lookup *lookup, uint64_t key);
// A new key gets the number that `count` had before the call.
size_t lookup_add(Lookup *lookup, uint64_t key);
void lookup_free(Lookup *lookup);

// The one lasting copy of a string, so that equal names are equal pointers. Thread-safe.
const char *intern(const char *name);

// A key for up to three interned names.
static inline uint64_t key_of_names(const char *first, const char *second, const char *third) {
    return hash_mix(hash_mix(0, (uintptr_t)first * 0xd1342543de82ef95U + (uintptr_t)second),
                    (uintptr_t)third);
}

#endif
