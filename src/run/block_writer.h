// What must be done to a solved block in input order: giving up, failures.csv and the worst cases.
#ifndef PATHRACE_RUN_BLOCK_WRITER_H
#define PATHRACE_RUN_BLOCK_WRITER_H

#include "run/recent_cases.h"
#include "run/worker.h"

// One worker at a time, with all earlier blocks written. It leaves the block empty.
// `recent` has one entry for each solver.
bool block_write(Worker *worker, RecentCases *recent, Block *block, Error *error);

#endif
