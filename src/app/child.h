// Child processes that cannot outlive this one.
#ifndef PATHRACE_APP_CHILD_H
#define PATHRACE_APP_CHILD_H

#include "base/error.h"

#include <sys/types.h>

// A shell command in a process group of its own, with our ends of its three standard streams, which
// never block. `process` is 0 while nothing runs.
typedef struct {
    pid_t process;
    pid_t group;
    int input;
    int output;
    int errors;
    int lifeline; // when this closes, even by `kill -9`, the group's leader kills the group
} Child;

bool child_start(Child *child, const char *command, Error *error);
// Starts this very program with one argument. It reads /dev/null, both its outputs lead to
// `output`, and the two extra descriptors become its numbers 3 and 4.
bool child_start_self(Child *child, const char *argument, const int extra[2], Error *error);
// Kills the whole group and returns the command's wait status.
int child_stop(Child *child);
// Whether the command has ended by itself.
bool child_has_ended(const Child *child);

// In a child that was started by child_start_self: undoes what it should not inherit.
void child_settle_in(const char *file_limit);

// Runs a program, without a shell, in a folder, with its output going to the file `log` there.
// Returns its wait status, or -1 if it cannot be started.
int run_program(char *const arguments[], const char *folder, const char *log);

#endif
