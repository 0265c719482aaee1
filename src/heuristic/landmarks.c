// The differential heuristic: if L is a landmark, a cell is at least d(cell, L) - d(goal, L) from
// the goal, and at least d(L, goal) - d(L, cell).
#include "heuristic/landmarks.h"

#include "board/sweep.h"

#include <stdlib.h>

enum {
    MOST_LAYERS = 24,
    TABLE_BYTES = 256 << 20, // larger boards get fewer layers, but never under two
    SEED_TRIES = 8
};

static size_t layer_bytes(const Graph *graph) {
    return graph->cell_count * (distances_are_wide(graph) ? sizeof(SignedCost) : sizeof(int64_t));
}

static size_t measure_usual(const Graph *graph) {
    const size_t layers = GREATEST(LEAST(TABLE_BYTES / layer_bytes(graph), MOST_LAYERS) / 2 * 2, 2);
    return layers * layer_bytes(graph);
}

static size_t measure_landmark(const Graph *graph) {
    return (graph->traits & TRAIT_SYMMETRIC ? 1 : 2) * layer_bytes(graph);
}

static Distances layer_of(const Graph *graph, const void *table, size_t index) {
    return (Distances){(char *)table + index * layer_bytes(graph), distances_are_wide(graph)};
}

static bool is_reached(Distances distances, size_t cell) {
    return distance_at(distances, cell) != distance_unreached(distances);
}

// Sweeps from a few cells spread over the board and keeps the one that reaches most, so that the
// landmarks land in the main region and not in a pocket.
static bool sweep_main_region(const Graph *graph, Distances distances) {
    size_t best = 0;
    size_t most_reached = 0;
    for (size_t try = 0; try < SEED_TRIES; try++) {
        size_t cell = graph->cell_count * (2 * try + 1) / ((size_t)2 * SEED_TRIES);
        while (cell + 1 < graph->cell_count && !graph->forward[cell]) {
            cell++;
        }
        if (try > 0 && is_reached(distances, cell)) {
            continue;
        }
        if (!sweep(graph, (Cell)cell, FORWARD, distances)) {
            return false;
        }
        size_t reached = 0;
        for (size_t i = 0; i < graph->cell_count; i++) {
            reached += is_reached(distances, i);
        }
        best = reached > most_reached ? cell : best;
        most_reached = GREATEST(most_reached, reached);
    }
    return distance_at(distances, best) == 0 || sweep(graph, (Cell)best, FORWARD, distances);
}

static Cell farthest_cell(const Graph *graph, Distances distances) {
    size_t farthest = 0;
    SignedCost greatest = 0;
    for (size_t cell = 0; cell < graph->cell_count; cell++) {
        if (is_reached(distances, cell) && distance_at(distances, cell) >= greatest) {
            greatest = distance_at(distances, cell);
            farthest = cell;
        }
    }
    return (Cell)farthest;
}

// Each landmark is the cell farthest from those before it. The last layer holds those distances
// until its own turn.
static bool build(const Graph *graph, Table *table) {
    const size_t layers = table->bytes / layer_bytes(graph);
    const Distances nearest = layer_of(graph, table->data, layers - 1);
    if (!sweep_main_region(graph, nearest)) {
        return false;
    }
    Cell landmark = 0;
    for (size_t index = 0; index < layers; index++) {
        const Distances layer = layer_of(graph, table->data, index);
        const bool outward = !(graph->traits & TRAIT_SYMMETRIC) && index % 2 == 1;
        landmark = outward ? landmark : farthest_cell(graph, nearest);
        if (!sweep(graph, landmark, outward ? FORWARD : BACKWARD, layer)) {
            return false;
        }
        for (size_t cell = 0; cell < graph->cell_count; cell++) {
            const SignedCost distance = distance_at(layer, cell);
            if (index + 1 < layers && is_reached(nearest, cell) &&
                (index == 0 || distance < distance_at(nearest, cell))) {
                distance_set(nearest, cell, distance);
            }
            distance_set(layer, cell, outward ? -distance : distance);
        }
    }
    return true;
}

static SignedCost bound_at(const Choice *choice, const Bound *bound, Cell cell) {
    const SignedCost difference =
        distance_at((Distances){bound->layer, choice->wide}, (size_t)cell) - bound->at_goal;
    return choice->symmetric && difference < 0 ? -difference : difference;
}

// Keeps the layers that bound the start best. Any subset of consistent bounds is consistent.
static void aim(const Estimator *estimator, const Point *start) {
    const Graph *graph = estimator->graph;
    Choice *choice = estimator->state;
    const size_t layers = table_bytes(estimator->heuristic->table, graph) / layer_bytes(graph);
    choice->own = heuristic_own(graph->rule.family)->estimate;
    choice->own_scale = (Cost)graph->least_weight * graph->shares;
    choice->symmetric = graph->traits & TRAIT_SYMMETRIC;
    choice->wide = distances_are_wide(graph);
    choice->count = start ? LEAST(layers, CONSULTED_LAYERS) : layers;
    for (size_t index = 0; index < layers; index++) {
        const Distances layer = layer_of(graph, estimator->table, index);
        Bound bound = {.at_goal = distance_at(layer, (size_t)graph_cell(graph, estimator->goal)),
                       .layer = layer.values};
        bound.at_start = start ? bound_at(choice, &bound, graph_cell(graph, *start)) : 0;
        size_t place = index;
        for (; place > 0 && choice->bounds[place - 1].at_start < bound.at_start; place--) {
            choice->bounds[place] = choice->bounds[place - 1];
        }
        choice->bounds[place] = bound;
    }
}

static NEVER_INLINE Cost estimate_wide(const Estimator *estimator, Point from) {
    const Choice *choice = estimator->state;
    SignedCost best = (SignedCost)(choice->own(estimator, from) * choice->own_scale);
    for (const Bound *bound = choice->bounds; bound < choice->bounds + choice->count; bound++) {
        best = GREATEST(best, bound_at(choice, bound, graph_cell(estimator->graph, from)));
    }
    return (Cost)best;
}

static Cost estimate(const Estimator *estimator, Point from) {
    const Choice *choice = estimator->state;
    if (UNLIKELY(choice->wide)) {
        return estimate_wide(estimator, from);
    }
    const Cell cell = graph_cell(estimator->graph, from);
    int64_t best = (int64_t)(choice->own(estimator, from) * choice->own_scale);
    for (const Bound *bound = choice->bounds; bound < choice->bounds + choice->count; bound++) {
        const int64_t difference = ((const int64_t *)bound->layer)[cell] - (int64_t)bound->at_goal;
        const int64_t gap = choice->symmetric ? llabs(difference) : difference;
        best = GREATEST(best, gap);
    }
    return (uint64_t)best;
}

bool landmarks_are_over_octile(const Estimator *estimator) {
    const Graph *graph = estimator->graph;
    return estimator->heuristic->estimate == estimate &&
           heuristic_own(graph->rule.family) == &heuristic_octile &&
           has_traits(graph->traits, TRAIT_SYMMETRIC | TRAIT_UNPRICED) &&
           !distances_are_wide(graph) &&
           table_bytes(estimator->heuristic->table, graph) >= CONSULTED_LAYERS * layer_bytes(graph);
}

static Soundness soundness(UNUSED const Heuristic *heuristic, UNUSED const Rule *rule) {
    return SOUND_CONSISTENT;
}

static bool applies(UNUSED const Rule *rule, const Shape *shape) {
    return shape_is_dense(shape);
}

static void *create(UNUSED const Heuristic *heuristic) {
    return calloc(1, sizeof(Choice));
}

#define LANDMARKS(kind) \
    { \
        .name = "landmarks", \
        .summary = "differences of distances to landmarks, found once per board", \
        .estimate = estimate, .soundness = soundness, .gives_costs = true, .applies = applies, \
        .table = (kind), .create = create, .destroy = free, .aim = aim \
    }

static const TableKind usual_table = {
    .name = "landmarks", .measure = measure_usual, .build = build};
const Heuristic heuristic_landmarks = LANDMARKS(&usual_table);

// A graph knows a table by the address of its kind, so each count has a kind of its own.
#define COUNTED(n) \
    LANDMARKS((&(const TableKind){ \
        .name = "landmarks", .measure = measure_landmark, .build = build, .parts = (n)}))
#define FOUR(n) COUNTED((n) + 1), COUNTED((n) + 2), COUNTED((n) + 3), COUNTED((n) + 4)
#define SIXTEEN(n) FOUR(n), FOUR((n) + 4), FOUR((n) + 8), FOUR((n) + 12)
static const Heuristic counted[MOST_LANDMARKS] = {SIXTEEN(0), SIXTEEN(16), SIXTEEN(32),
                                                  SIXTEEN(48)};

const Heuristic *heuristic_with_landmarks(size_t count) {
    return &counted[count - 1];
}
