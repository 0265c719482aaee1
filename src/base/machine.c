#include "base/machine.h"

#include "base/system.h"

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MEMBERSHIP "/proc/self/cgroup"
#define MOUNT "/sys/fs/cgroup"

// The first or second number in a file. INFINITY where there is none: "max", -1 or no file.
static double read_limit(const char *folder, const char *name, bool second) {
    char path[PATH_MAX + NAME_MAX];
    char line[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) {
        return INFINITY;
    }
    const bool read = fgets(line, sizeof line, file) != NULL;
    fclose(file);
    const int64_t value = read ? strtoll(line + (second ? strcspn(line, " ") : 0), NULL, 10) : 0;
    return value > 0 ? (double)value : INFINITY;
}

static double cores_in(const char *folder, bool unified) {
    const double quota = read_limit(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", false);
    const double period = read_limit(folder, unified ? "cpu.max" : "cpu.cfs_period_us", unified);
    return isinf(period) ? INFINITY : quota / period;
}

static double memory_in(const char *folder, bool unified) {
    return read_limit(folder, unified ? "memory.max" : "memory.limit_in_bytes", false);
}

static bool lists(char *controllers, const char *wanted) {
    bool found = false;
    while (controllers && !found) {
        found = strcmp(strsep(&controllers, ","), wanted) == 0;
    }
    return found;
}

// Every group above ours binds us too. A container often has its own group mounted as the root,
// where the path that we are told does not exist; going up finds that as well.
static double least_limit(const char *membership, const char *mount, const char *controller,
                          double (*limit_in)(const char *folder, bool unified)) {
    double least = INFINITY;
    FILE *file = fopen(membership, "re");
    char line[PATH_MAX / 2];
    while (file && fgets(line, sizeof line, file)) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        const bool unified = group && !*controllers;
        if (!group || !(unified || lists(controllers, controller))) {
            continue;
        }
        for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
            char folder[PATH_MAX];
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/%s%s", mount, unified ? "" : controller, group);
            least = fmin(least, limit_in(folder, unified));
        }
    }
    if (file) {
        fclose(file);
    }
    return least;
}

double cgroup_cores(const char *membership, const char *mount) {
    return least_limit(membership, mount, "cpu", cores_in);
}

double cgroup_memory(const char *membership, const char *mount) {
    return least_limit(membership, mount, "memory", memory_in);
}

int64_t machine_cores(void) {
    return (int64_t)fmin(system_cores(), ceil(cgroup_cores(MEMBERSHIP, MOUNT)));
}

uint64_t machine_memory(void) {
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (uint64_t)fmin(installed, cgroup_memory(MEMBERSHIP, MOUNT));
}
