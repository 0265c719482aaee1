#include "app/interrupt.h"

#include "base/compiler.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

// Groups past this many are left to their lifelines.
static _Atomic pid_t live_groups[1024];
static atomic_bool deferring;
static atomic_int noted;

void interrupt_replace_group(pid_t old, pid_t new) {
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        pid_t expected = old;
        if (atomic_compare_exchange_strong(&live_groups[i], &expected, new)) {
            return;
        }
    }
}

// In a handler the signal is blocked, and takes effect as the handler returns.
static void die_of(int number) {
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        const pid_t group = live_groups[i];
        if (group != 0) {
            kill(-group, SIGKILL);
        }
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void on_interrupt(int number) {
    // `timeout` sends SIGTERM to the process and again to its group, so only Ctrl-C counts twice.
    const bool again = atomic_exchange(&noted, number) != 0 && number == SIGINT;
    if (!deferring || again) {
        die_of(number);
    }
}

void handle_signals(void) {
    signal(SIGINT, on_interrupt);
    signal(SIGTERM, on_interrupt);
    if (signal(SIGHUP, on_interrupt) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN); // under nohup
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

void interrupt_defer(void) {
    deferring = true;
}

bool interrupted(void) {
    return noted != 0;
}

void interrupt_deliver(void) {
    if (noted != 0) {
        die_of(noted);
    }
}
