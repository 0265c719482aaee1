#include "app/lookup.h"

#include "app/memory.h"
#include "base/hash.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct LookupSlot {
    uint64_t key;
    size_t ordinal; // from 1; 0 in an empty slot
} LookupSlot;

static LookupSlot *slot_of(const Lookup *lookup, uint64_t key) {
    size_t index = (size_t)key & (lookup->capacity - 1);
    while (lookup->slots[index].ordinal != 0 && lookup->slots[index].key != key) {
        index = (index + 1) & (lookup->capacity - 1);
    }
    return &lookup->slots[index];
}

size_t lookup_find(const Lookup *lookup, uint64_t key) {
    return lookup->count == 0 ? NOT_FOUND : slot_of(lookup, key)->ordinal - 1;
}

size_t lookup_add(Lookup *lookup, uint64_t key) {
    if (2 * lookup->count >= lookup->capacity) {
        const Lookup old = *lookup;
        lookup->capacity = old.capacity ? 2 * old.capacity : 64;
        lookup->slots = allocate(lookup->capacity, sizeof(LookupSlot));
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].ordinal != 0) {
                *slot_of(lookup, old.slots[i].key) = old.slots[i];
            }
        }
        free(old.slots);
    }
    LookupSlot *slot = slot_of(lookup, key);
    if (slot->ordinal == 0) {
        *slot = (LookupSlot){key, ++lookup->count};
    }
    return slot->ordinal - 1;
}

void lookup_free(Lookup *lookup) {
    free(lookup->slots);
    *lookup = (Lookup){0};
}

const char *intern(const char *name) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Lookup lookup;
    static char **names;
    static size_t count;
    pthread_mutex_lock(&lock);
    const size_t index = lookup_add(&lookup, hash_text(0, name));
    if (index >= count) {
        APPEND(names, count, copy_string(name));
    }
    const char *interned = names[index];
    pthread_mutex_unlock(&lock);
    return interned;
}
