#include "app/deadline.h"

#include "base/system.h"

enum { ASLEEP_AFTER_NS = 500000000, MOST_SLOWDOWN = 100 };

Deadline deadline_of_processor(double seconds, pid_t process) {
    Deadline deadline = deadline_after(seconds);
    deadline.process = process;
    deadline.used_ns = system_processor_ns(process);
    return deadline;
}

static int64_t processor_charge(Deadline *deadline, int64_t passed_ns) {
    const int64_t used_ns = GREATEST(system_processor_ns(deadline->process), deadline->used_ns);
    const int64_t spent_ns = used_ns - deadline->used_ns;
    deadline->used_ns = used_ns;
    deadline->idle_ns = spent_ns > 0 ? 0 : deadline->idle_ns + passed_ns;
    return deadline->idle_ns > ASLEEP_AFTER_NS ? passed_ns
                                               : GREATEST(spent_ns, passed_ns / MOST_SLOWDOWN);
}

// A gap far longer than any pause means Ctrl-Z or a frozen machine, and is not counted.
bool deadline_has_passed(Deadline *deadline) {
    const int64_t now = clock_ns();
    const int64_t passed_ns = LEAST(now - deadline->looked_ns, INT64_C(3) * LONGEST_PAUSE_NS);
    deadline->left_ns -= deadline->process ? processor_charge(deadline, passed_ns) : passed_ns;
    deadline->looked_ns = now;
    if (interrupted()) {
        deadline->left_ns = LEAST(deadline->left_ns, PATIENCE_WHEN_INTERRUPTED_NS);
    }
    return deadline->left_ns <= 0;
}
