// Holds a run to its baseline, on what is deterministic alone.
#ifndef PATHRACE_ANALYSIS_GATE_H
#define PATHRACE_ANALYSIS_GATE_H

#include "store/answer_index.h"

typedef enum {
    DIFFERENCE_ANSWER,
    DIFFERENCE_TRUTH,
    DIFFERENCE_EXPANSIONS, // this and the rest are of all one solver's cases under one rule
    DIFFERENCE_VANISHED,
    DIFFERENCE_UNCOUNTED, // cases that had a count of expansions and now have none
    DIFFERENCE_ADDED
} DifferenceKind;

typedef struct {
    DifferenceKind kind;
    bool worse;
    const Record *before; // the case, or the first of them, on the side that has it
    const Record *now;
    int64_t cases;
    double expanded[2]; // before and now
} Difference;

typedef void DifferenceListener(void *context, const Difference *change);

// New cases and solvers count as improvements.
void gate_check(const AnswerIndex *baseline, const AnswerIndex *run, double tolerance_percent,
                DifferenceListener *listen, void *context);

#endif
