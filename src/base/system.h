// All that differs between Linux, with glibc or musl, and macOS. The rest of the source asks only
// for what they share.
#ifndef PATHRACE_BASE_SYSTEM_H
#define PATHRACE_BASE_SYSTEM_H

#include <limits.h>
#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#ifdef __APPLE__
#include <sys/types.h>
#include <xlocale.h>
extern char **environ;
// CLOCK_MONOTONIC counts in microseconds there.
#define SYSTEM_CLOCK CLOCK_UPTIME_RAW
// A pipe cannot be made close-on-exec at once, and another thread may spawn in between.
#define SYSTEM_SPAWN_FLAGS POSIX_SPAWN_CLOEXEC_DEFAULT
#define SYSTEM_MOST_FILES OPEN_MAX
#else
#define SYSTEM_CLOCK CLOCK_MONOTONIC
#define SYSTEM_SPAWN_FLAGS 0
#define SYSTEM_MOST_FILES INT_MAX
#endif

enum { PROCESSOR_NAME_SIZE = 256, THIS_CORE = -1 };

// That this process may run on.
int32_t system_cores(void);
// Keeps the calling thread to one core, if the system can, and gives its number.
// Pins do not nest.
int32_t system_pin_thread(int32_t core);
// Gives it back the cores that it had.
void system_unpin_thread(void);
// "" if the system does not say.
void system_processor(char name[PROCESSOR_NAME_SIZE]);
// By malloc, touched or not; under musl, in whole pages.
int64_t system_allocated_bytes(void);
// However they were got; files aside.
int64_t system_resident_bytes(void);

// That a process has had so far; 0 if the system does not say.
int64_t system_processor_ns(pid_t process);

// A path by which this very program can be started.
bool system_own_path(char path[PATH_MAX]);
bool system_path_of(int descriptor, char path[PATH_MAX]);

// Both ends are closed on exec.
bool system_pipe(int ends[2]);
bool system_socket_pair(int ends[2]);
// Of the pipe with this writing end.
bool system_pipe_is_empty(int descriptor);
// As poll, for less than a second.
int system_poll(struct pollfd *streams, nfds_t count, int64_t pause_ns);

#endif
