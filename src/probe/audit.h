// Compares heuristics with the judge's distances, pair by pair.
#ifndef PATHRACE_PROBE_AUDIT_H
#define PATHRACE_PROBE_AUDIT_H

#include "extend/extensions.h"
#include "judge/corner_reference.h"
#include "judge/reference.h"
#include "store/picture.h"

enum { MOST_CELLS_FOR_ALL_PAIRS = 16384, MOST_CELLS_AT_ANY_ANGLE = 1024 };

// h(from) exceeds `bound`: the true distance, or for consistency the move to `next` plus h(next).
// Both are in the judge's units.
typedef struct {
    Cost estimate;
    Cost bound;
    Point from;
    Point next;
    Point goal;
    bool found;
} Counterexample;

typedef struct {
    int64_t count;
    Counterexample smallest; // with the least bound
    Counterexample worst;    // with the greatest excess
} Violations;

// Set the first two and zero the rest.
typedef struct {
    const Heuristic *heuristic;
    const Extension *extension; // NULL if it is built in
    int64_t pairs;              // reachable and ordered, with start = goal
    Violations overestimates;
    Violations inconsistencies;
    double accuracy_sum; // of h / h*
    int64_t accuracy_count;
    Error fault; // its status is set if the heuristic itself failed
    Estimator estimator;
    void *session;
} HeuristicAudit;

// Set the first seven and zero the rest. It must stay where it is until audit_free.
typedef struct {
    Graph *graph;
    HeuristicAudit *heuristics;
    size_t count;
    int64_t goals; // 0 leaves it to the board's size; afterwards, how many were tried
    uint64_t seed;
    int32_t origin;
    bool quiet;

    bool exact; // every pair was tried
    Reading reading;
    Reference moves;         // forwards, only for its offsets and prices
    Reference distances;     // backwards from each goal
    CornerReference corners; // under any-angle, in its place, with what that finds for each cell
    Cost *lengths;
    uint8_t *legal; // per cell
    Cost *estimates;
} Audit;

bool audit_run(Audit *audit, Error *error);
// After audit_run on a dense graph: h / h* towards the goal of the worst overestimate, or a central
// one, in the shades that `heat_labels` name. None is shaded if the heuristic failed.
cJSON *audit_heat_map(Audit *audit, HeuristicAudit *each);
// All but the graph and the array of heuristics.
void audit_free(Audit *audit);

// Under any-angle, consistency is tried only on the steps between neighbours, which can refute it
// and no more.
static inline bool audit_proves_consistency(const Audit *audit) {
    return audit->exact && !rule_is_any_angle(&audit->graph->rule);
}

static inline bool heuristic_has_failed(const HeuristicAudit *each) {
    return each->fault.status != STATUS_OK;
}

static inline bool heuristic_has_passed(const HeuristicAudit *each) {
    return !heuristic_has_failed(each) && each->overestimates.count == 0;
}

extern const char *const heat_labels[10];

#endif
