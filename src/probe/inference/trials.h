/* Tries ways of calling one file's code on the probes, and keeps the best. */
#ifndef PATHRACE_PROBE_INFERENCE_TRIALS_H
#define PATHRACE_PROBE_INFERENCE_TRIALS_H

#include "extend/functions/caller.h"
#include "probe/inference/inference.h"
#include "probe/inference/scoring.h"

typedef struct {
    Function function; // with the whole convention but for `board`, unless that is fixed
    Score score;
    Fit fit;
    int32_t merit;
    bool is_perfect;
    bool measures_rows; // it learns both sides of a board
    size_t probes;      // which of the sets
} Trial;

// Of the ways that failed.
typedef struct {
    Error first_failure;
    bool was_declined; // that is why
    bool has_returned;
    bool has_given_parts;
    const char *first_returned; // how a value looked that had no parts; or NULL
} Symptoms;

// Set the first two, and zero the rest.
typedef struct {
    const Expectation *expected;
    const char *source; // the file's text
    Caller caller;
    RuleSet rules;
    Probes *probes;
    size_t probes_count;
    int32_t hangs; // and whatever else costs a restart
    Trial best;
    Symptoms seen;
} Trials;

// Tries all that the function's convention leaves open. `is_last_resort` must do clearly better
// than the best so far to take its place.
void trials_try(Trials *trials, const Function *function, bool is_last_resort);
// For a best trial that fits only open boards. A few of those may be right by chance, so it is
// dropped unless more bear it out.
void trials_drop_walls(Trials *trials);
// Sets `wall=none` and `board`, where the best trial's answers call for that.
void trials_confine(Trials *trials, const Convention *stated);
void trials_free(Trials *trials);

#endif
