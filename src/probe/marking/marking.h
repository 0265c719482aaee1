/* Marks one entry. Nothing that it finds depends on another entry, or on how busy the machine is.
 */
#ifndef PATHRACE_PROBE_MARKING_MARKING_H
#define PATHRACE_PROBE_MARKING_MARKING_H

#include "probe/hunt/hunt.h"
#include "probe/inference/inference.h"
#include "probe/marking/rubric.h"

typedef struct {
    const Rubric *rubric;
    HuntPlan plan;        // its limits, checks, seed, timeouts and any number of cases
    double small_seconds; // for an answer on a small board
    bool has_large;       // the limits allow the large boards
    Function stated;      // what holds for every entry
    Expectation expected;
} Assignment;

typedef struct {
    bool was_asked;
    bool is_earned;
    Finding finding; // none, if it is lost only because `legal` is
} PartMark;

// Set the path, and zero the rest. It must stay where it is.
typedef struct {
    const char *path;
    Inference inference;
    Error problem; // why it has no score; "" if it has one
    PartMark *parts;
    int64_t cases;
    int64_t passed;
    double earned;
    double possible; // of the parts that it could be asked
    Extensions extensions;
    SolverList solvers; // the entry alone
} EntryMark;

// False if pathrace itself is found to be wrong.
bool mark_entry(const Assignment *assignment, EntryMark *mark, Error *error);
void entry_mark_free(EntryMark *mark, const Rubric *rubric);

static inline bool has_score(const EntryMark *mark) {
    return !*mark->problem.message;
}

// A percentage, rounded down to a tenth so that only a faultless entry has 100.
double score_of(const EntryMark *mark);

#endif
