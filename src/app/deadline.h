// A time limit on someone else's work, which does not run while this process is stopped.
#ifndef PATHRACE_APP_DEADLINE_H
#define PATHRACE_APP_DEADLINE_H

#include "app/interrupt.h"
#include "base/clock.h"
#include "base/compiler.h"

enum {
    LONGEST_PAUSE_NS = 20000000, // between two looks at a deadline
    PATIENCE_WHEN_INTERRUPTED_NS = 1000000000
};

typedef struct {
    int64_t left_ns;
    int64_t looked_ns;
} Deadline;

static inline Deadline deadline_after(double seconds) {
    return (Deadline){(int64_t)(seconds * 1e9), clock_ns()};
}

// A gap far longer than any pause means Ctrl-Z or a frozen machine, and is not counted.
static inline bool deadline_has_passed(Deadline *deadline) {
    const int64_t now = clock_ns();
    deadline->left_ns -= LEAST(now - deadline->looked_ns, INT64_C(3) * LONGEST_PAUSE_NS);
    deadline->looked_ns = now;
    if (interrupted()) {
        deadline->left_ns = LEAST(deadline->left_ns, PATIENCE_WHEN_INTERRUPTED_NS);
    }
    return deadline->left_ns <= 0;
}

#endif
