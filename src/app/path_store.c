#include "app/path_store.h"

#include <stdlib.h>

#include "app/memory.h"

bool path_store_add(PathStore *store, RealPoint point) {
    if (!(fabs(point.x) <= INT32_MAX - 1 && fabs(point.y) <= INT32_MAX - 1)) {
        return false;
    }
    if (store->length == store->capacity) {
        store->capacity = 2 * store->capacity + 16;
        store->points = reallocate(store->points, store->capacity, sizeof(Point));
        store->exact = reallocate(store->exact, store->capacity, sizeof(RealPoint));
    }
    const Point nearest = store->points[store->length] = nearest_point(point);
    store->exact[store->length++] = point;
    store->has_fraction |= nearest.x != point.x || nearest.y != point.y;
    return true;
}

Path path_store_view(const PathStore *store) {
    return (Path){store->points, store->length, store->has_fraction ? store->exact : NULL};
}

void path_store_free(PathStore *store) {
    free(store->points);
    free(store->exact);
    *store = (PathStore){0};
}

Path path_copy(Path path) {
    Point *points = allocate(path.length, sizeof *points);
    RealPoint *exact = path.exact ? allocate(path.length, sizeof *exact) : NULL;
    for (size_t i = 0; i < path.length; i++) {
        points[i] = path.points[i];
        if (exact) {
            exact[i] = path.exact[i];
        }
    }
    return (Path){points, path.length, exact};
}

void path_free(Path path) {
    free((Point *)path.points);
    free((RealPoint *)path.exact);
}
