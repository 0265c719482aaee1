#include "search/hubs/tree_grower.h"

#include <stdlib.h>
#include <string.h>

#define FAR UINT32_MAX

typedef struct CornerVisit {
    uint32_t search; // the rest is of this one
    uint32_t cost;
    uint32_t parent;
    uint32_t diagonals;
    uint32_t size;
    uint32_t largest_child;
    uint32_t place;
    uint32_t free_place; // for its next child that is not the largest
} CornerVisit;

static bool reserve(Buffer *buffer, size_t bytes) {
    return buffer_reserve(buffer, bytes, &(Budget){.limit = SIZE_MAX});
}

static bool connect_corners(TreeGrower *grower) {
    const Corners *corners = &grower->labels->corners;
    for (uint32_t corner = 0; corner < corners->count; corner++) {
        const uint32_t first = grower->first_legs[corner];
        if (!reserve(&grower->legs, (first + most_legs(corners->graph)) * sizeof(Leg))) {
            return false;
        }
        const Point from = {corners->spots[corner].x, corners->spots[corner].y};
        grower->first_legs[corner + 1] =
            first + corners_around(corners, from, (Leg *)grower->legs.data + first).count;
    }
    return true;
}

bool grower_init(TreeGrower *grower, const HubLabels *labels) {
    const size_t count = labels->hub_count + 1;
    const Shape *shape = &labels->corners.graph->board->shape;
    const int64_t room = (INT64_C(1) << LEAST(labels->fields.place_shift, 31)) - 1 -
                         (int64_t)GREATEST(shape->width, shape->height) * HUB_DIAGONAL;
    *grower = (TreeGrower){.labels = labels,
                           .first_legs = calloc(count, sizeof(uint32_t)),
                           .growing = calloc(count, sizeof(GrowingLabel)),
                           .most_cost = (uint32_t)GREATEST(room, 0),
                           // A query adds two paths of the trees, and a leg to each.
                           .most_diagonals =
                               (uint32_t)(HUB_STEP / 2 - LEAST(shape->width, shape->height)),
                           .problem = TOO_LARGE,
                           .tree = malloc(count * sizeof(Branch)),
                           .visits = calloc(count, sizeof(CornerVisit)),
                           .root_costs = malloc(count * sizeof(uint32_t)),
                           .order = malloc(count * sizeof(uint32_t))};
    if (!grower->first_legs || !grower->growing || !grower->tree || !grower->visits ||
        !grower->root_costs || !grower->order) {
        return false;
    }
    memset(grower->root_costs, 0xff, count * sizeof(uint32_t));
    return connect_corners(grower) &&
           reserve(&grower->heap, (grower->first_legs[count - 1] + 3) * sizeof(uint64_t));
}

void grower_free(TreeGrower *grower) {
    for (uint32_t corner = 0; grower->growing && corner < grower->labels->hub_count; corner++) {
        buffer_free(&grower->growing[corner].hubs);
    }
    void *const arrays[] = {grower->first_legs, grower->growing,    grower->tree,
                            grower->visits,     grower->root_costs, grower->order};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        free(arrays[i]);
    }
    buffer_free(&grower->legs);
    buffer_free(&grower->heap);
}

// A binary heap from index 1, of a cost over a corner.
static void heap_rise(uint64_t *heap, size_t hole, uint64_t key) {
    for (; hole > 1 && key < heap[hole / 2]; hole /= 2) {
        heap[hole] = heap[hole / 2];
    }
    heap[hole] = key;
}

static uint64_t heap_take_least(uint64_t *heap, size_t *count) {
    const uint64_t least = heap[1];
    const uint64_t last = heap[(*count)--];
    size_t hole = 1;
    while (2 * hole <= *count) {
        const size_t child = 2 * hole + (heap[2 * hole + 1] < heap[2 * hole]);
        heap[hole] = heap[child];
        hole = child;
    }
    heap_rise(heap, LEAST(hole, *count + 1), last);
    return least;
}

static void set_root_costs(const TreeGrower *grower, uint32_t root, bool clear) {
    const HubFields fields = grower->labels->fields;
    const Hub *hubs = grower->growing[root].hubs.data;
    for (size_t i = 0; i < grower->growing[root].count; i++) {
        grower->root_costs[hub_rank(fields, hubs[i])] = clear ? FAR : hub_cost(fields, hubs[i]);
    }
}

// The latest hubs are the nearest, and so the likeliest to cover it.
static bool is_covered(const TreeGrower *grower, uint32_t corner, uint32_t cost) {
    const HubFields fields = grower->labels->fields;
    const Hub *hubs = grower->growing[corner].hubs.data;
    for (size_t i = grower->growing[corner].count; i-- > 0;) {
        if ((uint64_t)grower->root_costs[hub_rank(fields, hubs[i])] + hub_cost(fields, hubs[i]) <=
            cost) {
            return true;
        }
    }
    return false;
}

static uint32_t diagonals_between(Spot from, Spot to) {
    return (uint32_t)LEAST(abs(from.x - to.x), abs(from.y - to.y));
}

static bool settle_corners(TreeGrower *grower, uint32_t root) {
    const Spot *spots = grower->labels->corners.spots;
    const Leg *legs = grower->legs.data;
    uint64_t *heap = grower->heap.data;
    CornerVisit *visits = grower->visits;
    const uint32_t search = ++grower->search;
    visits[root] = (CornerVisit){.search = search, .parent = root};
    heap[1] = root;
    grower->tree_size = 0;
    for (size_t open = 1; open > 0;) {
        const uint64_t key = heap_take_least(heap, &open);
        const uint32_t corner = (uint32_t)key;
        CornerVisit *visit = &visits[corner];
        if (key >> 32 != visit->cost || is_covered(grower, corner, visit->cost)) {
            continue;
        }
        visit->diagonals = visits[visit->parent].diagonals +
                           diagonals_between(spots[corner], spots[visit->parent]);
        if (visit->cost > grower->most_cost || visit->diagonals > grower->most_diagonals) {
            grower->problem = "the map's paths are too long for hub labels to keep exactly";
            return false;
        }
        grower->order[grower->tree_size++] = corner;
        for (const Leg *leg = legs + grower->first_legs[corner];
             leg < legs + grower->first_legs[corner + 1]; leg++) {
            const uint32_t cost = visit->cost + leg->cost;
            if (visits[leg->corner].search != search || cost < visits[leg->corner].cost) {
                visits[leg->corner] =
                    (CornerVisit){.search = search, .cost = cost, .parent = corner};
                heap_rise(heap, ++open, (uint64_t)cost << 32 | leg->corner);
            }
        }
    }
    return true;
}

static void lay_out_tree(TreeGrower *grower) {
    CornerVisit *visits = grower->visits;
    for (uint32_t i = grower->tree_size; i-- > 0;) {
        CornerVisit *visit = &visits[grower->order[i]];
        CornerVisit *parent = &visits[visit->parent];
        visit->size++;
        if (i > 0 && (parent->size == 0 || visit->size > visits[parent->largest_child].size)) {
            parent->largest_child = grower->order[i];
        }
        parent->size += i > 0 ? visit->size : 0;
    }
    for (uint32_t i = 0; i < grower->tree_size; i++) {
        const uint32_t corner = grower->order[i];
        CornerVisit *visit = &visits[corner];
        CornerVisit *parent = &visits[visit->parent];
        if (i > 0 && parent->largest_child == corner) {
            visit->place = parent->place + 1;
        } else if (i > 0) {
            visit->place = parent->free_place;
            parent->free_place += visit->size;
        }
        visit->free_place =
            visit->place + 1 + (visit->size > 1 ? visits[visit->largest_child].size : 0);
        grower->tree[visit->place] = (Branch){corner, visit->cost, parent->place, visit->size};
    }
}

bool grower_grow(TreeGrower *grower, uint32_t root) {
    set_root_costs(grower, root, false);
    const bool good = settle_corners(grower, root);
    set_root_costs(grower, root, true);
    if (good) {
        lay_out_tree(grower);
    }
    return good;
}
