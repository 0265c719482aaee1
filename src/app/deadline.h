// A time limit on someone else's work, which does not run while this process is stopped.
#ifndef PATHRACE_APP_DEADLINE_H
#define PATHRACE_APP_DEADLINE_H

#include "app/interrupt.h"
#include "base/clock.h"
#include "base/compiler.h"
#include <sys/types.h>

enum {
    LONGEST_PAUSE_NS = 20000000, // between two looks at a deadline
    PATIENCE_WHEN_INTERRUPTED_NS = 1000000000
};

typedef struct {
    int64_t left_ns;
    int64_t looked_ns;
    pid_t process;   // if not 0, what counts is its processor time
    int64_t used_ns; // of that, at the last look
    int64_t idle_ns; // since it last had any
} Deadline;

static inline Deadline deadline_after(double seconds) {
    return (Deadline){.left_ns = (int64_t)(seconds * 1e9), .looked_ns = clock_ns()};
}

// A busy machine does not bring this one nearer. A process that sleeps is charged by the clock.
Deadline deadline_of_processor(double seconds, pid_t process);
bool deadline_has_passed(Deadline *deadline);

#endif
