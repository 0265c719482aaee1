/* Paths that own their points. */
#ifndef PATHRACE_APP_PATH_STORE_H
#define PATHRACE_APP_PATH_STORE_H

#include "board/answer.h"

// Start with zeroes.
typedef struct {
    Point *points;
    RealPoint *exact;
    size_t length;
    size_t capacity;
    bool has_fraction;
} PathStore;

static inline void path_store_clear(PathStore *store) {
    store->length = 0;
    store->has_fraction = false;
}

// False for a point that lies beyond any board, or is no number.
bool path_store_add(PathStore *store, RealPoint point);
// It lasts until the store changes. It has exact points only if some are not whole.
Path path_store_view(const PathStore *store);
void path_store_free(PathStore *store);

// A copy that outlives the answer, for path_free.
Path path_copy(Path path);
void path_free(Path path);

#endif
