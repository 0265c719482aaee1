#include "extend/guard.h"

#include "base/error.h"
#include "support/memory.h"

#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_PER_TIMEOUT = 4, SIGNAL_STACK_BYTES = 1 << 16 };

const char guard_hung[] = "did not return in time (--timeout)";

static const struct {
    int number;
    const char *what;
} faults[] = {{SIGSEGV, "crashed (SIGSEGV)"}, {SIGBUS, "crashed (SIGBUS)"},
              {SIGFPE, "crashed (SIGFPE)"},   {SIGILL, "crashed (SIGILL)"},
              {SIGTRAP, "crashed (SIGTRAP)"}, {SIGABRT, "aborted"},
              {SIGALRM, guard_hung}};

typedef struct {
    sigjmp_buf escape;
    volatile sig_atomic_t inside;
    volatile sig_atomic_t ticks; // of the timer, during this call
    bool ready;
    timer_t timer;
    void *stack; // for the handler, since the fault may be a stack that has run out
} Guard;

static _Thread_local Guard guard;
static pthread_key_t thread_end;

static void on_signal(int number) {
    if (guard.inside && (number != SIGALRM || ++guard.ticks > TICKS_PER_TIMEOUT)) {
        siglongjmp(guard.escape, number);
    }
    if (number != SIGALRM) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

// Otherwise a plug-in's exit(0) would pass for a clean run.
static void on_exit_call(void) {
    static const char message[] = "pathrace: a plug-in called exit()\n";
    if (guard.inside) {
        _exit(write(STDERR_FILENO, message, sizeof message - 1) > 0 ? STATUS_CHECK_FAILED
                                                                    : STATUS_UNFINISHED);
    }
}

static void leave_thread(UNUSED void *value) {
    timer_delete(guard.timer);
    if (guard.stack) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
        free(guard.stack);
    }
}

static void install_handlers(void) {
    // No signal is blocked in the handler, so a jump out of it has no mask to restore.
    const struct sigaction action = {.sa_handler = on_signal,
                                     .sa_flags = SA_NODEFER | SA_ONSTACK | SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sigaction(faults[i].number, &action, NULL);
    }
    pthread_key_create(&thread_end, leave_thread);
    atexit(on_exit_call);
}

static void enter_thread(double timeout_seconds) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE) {
        guard.stack = allocate(1, SIGNAL_STACK_BYTES);
        sigaltstack(&(stack_t){.ss_sp = guard.stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
    }
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGALRM};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_MONOTONIC, &event, &guard.timer) != 0) {
        out_of_memory();
    }
    const double tick = timeout_seconds / TICKS_PER_TIMEOUT;
    const struct timespec period = {(time_t)tick, (long)(fmod(tick, 1) * 1e9)};
    timer_settime(guard.timer, 0, &(struct itimerspec){period, period}, NULL);
    pthread_setspecific(thread_end, &guard);
    guard.ready = true;
}

const char *guard_call(void (*function)(void *context), void *context, double timeout_seconds) {
    static _Thread_local int caught;
    if (!guard.ready) {
        enter_thread(timeout_seconds);
    }
    caught = sigsetjmp(guard.escape, 0);
    if (caught == 0) {
        guard.ticks = 0;
        guard.inside = true;
        function(context);
    }
    guard.inside = false;
    for (size_t i = 0; caught != 0 && i < COUNT_OF(faults); i++) {
        if (faults[i].number == caught) {
            return faults[i].what;
        }
    }
    return NULL;
}
