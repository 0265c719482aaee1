#include "base/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__

#include <libproc.h>
#include <mach-o/dyld.h>
#include <mach/mach.h>
#include <mach/mach_time.h>
#include <malloc/malloc.h>
#include <sys/stat.h>
#include <sys/sysctl.h>

int32_t system_cores(void) {
    return (int32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

int32_t system_pin_thread(int32_t core) {
    return core;
}

void system_unpin_thread(void) {
}

void system_processor(char name[PROCESSOR_NAME_SIZE]) {
    size_t size = PROCESSOR_NAME_SIZE;
    if (sysctlbyname("machdep.cpu.brand_string", name, &size, NULL, 0) != 0) {
        *name = '\0';
    }
}

int64_t system_allocated_bytes(void) {
    malloc_statistics_t heap;
    malloc_zone_pressure_relief(NULL, 0);
    malloc_zone_statistics(NULL, &heap);
    return (int64_t)heap.size_in_use;
}

int64_t system_resident_bytes(void) {
    task_vm_info_data_t memory = {0};
    mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
    return task_info(mach_task_self(), TASK_VM_INFO, (task_info_t)&memory, &count) == KERN_SUCCESS
               ? (int64_t)memory.phys_footprint
               : 0;
}

int64_t system_processor_ns(pid_t process) {
    struct proc_taskinfo task = {0};
    mach_timebase_info_data_t tick = {1, 1};
    mach_timebase_info(&tick);
    proc_pidinfo(process, PROC_PIDTASKINFO, 0, &task, (int)sizeof task);
    return (int64_t)((task.pti_total_user + task.pti_total_system) * tick.numer / tick.denom);
}

bool system_own_path(char path[PATH_MAX]) {
    return _NSGetExecutablePath(path, &(uint32_t){PATH_MAX}) == 0;
}

bool system_path_of(int descriptor, char path[PATH_MAX]) {
    return fcntl(descriptor, F_GETPATH, path) == 0;
}

static bool close_on_exec(const int ends[2]) {
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool system_pipe(int ends[2]) {
    return pipe(ends) == 0 && close_on_exec(ends);
}

bool system_socket_pair(int ends[2]) {
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends);
}

bool system_pipe_is_empty(int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) != 0 || status.st_size == 0;
}

int system_poll(struct pollfd *streams, nfds_t count, int64_t pause_ns) {
    return poll(streams, count, (int)((pause_ns + 999999) / 1000000));
}

#else

#include <malloc.h>
#include <sched.h>
#include <sys/ioctl.h>

int32_t system_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static _Thread_local cpu_set_t cores_before_pinning;
static _Thread_local bool pinned;

int32_t system_pin_thread(int32_t core) {
    core = core == THIS_CORE ? sched_getcpu() : core;
    pinned = sched_getaffinity(0, sizeof(cpu_set_t), &cores_before_pinning) == 0;
    if (pinned && core >= 0 && core < CPU_SETSIZE) {
        cpu_set_t one;
        CPU_ZERO(&one);
        CPU_SET((size_t)core, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
    return core;
}

void system_unpin_thread(void) {
    if (pinned) {
        sched_setaffinity(0, sizeof(cpu_set_t), &cores_before_pinning);
    }
    pinned = false;
}

void system_processor(char name[PROCESSOR_NAME_SIZE]) {
    FILE *file = fopen("/proc/cpuinfo", "re");
    char line[PROCESSOR_NAME_SIZE];
    *name = '\0';
    while (file && fgets(line, sizeof line, file) &&
           sscanf(line, "model name : %255[^\n]", name) != 1) {
    }
    if (file) {
        fclose(file);
    }
}

typedef enum { PAGES_RESIDENT = 1, PAGES_OF_FILES = 2, PAGES_OF_DATA = 5 } PageKind;

// Without stdio, which would allocate.
static int64_t bytes_in(PageKind kind) {
    char text[128] = "";
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return 0;
    }
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    int64_t pages = 0;
    char *next = text;
    for (PageKind field = 0; length > 0 && field <= kind; field++) {
        pages = strtoll(next, &next, 10);
    }
    return pages * sysconf(_SC_PAGESIZE);
}

int64_t system_allocated_bytes(void) {
#if defined(__GLIBC__) && __GLIBC_MINOR__ >= 33
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
#else
    return bytes_in(PAGES_OF_DATA);
#endif
}

int64_t system_resident_bytes(void) {
    return bytes_in(PAGES_RESIDENT) - bytes_in(PAGES_OF_FILES);
}

int64_t system_processor_ns(pid_t process) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(process, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

bool system_own_path(char path[PATH_MAX]) {
    return snprintf(path, PATH_MAX, "/proc/self/exe") > 0;
}

bool system_path_of(int descriptor, char path[PATH_MAX]) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    return realpath(link, path) != NULL;
}

bool system_pipe(int ends[2]) {
    return pipe2(ends, O_CLOEXEC) == 0;
}

bool system_socket_pair(int ends[2]) {
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

bool system_pipe_is_empty(int descriptor) {
    int unread = 0;
    return ioctl(descriptor, FIONREAD, &unread) != 0 || unread == 0;
}

int system_poll(struct pollfd *streams, nfds_t count, int64_t pause_ns) {
    return ppoll(streams, count, &(struct timespec){0, pause_ns}, NULL);
}

#endif
