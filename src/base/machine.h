// How much of the machine this process may use, within any container's limits.
#ifndef PATHRACE_BASE_MACHINE_H
#define PATHRACE_BASE_MACHINE_H

#include <stdint.h>

int64_t machine_cores(void);
uint64_t machine_memory(void);

// What control groups allow, or INFINITY. `membership` is the file that lists this process's
// groups, and `mount` the folder under which the hierarchies are mounted.
double cgroup_cores(const char *membership, const char *mount);
double cgroup_memory(const char *membership, const char *mount);

#endif
