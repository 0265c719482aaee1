// One case, solved by each solver and judged.
#ifndef PATHRACE_PROBE_SOLUTION_H
#define PATHRACE_PROBE_SOLUTION_H

#include "run/hints.h"
#include "store/row.h"

// One solver's answer, or the formula's.
typedef struct {
    Row row;
    Path path;
    bool unchecked; // no truth was found to compare it with
    char *reason;
    Hints hints;
} SolvedAnswer;

typedef struct {
    Task task;
    int64_t most_steps; // past this, a formula's answer will do, unless `chosen`
    bool chosen;        // the user named the solvers
    bool needs_truth;   // otherwise the user wants an answer more than a check of it

    Truth truth;
    SolvedAnswer *answers;
    size_t count;
    bool passed;
} Solution;

// Set the first four fields, and zero the rest.
void solution_find(Solution *solution, CaseRunner *runner);
// With the task's graph.
void solution_free(Solution *solution);

#endif
