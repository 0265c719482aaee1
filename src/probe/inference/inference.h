/* Works out how to call the user's code and read its answers, by asking it about small boards. */
#ifndef PATHRACE_PROBE_INFERENCE_INFERENCE_H
#define PATHRACE_PROBE_INFERENCE_INFERENCE_H

#include "extend/functions/function.h"
#include "probe/hunt/draft.h"

// What the command says of the cases to come.
typedef struct {
    const Rule *rule; // NULL if it names none
    bool has_costs;
    const char *board; // the one size of them all, as "8x8" or "inf"; or NULL
} Expectation;

// Start with zeroes.
typedef struct {
    Function function;
    Rule *rules; // those that fit its moves, the best first; none if it was not asked
    size_t rule_count;
    Names notes;      // sentences on what was stubbed, supplied or passed over
    const char *edit; // after a failure, "FILE:CALL" for the user to edit; may be NULL
} Inference;

// The function has its source, and whatever else was stated; its call may be just a name. Code that
// is stated in full is only loaded, unless `needs_rule`. On failure the message says what to
// change.
bool infer(Inference *inference, const Expectation *expected, bool needs_rule, Error *error);
void inference_free(Inference *inference);

// Narrows a hunt to the cases that the function can take. It fails if the hunt is of one size of
// board, and the function is for another.
bool confine_to_function(HuntLimits *limits, const Function *function, Error *error);
// A name that a solver may have, from a file's. Interned.
const char *solver_name_of(const char *path);

#endif
