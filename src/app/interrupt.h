// Ctrl-C and its kin.
#ifndef PATHRACE_APP_INTERRUPT_H
#define PATHRACE_APP_INTERRUPT_H

#include <stdbool.h>
#include <sys/types.h>

// Makes an interrupt kill every child and then this process, by that same signal, so that a shell
// knows to stop its loop. A closed pipe or a file size limit becomes an error that a write returns.
void handle_signals(void);
// Puts one process group in the place of another in the list that an interrupt kills; 0 is none.
void interrupt_replace_group(pid_t old, pid_t new);

// From now on the first interrupt is only noted, so that work in hand can be saved.
void interrupt_defer(void);
bool interrupted(void);
// Dies of the interrupt that was noted, if there is one.
void interrupt_deliver(void);

#endif
