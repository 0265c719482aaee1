// Solves, judges and times the cases of a block, and writes their rows as text.
#ifndef PATHRACE_RUN_WORKER_H
#define PATHRACE_RUN_WORKER_H

#include "run/block.h"
#include "run/run.h"
#include "run/timing.h"

// It must stay where it is until worker_free.
typedef struct {
    const Run *run;
    Referee referee;
    Noise noise;
    bool has_programs;
    bool spared_hopeless;
    size_t *attending; // the entrants under the rule named `attending_rule`
    size_t attending_count;
    const char *attending_rule;
    int64_t *times;     // for each row of the block, one per repeat
    Text *failure_rows; // for each case of the block, its line of failures.csv
} Worker;

void worker_init(Worker *worker, const Run *run);
bool worker_solve(Worker *worker, Block *block, Error *error);
void worker_free(Worker *worker);

#endif
