// The second pass: worker threads solve the cases in blocks, and the blocks are written in order.
#ifndef PATHRACE_RUN_RUN_H
#define PATHRACE_RUN_RUN_H

#include "input/case_set.h"
#include "run/referee.h"
#include "store/journal.h"

typedef struct {
    CaseSet *cases;
    const Lineup *lineup;
    Terms terms;
    const char *solve_options; // see Scene
    int32_t jobs;
    int32_t repeat;
    bool quiet;
    Journal *journal; // its cases are already done
    cJSON *manifest;  // gets the timing, the tables' costs and notes
    Gallery *gallery;
    RowSink sink;
} Run;

// False if it could not finish. Failed checks are in the rows.
bool run_cases(const Run *run, Error *error);

#endif
