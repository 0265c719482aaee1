#include "support/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

// Groups past this many are left to their lifelines.
static _Atomic pid_t live_groups[1024];

static void replace_group(pid_t old, pid_t new) {
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        pid_t expected = old;
        if (atomic_compare_exchange_strong(&live_groups[i], &expected, new)) {
            return;
        }
    }
}

static void exit_on_signal(int number) {
    for (size_t i = 0; i < COUNT_OF(live_groups); i++) {
        const pid_t group = live_groups[i];
        if (group != 0) {
            kill(-group, SIGKILL);
        }
    }
    _exit(128 + number);
}

void handle_signals(void) {
    signal(SIGINT, exit_on_signal);
    signal(SIGTERM, exit_on_signal);
    if (signal(SIGHUP, exit_on_signal) == SIG_IGN) {
        signal(SIGHUP, SIG_IGN); // under nohup
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

static int wait_for(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

// A `group` of 0 starts a new one. Returns 0, with errno set, on failure.
static pid_t spawn_shell(const char *command, const int streams[3], pid_t group) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t every_signal;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    sigfillset(&every_signal);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &every_signal);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    pid_t process = 0;
    const int code = posix_spawn(&process, "/bin/sh", &actions, &attributes,
                                 (char *const[]){"sh", "-c", (char *)command, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    errno = code;
    return code == 0 ? process : 0;
}

bool child_start(Child *child, const char *command, Error *error) {
    int pipes[4][2] = {{-1, -1}, {-1, -1}, {-1, -1}, {-1, -1}};
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(pipes); i++) {
        good = pipe2(pipes[i], O_CLOEXEC) == 0;
    }
    *child = (Child){.input = pipes[0][1],
                     .output = pipes[1][0],
                     .errors = pipes[2][0],
                     .lifeline = pipes[3][1]};
    const int watched[] = {pipes[3][0], pipes[3][0], pipes[3][0]};
    const int theirs[] = {pipes[0][0], pipes[1][1], pipes[2][1], pipes[3][0]};
    child->group = good ? spawn_shell("trap '' INT TERM HUP; read -r _; kill -9 0", watched, 0) : 0;
    if (child->group) {
        replace_group(0, child->group);
        child->process = spawn_shell(command, theirs, child->group);
    }
    if (!child->process) {
        error_from_errno(error, STATUS_UNFINISHED, "/bin/sh", "start");
    }
    for (size_t i = 0; i < COUNT_OF(theirs); i++) {
        close(theirs[i]);
        fcntl(pipes[i][i == 0 || i == 3], F_SETFL, O_NONBLOCK);
    }
    if (!child->process) {
        child_stop(child);
    }
    return child->process != 0;
}

bool child_has_ended(const Child *child) {
    siginfo_t information = {0};
    return waitid(P_PID, (id_t)child->process, &information, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           information.si_pid != 0;
}

int child_stop(Child *child) {
    if (child->group) {
        kill(-child->group, SIGKILL);
        replace_group(child->group, 0);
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
