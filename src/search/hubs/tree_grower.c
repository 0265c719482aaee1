#include "search/hubs/tree_grower.h"

#include <stdlib.h>
#include <string.h>

#define FAR UINT32_MAX
// In the place of a parent: a shortest path to it passes a higher corner that no label has yet.
#define OVERTAKEN UINT32_MAX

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

static bool make_ready(TreeGrower *grower, const Labelling *graph) {
    const size_t count = graph->labels->hub_count + 1;
    if (!grower->graph) {
        *grower =
            (TreeGrower){.graph = graph,
                         .visits = calloc(count, sizeof(CornerVisit)),
                         .root_costs = malloc(count * sizeof(uint32_t)),
                         .order = malloc(count * sizeof(uint32_t)),
                         .heap = malloc((graph->first_legs[count - 1] + 3) * sizeof(uint64_t))};
        if (grower->root_costs) {
            memset(grower->root_costs, 0xff, count * sizeof(uint32_t));
        }
    }
    return grower->visits && grower->root_costs && grower->order && grower->heap;
}

void grower_free(TreeGrower *grower) {
    free(grower->visits);
    free(grower->root_costs);
    free(grower->order);
    free(grower->heap);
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
    const HubFields fields = grower->graph->labels->fields;
    const GrowingLabel *label = &grower->graph->growing[root];
    for (const Hub *hub = label->hubs; hub && hub < label->hubs + label->count; hub++) {
        grower->root_costs[hub_rank(fields, *hub)] = clear ? FAR : hub_cost(fields, *hub);
    }
}

// Only a hub that is nearer than the root can cover it, and the nearest are the likeliest.
static bool is_covered(const TreeGrower *grower, uint32_t corner, uint32_t cost) {
    const HubFields fields = grower->graph->labels->fields;
    const Hub *hubs = grower->graph->growing[corner].hubs;
    const uint32_t *root_costs = grower->root_costs;
    for (size_t i = grower->graph->growing[corner].count;
         i-- > 0 && hub_cost(fields, hubs[i]) < cost;) {
        if ((uint64_t)root_costs[hub_rank(fields, hubs[i])] + hub_cost(fields, hubs[i]) <= cost) {
            return true;
        }
    }
    return false;
}

static uint32_t diagonals_between(Spot from, Spot to) {
    return (uint32_t)LEAST(abs(from.x - to.x), abs(from.y - to.y));
}

static size_t reach_neighbours(TreeGrower *grower, uint32_t corner, size_t open) {
    const Labelling *graph = grower->graph;
    const Leg *legs = graph->legs.data;
    const CornerVisit from = grower->visits[corner];
    const uint32_t parent = from.parent == OVERTAKEN ? OVERTAKEN : corner;
    for (const Leg *leg = legs + graph->first_legs[corner];
         leg < legs + graph->first_legs[corner + 1]; leg++) {
        CornerVisit *to = &grower->visits[leg->corner];
        const uint32_t cost = from.cost + leg->cost;
        if (to->search != from.search || cost < to->cost) {
            *to = (CornerVisit){.search = from.search, .cost = cost, .parent = parent};
            if (graph->ranks[leg->corner] >= graph->labelled) {
                __builtin_prefetch(&graph->growing[leg->corner]);
                heap_rise(grower->heap, ++open, (uint64_t)cost << 32 | leg->corner);
            }
        } else if (parent == OVERTAKEN && cost == to->cost) {
            to->parent = OVERTAKEN;
        }
    }
    return open;
}

static bool settle_corners(TreeGrower *grower, Tree *tree) {
    const Labelling *graph = grower->graph;
    const Spot *spots = graph->labels->corners.spots;
    const uint32_t root = tree->root;
    uint64_t *heap = grower->heap;
    CornerVisit *visits = grower->visits;
    visits[root] = (CornerVisit){.search = ++grower->search, .parent = root};
    heap[1] = root;
    for (size_t open = 1; open > 0;) {
        const uint64_t key = heap_take_least(heap, &open);
        const uint32_t corner = (uint32_t)key;
        CornerVisit *visit = &visits[corner];
        prefetch_nearest_hubs(&graph->growing[(uint32_t)heap[1]]);
        __builtin_prefetch((const Leg *)graph->legs.data + graph->first_legs[(uint32_t)heap[1]]);
        if (key >> 32 != visit->cost || is_covered(grower, corner, visit->cost)) {
            continue;
        }
        if (visit->parent == OVERTAKEN || graph->ranks[corner] < graph->ranks[root]) {
            visit->parent = OVERTAKEN;
            // A path that is too long to hold overtakes none that can be held.
            open = visit->cost > graph->most_cost ? open : reach_neighbours(grower, corner, open);
            continue;
        }
        visit->diagonals = visits[visit->parent].diagonals +
                           diagonals_between(spots[corner], spots[visit->parent]);
        if (visit->cost > graph->most_cost || visit->diagonals > graph->most_diagonals) {
            return false;
        }
        grower->order[tree->size++] = corner;
        open = reach_neighbours(grower, corner, open);
    }
    return true;
}

static void lay_out_tree(TreeGrower *grower, const Tree *tree) {
    Branch *branches = tree->branches.data;
    CornerVisit *visits = grower->visits;
    for (uint32_t i = tree->size; i-- > 0;) {
        CornerVisit *visit = &visits[grower->order[i]];
        CornerVisit *parent = &visits[visit->parent];
        visit->size++;
        if (i > 0 && (parent->size == 0 || visit->size > visits[parent->largest_child].size)) {
            parent->largest_child = grower->order[i];
        }
        parent->size += i > 0 ? visit->size : 0;
    }
    for (uint32_t i = 0; i < tree->size; i++) {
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
        branches[visit->place] = (Branch){corner, visit->cost, parent->place, visit->size};
    }
}

void grower_grow(TreeGrower *grower, const Labelling *graph, Tree *tree) {
    tree->size = 0;
    tree->problem = TOO_LARGE;
    if (!make_ready(grower, graph)) {
        return;
    }
    set_root_costs(grower, tree->root, false);
    const bool is_exact = settle_corners(grower, tree);
    set_root_costs(grower, tree->root, true);
    if (!is_exact) {
        tree->problem = "the map's paths are too long for hub labels to keep exactly";
    } else if (buffer_reserve_unbilled(&tree->branches, tree->size * sizeof(Branch))) {
        lay_out_tree(grower, tree);
        tree->problem = NULL;
    }
}
