// What a command must ask of the user's solver before a failed case, for it to fail again.
#ifndef PATHRACE_RUN_REPEAT_PLAN_H
#define PATHRACE_RUN_REPEAT_PLAN_H

#include "run/block.h"
#include "run/recent_cases.h"
#include "run/run.h"

typedef struct {
    size_t earlier;     // how many of the recent cases
    const char *caveat; // NULL, or why the command may pass all the same
} RepeatPlan;

// It tries the case in a process of its own, so the run's rows do not depend on it.
RepeatPlan plan_repeat(const Run *run, const RecentCases *recent, const BlockCase *each,
                       const Row *row, const RowNote *note);

#endif
