// Solves, judges and times the cases of a block.
#ifndef PATHRACE_RUN_WORKER_H
#define PATHRACE_RUN_WORKER_H

#include "run/block.h"
#include "run/run.h"
#include "run/timing.h"

// The journal's records of giving up, which change as blocks are written.
typedef struct {
    pthread_mutex_t lock;
    const GiveUp *records;
} SharedGiveUps;

// It must stay where it is until worker_free.
typedef struct {
    const Run *run;
    SharedGiveUps *give_ups;
    CaseRunner runner;
    // For a chain that spans blocks, each later repeat needs a state of its own. NULL until then.
    CaseRunner *repeaters;
    Noise noise;
    bool has_delegates;
    bool spared_hopeless;
    const char *slow_starter; // a program whose first answer on a board took far the longest
    Hints *ruled_out; // for each solver and kind of case, by the failures that this worker has seen
    int64_t *times;   // for each row of the block, one per repeat; and then as many for changes
} Worker;

void worker_init(Worker *worker, const Run *run, SharedGiveUps *give_ups);
// `is_next` says that all the blocks before it have been written.
void worker_solve(Worker *worker, Block *block, bool is_next);
void worker_free(Worker *worker);

#endif
