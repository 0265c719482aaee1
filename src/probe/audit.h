// Compares heuristics with true distances, pair by pair.
#ifndef PATHRACE_PROBE_AUDIT_H
#define PATHRACE_PROBE_AUDIT_H

#include "heuristic/heuristic.h"
#include "store/picture.h"

enum { MOST_CELLS_FOR_ALL_PAIRS = 16384 };

// h(from) exceeds `bound`: the true distance, or for consistency the move to `next` plus h(next).
typedef struct {
    bool found;
    Point from;
    Point next;
    Point goal;
    Cost estimate;
    Cost bound;
} Counterexample;

typedef struct {
    int64_t count;
    Counterexample smallest; // with the least bound
    Counterexample worst;    // with the greatest excess
} Violations;

// Set `heuristic` and zero the rest.
typedef struct {
    const Heuristic *heuristic;
    int64_t pairs; // reachable and ordered, with start = goal
    Violations overestimates;
    Violations inconsistencies;
    double accuracy_sum; // of h / h*
    int64_t accuracy_count;
    Error fault; // its status is set if the heuristic itself failed
    Estimator estimator;
} Audit;

typedef struct {
    int64_t goals; // 0 leaves it to the board's size; afterwards, how many were tried
    uint64_t seed;
    bool quiet;
    bool exact; // set afterwards: every pair was tried
} AuditScope;

bool audit_run(Graph *graph, Audit *audits, size_t count, AuditScope *scope, Error *error);
// After audit_run on a dense graph: h / h* towards the goal of the worst overestimate, or a central
// one, in the shades that `heat_labels` name. NULL if the heuristic failed.
cJSON *audit_heat_map(const Graph *graph, Audit *audit);
void audit_free(Audit *audit);

extern const char *const heat_labels[10];

#endif
