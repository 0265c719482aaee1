// Survives a plug-in that crashes or hangs. It is no sandbox: a stray write can still harm
// anything.
#ifndef PATHRACE_EXTEND_GUARD_H
#define PATHRACE_EXTEND_GUARD_H

#include <stdbool.h>

// Calls the function on this thread. Returns NULL, or what it did instead of returning, such as
// "crashed (SIGSEGV)". The timeout of a thread's first call holds for all its calls.
const char *guard_call(void (*function)(void *context), void *context, double timeout_seconds);

extern const char guard_hung[];

#endif
