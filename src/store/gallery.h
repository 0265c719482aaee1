// exhibits.json: for each solver, its first few failures and the dearest of its other paths, with
// reasons and pictures. What is kept does not depend on the order in which exhibits arrive, so
// threads, resumed runs and merged shards all end with the same.
#ifndef PATHRACE_STORE_GALLERY_H
#define PATHRACE_STORE_GALLERY_H

#include "support/json.h"

#include <pthread.h>

typedef struct {
    const char *solver; // interned; "" where the case itself is at fault
    bool failed;
    double ratio; // of its cost to the optimum
    int64_t number;
} ExhibitRank;

typedef struct {
    ExhibitRank rank;
    cJSON *details;
} Exhibit;

// Sorted: failures by case, then the others from the dearest. Start with zeroes.
typedef struct {
    Exhibit *exhibits;
    size_t count;
    pthread_mutex_t lock;
} Gallery;

// These two are thread-safe. Ask first, since details are dear to make.
bool gallery_wants(Gallery *gallery, ExhibitRank rank);
// Takes over the details, and adds the rank's fields to them.
void gallery_add(Gallery *gallery, ExhibitRank rank, cJSON *details);

bool gallery_save(Gallery *gallery, const char *folder, Error *error);
// Adds a folder's exhibits to those already there.
bool gallery_load(Gallery *gallery, const char *folder, Error *error);
void gallery_free(Gallery *gallery);

#endif
