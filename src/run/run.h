// The second pass: worker threads solve the cases in blocks, and the blocks are written in order.
#ifndef PATHRACE_RUN_RUN_H
#define PATHRACE_RUN_RUN_H

#include "input/case_set.h"
#include "run/case_runner.h"
#include "store/journal.h"

typedef struct {
    CaseSet *cases;
    const SolverList *solvers;
    CheckOptions checks;
    const char
        *repeated_options; // those that a command needs to show a case again, each after a space
    int32_t jobs;
    int32_t repeat;
    bool quiet;
    Journal *journal; // its cases are already done; its manifest gets the timing, tables and notes
    RowSink sink;
} Run;

// All that the run's options and inputs say of it.
void run_describe(const Run *run, const Extensions *extensions, Manifest *manifest);
// False if it could not finish. Failed checks are in the rows.
bool run_cases(const Run *run, Error *error);

#endif
