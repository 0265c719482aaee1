// A heuristic is a descriptor; an estimator is one thread's use of it for one goal.
#ifndef PATHRACE_HEURISTIC_HEURISTIC_H
#define PATHRACE_HEURISTIC_HEURISTIC_H

#include "board/answer.h"
#include "board/graph.h"

typedef enum { SOUND_UNPROVEN, SOUND_ADMISSIBLE, SOUND_CONSISTENT } Soundness;

typedef struct Heuristic Heuristic;

typedef struct {
    const Heuristic *heuristic;
    const Graph *graph;
    const Rule *rule;
    Point goal;
    uint64_t step;     // the length of a straight step
    uint64_t diagonal; // and of a diagonal, as `octile` counts it
    Tiling tiling;     // these two are the rule's
    int32_t shifted;
    Cost scale;        // from what the heuristic returns to the graph's units
    const void *table; // the data of the heuristic's table
    void *state;       // from `create`
    Error *fault;      // an estimate that goes wrong sets this and returns 0
    int32_t origin;    // of the coordinates in that message
} Estimator;

typedef Cost EstimateFunction(const Estimator *estimator, Point from);

struct Heuristic {
    const char *name;
    const char *summary;
    EstimateFunction *estimate;
    // What theory says under a rule. Without it, nothing is proven.
    Soundness (*soundness)(const Heuristic *heuristic, const Rule *rule);
    bool held_admissible;   // promises the least cost unproven, as users' heuristics do
    bool gives_costs;       // and not lengths, which are multiplied by the cheapest cell's cost
    bool is_metric;         // it obeys the triangle inequality exactly, whatever the board
    bool real_valued;       // takes many values that lie close together
    bool linear_by_eighths; // within each eighth of the plane around the goal

    // The rest is optional.
    // For a point between cells, as users see costs. Without it, no search under any-angle can use
    // it.
    double (*estimate_real)(const Estimator *estimator, RealPoint from);
    Soundness at_any_angle;
    bool (*applies)(const Rule *rule, const Shape *shape);
    const TableKind *table;
    void *(*create)(const Heuristic *heuristic); // per thread; NULL when memory runs out
    void (*destroy)(void *state);
    void (*aim)(const Estimator *estimator, const Point *start); // see estimator_aim
    const void *context;
};

extern const Heuristic heuristic_zero, heuristic_manhattan, heuristic_chebyshev, heuristic_octile,
    heuristic_euclidean, heuristic_euclidean_floor, heuristic_knight, heuristic_leaper_bound,
    heuristic_landmarks, heuristic_hex;

enum { MOST_LANDMARKS = 64 };
// `landmarks` with that many, from 1.
const Heuristic *heuristic_with_landmarks(size_t count);

// The built-in ones, ended by NULL.
extern const Heuristic *const built_in_heuristics[];

const Heuristic *heuristic_own(const RuleFamily *family);
bool heuristic_applies(const Heuristic *heuristic, const Rule *rule, const Shape *shape);
Soundness heuristic_soundness(const Heuristic *heuristic, const Rule *rule);
// For a heuristic that obeys the triangle inequality: it is consistent if it overestimates no
// single move.
Soundness soundness_of_metric(const Heuristic *heuristic, const Rule *rule);

// Start from `{.fault = ...}`. Binding keeps the state while the heuristic stays the same.
// False when memory runs out.
bool estimator_bind(Estimator *estimator, const Heuristic *heuristic, const Graph *graph,
                    const Table *table);
void estimator_free(Estimator *estimator);

// A heuristic may tailor itself to the start; with NULL it must serve every cell alike.
static inline void estimator_aim(Estimator *estimator, const Point *start, Point goal) {
    estimator->goal = goal;
    if (estimator->heuristic->aim) {
        estimator->heuristic->aim(estimator, start);
    }
}

// Enough where the board has no costs, as the scale is then 1.
static inline Cost estimate_unscaled(const Estimator *estimator, Point from) {
    return estimator->heuristic->estimate(estimator, from);
}

// In the graph's units.
static inline Cost estimate_cost(const Estimator *estimator, Point from) {
    return estimate_unscaled(estimator, from) * estimator->scale;
}

#endif
