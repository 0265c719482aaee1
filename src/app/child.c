#include "app/child.h"

#include "app/interrupt.h"
#include "app/text.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_STREAMS = 5 };

// Each worker has pipes to each child, so our own limit on open files is raised. Children get the
// one that we were given: select() and loops that close every descriptor depend on it.
static struct rlimit given_files;
static char given_files_text[24];

static void raise_file_limit(void) {
    const bool known = getrlimit(RLIMIT_NOFILE, &given_files) == 0;
    const struct rlimit raised = {LEAST(given_files.rlim_max, SYSTEM_MOST_FILES),
                                  given_files.rlim_max};
    if (known && given_files.rlim_cur < raised.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0) {
        snprintf(given_files_text, sizeof given_files_text, "%llu",
                 (unsigned long long)given_files.rlim_cur);
    }
}

// The limit for a child, or "" if ours is unchanged.
static char *file_limit_for_children(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, raise_file_limit);
    return given_files_text;
}

void child_settle_in(const char *file_limit) {
    struct rlimit files;
    if (*file_limit && getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = strtoull(file_limit, NULL, 10);
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

static int wait_for(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// A `group` of 0 starts a new one. Returns 0, with errno set, on failure.
static pid_t spawn(const char *path, char *const arguments[], const int *streams, int count,
                   pid_t group) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t every_signal;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < count; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    sigfillset(&every_signal);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &every_signal);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | SYSTEM_SPAWN_FLAGS);
    pid_t process = 0;
    const int code = posix_spawn(&process, path, &actions, &attributes, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = code;
    return code == 0 ? process : 0;
}

// Starts the group's leader, which waits on the lifeline, and then the child in that group.
static bool start_in_group(Child *child, const char *path, char *const arguments[],
                           const int *streams, int count) {
    int lifeline[2];
    if (!system_pipe(lifeline)) {
        return false;
    }
    char *const watch[] = {"sh", "-c", "trap '' INT TERM HUP; read -r _; kill -9 0", NULL};
    child->lifeline = lifeline[1];
    child->group =
        spawn("/bin/sh", watch, (const int[]){lifeline[0], lifeline[0], lifeline[0]}, 3, 0);
    if (child->group) {
        interrupt_replace_group(0, child->group);
        child->process = spawn(path, arguments, streams, count, child->group);
    }
    const int cause = errno;
    close(lifeline[0]);
    errno = cause;
    return child->process != 0;
}

static bool finish_start(Child *child, const char *path, const int *theirs, size_t count,
                         Error *error) {
    if (!child->process) {
        error_from_errno(error, STATUS_UNFINISHED, path, "start");
    }
    for (size_t i = 0; i < count; i++) {
        close(theirs[i]);
    }
    const int ours[] = {child->input, child->output, child->errors};
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        fcntl(ours[i], F_SETFL, O_NONBLOCK);
    }
    if (!child->process) {
        child_stop(child);
    }
    return child->process != 0;
}

bool child_start(Child *child, const char *command, Error *error) {
    const char *limit = file_limit_for_children();
    char *script = *limit ? format_string("ulimit -S -n %s; %s", limit, command)
                          : format_string("%s", command);
    int pipes[3][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(pipes); i++) {
        good = system_pipe(pipes[i]);
    }
    *child =
        (Child){.input = pipes[0][1], .output = pipes[1][0], .errors = pipes[2][0], .lifeline = -1};
    const int theirs[] = {pipes[0][0], pipes[1][1], pipes[2][1]};
    if (good) {
        start_in_group(child, "/bin/sh", (char *const[]){"sh", "-c", script, NULL}, theirs, 3);
    }
    good = finish_start(child, "/bin/sh", theirs, COUNT_OF(theirs), error);
    free(script);
    return good;
}

bool child_start_self(Child *child, const char *argument, const int extra[2], Error *error) {
    char self[PATH_MAX] = "pathrace";
    char *const arguments[] = {"pathrace", (char *)argument, file_limit_for_children(), NULL};
    int output[2] = {-1, -1};
    const bool piped = system_own_path(self) && system_pipe(output);
    *child = (Child){.input = -1, .output = output[0], .errors = -1, .lifeline = -1};
    // The extras are copied past all the numbers that the child's streams will take.
    const int theirs[] = {open("/dev/null", O_RDONLY | O_CLOEXEC), output[1],
                          fcntl(extra[0], F_DUPFD_CLOEXEC, MOST_STREAMS),
                          fcntl(extra[1], F_DUPFD_CLOEXEC, MOST_STREAMS)};
    if (piped && theirs[0] >= 0 && theirs[2] >= 0 && theirs[3] >= 0) {
        const int streams[MOST_STREAMS] = {theirs[0], theirs[1], theirs[1], theirs[2], theirs[3]};
        start_in_group(child, self, arguments, streams, MOST_STREAMS);
    }
    return finish_start(child, self, theirs, COUNT_OF(theirs), error);
}

bool child_has_ended(const Child *child) {
    siginfo_t information = {0};
    return waitid(P_PID, (id_t)child->process, &information, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           information.si_pid != 0;
}

int child_stop(Child *child) {
    if (child->group) {
        kill(-child->group, SIGKILL);
        interrupt_replace_group(child->group, 0);
        wait_for(child->group);
    }
    int status = 0;
    if (child->process) {
        // It may have left the group to lead one of its own.
        kill(-child->process, SIGKILL);
        kill(child->process, SIGKILL);
        status = wait_for(child->process);
    }
    close(child->input);
    close(child->output);
    close(child->errors);
    close(child->lifeline);
    *child = (Child){0};
    return status;
}

int run_program(char *const arguments[], const char *folder, const char *log) {
    // The workers have ended by now, so the raised limit can go.
    if (*given_files_text) {
        setrlimit(RLIMIT_NOFILE, &given_files);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                     0666);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t process = 0;
    const int code = posix_spawnp(&process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code == 0 ? wait_for(process) : -1;
}
