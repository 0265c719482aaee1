// The differential heuristic: if L is a landmark, a cell is at least d(cell, L) - d(goal, L) from
// the goal, and at least d(L, goal) - d(L, cell).
#include "board/sweep.h"
#include "heuristic/heuristic.h"

#include <stdlib.h>

enum {
    MOST_LAYERS = 24,
    CONSULTED_LAYERS = 4,    // per search: more would cost more time than they save
    TABLE_BYTES = 256 << 20, // larger boards get fewer layers, but never under two
    SEED_TRIES = 8
};

// A layer holds d(cell, L) for all cells. Under a one-way rule every second layer holds
// -d(L, cell) instead, so that the bound is always layer[cell] - layer[goal].
typedef struct {
    const int64_t *layer;
    int64_t at_goal;
    int64_t at_start; // the bound there, by which layers are chosen
} Bound;

typedef struct {
    EstimateFunction *own;
    bool reversible;
    size_t count;
    Bound bounds[MOST_LAYERS];
} Choice;

static size_t layer_count(const Graph *graph) {
    const size_t fitting = TABLE_BYTES / (graph->cell_count * sizeof(Cost));
    return GREATEST(LEAST(fitting, MOST_LAYERS) / 2 * 2, 2);
}

static size_t measure(const Graph *graph) {
    return layer_count(graph) * graph->cell_count * sizeof(Cost);
}

// Sweeps from a few cells spread over the board and keeps the one that reaches most, so that the
// landmarks land in the main region and not in a pocket.
static bool sweep_main_region(const Graph *graph, Cost *distances) {
    size_t best = 0;
    size_t most_reached = 0;
    for (size_t try = 0; try < SEED_TRIES; try++) {
        size_t cell = graph->cell_count * (2 * try + 1) / ((size_t)2 * SEED_TRIES);
        while (cell + 1 < graph->cell_count && !graph->forward[cell]) {
            cell++;
        }
        if (try > 0 && distances[cell] != SWEEP_UNREACHED) {
            continue;
        }
        if (!sweep(graph, (Cell)cell, SWEEP_FROM, distances)) {
            return false;
        }
        size_t reached = 0;
        for (size_t i = 0; i < graph->cell_count; i++) {
            reached += distances[i] != SWEEP_UNREACHED;
        }
        best = reached > most_reached ? cell : best;
        most_reached = GREATEST(most_reached, reached);
    }
    return distances[best] == 0 || sweep(graph, (Cell)best, SWEEP_FROM, distances);
}

static Cell farthest_cell(const Graph *graph, const Cost *distances) {
    size_t farthest = 0;
    Cost greatest = 0;
    for (size_t cell = 0; cell < graph->cell_count; cell++) {
        if (distances[cell] != SWEEP_UNREACHED && distances[cell] >= greatest) {
            greatest = distances[cell];
            farthest = cell;
        }
    }
    return (Cell)farthest;
}

// Each landmark is the cell farthest from those before it. The last layer holds those distances
// until its own turn.
static bool build(const Graph *graph, Table *table) {
    const size_t cells = graph->cell_count;
    const size_t layers = layer_count(graph);
    const bool reversible = rule_is_reversible(&graph->rule);
    Cost *nearest = (Cost *)table->data + (layers - 1) * cells;
    if (!sweep_main_region(graph, nearest)) {
        return false;
    }
    Cell landmark = 0;
    for (size_t index = 0; index < layers; index++) {
        Cost *layer = (Cost *)table->data + index * cells;
        const bool outward = !reversible && index % 2 == 1;
        landmark = outward ? landmark : farthest_cell(graph, nearest);
        if (!sweep(graph, landmark, outward ? SWEEP_FROM : SWEEP_TO, layer)) {
            return false;
        }
        for (size_t cell = 0; cell < cells; cell++) {
            if (layer != nearest && nearest[cell] != SWEEP_UNREACHED) {
                nearest[cell] = index == 0 ? layer[cell] : LEAST(nearest[cell], layer[cell]);
            }
            layer[cell] = outward ? -layer[cell] : layer[cell];
        }
    }
    return true;
}

static inline int64_t bound_at(const Bound *bound, Cell cell, bool reversible) {
    const int64_t difference = bound->layer[cell] - bound->at_goal;
    return reversible ? llabs(difference) : difference;
}

// Keeps the layers that bound the start best. Any subset of consistent bounds is consistent.
static void aim(const Estimator *estimator, const Point *start) {
    const Graph *graph = estimator->graph;
    Choice *choice = estimator->state;
    const size_t layers = layer_count(graph);
    choice->own = heuristic_own(&graph->rule)->estimate;
    choice->reversible = rule_is_reversible(&graph->rule);
    choice->count = start ? LEAST(layers, CONSULTED_LAYERS) : layers;
    for (size_t index = 0; index < layers; index++) {
        Bound bound = {.layer = (const int64_t *)estimator->table + index * graph->cell_count};
        bound.at_goal = bound.layer[graph_cell(graph, estimator->goal)];
        bound.at_start =
            start ? bound_at(&bound, graph_cell(graph, *start), choice->reversible) : 0;
        size_t place = index;
        for (; place > 0 && choice->bounds[place - 1].at_start < bound.at_start; place--) {
            choice->bounds[place] = choice->bounds[place - 1];
        }
        choice->bounds[place] = bound;
    }
}

static Cost estimate(const Estimator *estimator, Point from) {
    const Choice *choice = estimator->state;
    const Cell cell = graph_cell(estimator->graph, from);
    int64_t best = (int64_t)choice->own(estimator, from);
    for (size_t index = 0; index < choice->count; index++) {
        const int64_t bound = bound_at(&choice->bounds[index], cell, choice->reversible);
        best = GREATEST(best, bound);
    }
    return (Cost)best;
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

static const TableKind landmark_table = {.name = "landmarks", .measure = measure, .build = build};

const Heuristic heuristic_landmarks = {
    .name = "landmarks",
    .summary = "differences of distances to landmarks, found once per board",
    .estimate = estimate,
    .soundness = soundness,
    .applies = applies,
    .table = &landmark_table,
    .create = create,
    .destroy = free,
    .aim = aim,
};
