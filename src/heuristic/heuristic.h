// A heuristic is a descriptor; an estimator is one thread's use of it for one goal.
#ifndef PATHRACE_HEURISTIC_HEURISTIC_H
#define PATHRACE_HEURISTIC_HEURISTIC_H

#include "board/graph.h"

typedef enum { SOUND_UNPROVEN, SOUND_ADMISSIBLE, SOUND_CONSISTENT } Soundness;

typedef struct Heuristic Heuristic;

typedef struct {
    const Heuristic *heuristic;
    const Graph *graph;
    Point goal;
    Cost diagonal;     // the price of a diagonal in `octile`
    const void *table; // the data of the heuristic's table
    void *state;       // from `create`
    Error *fault;      // an estimate that goes wrong sets this and returns 0
} Estimator;

typedef Cost EstimateFunction(const Estimator *estimator, Point from);

struct Heuristic {
    const char *name;
    const char *summary;
    EstimateFunction *estimate;
    // What theory says under a rule. NULL marks the user's own code, of which nothing is known.
    Soundness (*soundness)(const Heuristic *heuristic, const Rule *rule);
    bool real_valued;       // takes many values that lie close together
    bool linear_by_eighths; // see rises.h
    bool interpreted;       // its time says little about the formula

    // The rest is optional.
    bool (*applies)(const Rule *rule, const Shape *shape);
    const TableKind *table;
    void *(*create)(const Heuristic *heuristic); // per thread; NULL when memory runs out
    void (*destroy)(void *state);
    void (*aim)(const Estimator *estimator, const Point *start); // see estimator_aim
    const void *context;
};

extern const Heuristic heuristic_zero, heuristic_manhattan, heuristic_chebyshev, heuristic_octile,
    heuristic_euclidean, heuristic_euclidean_floor, heuristic_knight, heuristic_leaper_bound,
    heuristic_landmarks;

// The built-in ones, ended by NULL.
extern const Heuristic *const built_in_heuristics[];

const Heuristic *heuristic_own(const Rule *rule);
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

static inline Cost estimate_any(const Estimator *estimator, Point from) {
    return estimator->heuristic->estimate(estimator, from);
}

#endif
