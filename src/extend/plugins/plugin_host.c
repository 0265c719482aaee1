#include "extend/plugins/plugin_host.h"

#include "app/console.h"
#include "app/deadline.h"
#include "app/files.h"
#include "base/system.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

static const double EXIT_SECONDS = 0.2;

// The machine is at fault, so no verdict on the plug-in would be fair.
static void require_of_machine(bool good) {
    if (!good) {
        Error error;
        error_from_errno(&error, STATUS_UNFINISHED, "a plug-in's process", "start");
        say("%s; try fewer --jobs", error.message);
        _exit(STATUS_UNFINISHED);
    }
}

static void describe(CallResult result, int status, HostFailure *trouble) {
    static const char *const names[] = {[SIGSEGV] = "SIGSEGV",
                                        [SIGBUS] = "SIGBUS",
                                        [SIGFPE] = "SIGFPE",
                                        [SIGILL] = "SIGILL",
                                        [SIGTRAP] = "SIGTRAP"};
    const size_t signal = WIFSIGNALED(status) ? (size_t)WTERMSIG(status) : 0;
    trouble->hung = result == CALL_HUNG;
    if (trouble->hung || signal == SIGABRT || signal == SIGKILL) {
        snprintf(trouble->what, sizeof trouble->what, "%s",
                 trouble->hung       ? "did not return in time (--timeout)"
                 : signal == SIGABRT ? "aborted"
                                     : "was killed, or used a descriptor that is not its own,");
    } else if (signal > 0) {
        snprintf(trouble->what, sizeof trouble->what, "crashed (%s)",
                 signal < COUNT_OF(names) && names[signal] ? names[signal]
                                                           : strsignal((int)signal));
    } else {
        snprintf(trouble->what, sizeof trouble->what, "called exit(%d)", WEXITSTATUS(status));
    }
}

void blame_prepare(CallResult result, HostLink *link, HostFailure *trouble) {
    const HostFailure cause = *trouble;
    trouble->hung = result == CALL_HUNG;
    snprintf(trouble->what, sizeof trouble->what,
             result == CALL_REFUSED ? "%.400s" : "%.400s in its prepare()",
             result == CALL_REFUSED ? text_string(&link->incoming) : cause.what);
}

Prepared prepared_of(const HostLink *link) {
    int64_t figures[2];
    if (link->incoming.length != sizeof(Prepared)) {
        return (Prepared){0};
    }
    memcpy(figures, link->incoming.data + offsetof(Prepared, time_ns), sizeof figures);
    return (Prepared){link->incoming.data[offsetof(Prepared, done)] != 0, GREATEST(figures[0], 0),
                      GREATEST(figures[1], 0)};
}

Call host_call(const PluginHost *host, MessageKind kind, int64_t number, const Graph *graph) {
    // Our own work between two calls of the plug-in is building tables, or growing them.
    const double own_seconds = !graph         ? 5
                               : graph->dense ? 5 + 1e-7 * (double)graph->cell_count
                                              : 30;
    return (Call){.kind = kind,
                  .number = number,
                  .seconds = host->options->timeout_seconds,
                  .own_seconds = own_seconds};
}

Call host_board_call(const PluginHost *host, int64_t number, const Graph *graph,
                     BoardMessage *message) {
    const Board *board = graph->board;
    const bool is_open = shape_is_open(&board->shape);
    const size_t cells = !is_open ? (size_t)shape_area(&board->shape) : 0;
    memcpy(message->rule, graph->rule.name.text, sizeof message->rule);
    message->shape = board->shape;
    message->may_change = board->history != NULL;
    Call call = host_call(host, MESSAGE_BOARD, number, graph);
    call.seconds = host->is_solver ? host->options->prepare_seconds : call.seconds;
    call.pieces[0] = (Piece){message, sizeof *message};
    call.pieces[1] = (Piece){is_open ? NULL : board->walls, cells};
    call.pieces[2] = (Piece){board->costs, board->costs ? cells * sizeof(double) : 0};
    return call;
}

// From here down to host_start, the lock is held.

static int kill_host(PluginHost *host) {
    link_close(&host->link);
    host->generation++;
    return child_stop(&host->child);
}

static CallResult call_host(PluginHost *host, const Call *call, HostFailure *trouble) {
    const CallResult result = link_call(&host->link, call);
    if (result == CALL_BROKEN || result == CALL_HUNG) {
        describe(result, kill_host(host), trouble);
    }
    return result;
}

static void share_activity(PluginHost *host) {
    const size_t bytes = ACTIVITY_SLOTS * sizeof(Activity);
    host->activity_file = file_scratch(&(Error){0});
    require_of_machine(host->activity_file &&
                       ftruncate(fileno(host->activity_file), (off_t)bytes) == 0);
    host->activity =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(host->activity_file), 0);
    require_of_machine(host->activity != MAP_FAILED);
}

// Returns the other end of the socket.
static int open_link(PluginHost *host, HostLink *link, int64_t slot) {
    int sockets[2];
    require_of_machine(system_socket_pair(sockets) && fcntl(sockets[0], F_SETFL, O_NONBLOCK) == 0);
    host->activity[slot].calls = 0;
    *link = (HostLink){.socket = sockets[0], .activity = &host->activity[slot]};
    return sockets[1];
}

static CallResult start(PluginHost *host, HostFailure *trouble) {
    if (!host->activity) {
        share_activity(host);
    }
    const int theirs[] = {open_link(host, &host->link, 0), fileno(host->activity_file)};
    require_of_machine(child_start_self(&host->child, HOST_ARGUMENT, theirs, &(Error){0}));
    close(theirs[0]);
    host->link.output = fcntl(host->child.output, F_DUPFD_CLOEXEC, 0);
    host->generation++;
    Call call = host_call(host, MESSAGE_LOAD, host->index, NULL);
    call.pieces[0] = (Piece){host->path, strlen(host->path)};
    call.seconds += host->options->start_up_seconds;
    return call_host(host, &call, trouble);
}

// A plug-in that has failed to load once is not tried again.
static bool keep_running(PluginHost *host, HostFailure *trouble) {
    if (!host->child.process && !host->failed_to_load) {
        const CallResult result = start(host, trouble);
        host->failed_to_load = result != CALL_DONE;
        error_set(&host->load_failure, STATUS_CHECK_FAILED, "%s",
                  result == CALL_REFUSED ? text_string(&host->link.incoming)
                  : result == CALL_DONE  ? ""
                                         : trouble->what);
    }
    if (host->failed_to_load) {
        *trouble = (HostFailure){0};
        snprintf(trouble->what, sizeof trouble->what, "%.400s as its plug-in was loaded",
                 host->load_failure.message);
    }
    return !host->failed_to_load;
}

static bool prepare(PluginHost *host, const Graph *graph, HostBoard *board) {
    if (board->failed || !keep_running(host, &board->trouble)) {
        board->failed = true;
    } else if (board->generation != host->generation) {
        BoardMessage message = {0};
        *board = (HostBoard){.number = ++host->boards, .generation = host->generation};
        const Call call = host_board_call(host, board->number, graph, &message);
        const CallResult result = call_host(host, &call, &board->trouble);
        board->failed = result != CALL_DONE;
        if (board->failed) {
            blame_prepare(result, &host->link, &board->trouble);
        } else {
            board->prepared = prepared_of(&host->link);
        }
    }
    return !board->failed;
}

static bool end_fork(PluginHost *host, HostFork *fork, CallResult result, HostFailure *trouble) {
    const bool host_lives = fork->generation == host->generation;
    const Call call = host_call(host, MESSAGE_REAP, fork->process, NULL);
    if (host_lives && call_host(host, &call, trouble) == CALL_DONE) {
        describe(result, (int)host->link.reply.number, trouble);
    }
    link_close(&fork->link);
    host->slot_is_taken[fork->slot] = false;
    *fork = (HostFork){0};
    return host_lives;
}

static bool start_fork(PluginHost *host, HostFork *fork, HostFailure *trouble) {
    int64_t slot = 1;
    while (slot + 1 < ACTIVITY_SLOTS && host->slot_is_taken[slot]) {
        slot++;
    }
    HostLink link;
    Call call = host_call(host, MESSAGE_FORK, slot, NULL);
    call.descriptor = open_link(host, &link, slot);
    link.output = fcntl(host->child.output, F_DUPFD_CLOEXEC, 0);
    const bool good = call_host(host, &call, trouble) == CALL_DONE;
    close(call.descriptor);
    if (!good) {
        link_close(&link);
        return false;
    }
    require_of_machine(host->link.reply.number > 0);
    *fork =
        (HostFork){link, (pid_t)host->link.reply.number, slot, host->generation, host->boards, 0};
    host->slot_is_taken[slot] = true;
    return true;
}

CallResult host_start(PluginHost *host, HostFailure *trouble) {
    pthread_mutex_lock(&host->lock);
    const CallResult result = start(host, trouble);
    pthread_mutex_unlock(&host->lock);
    return result;
}

void host_stop(PluginHost *host) {
    pthread_mutex_lock(&host->lock);
    if (host->child.process) {
        // It runs the plug-in's destructors as it leaves, and those may print.
        shutdown(host->link.socket, SHUT_WR);
        for (Deadline deadline = deadline_after(EXIT_SECONDS);
             !child_has_ended(&host->child) && !deadline_has_passed(&deadline);) {
            poll(NULL, 0, 1);
        }
        link_drain(&host->link);
        kill_host(host);
    }
    pthread_mutex_unlock(&host->lock);
}

void host_prepare(PluginHost *host, const Graph *graph, HostBoard *board) {
    pthread_mutex_lock(&host->lock);
    prepare(host, graph, board);
    pthread_mutex_unlock(&host->lock);
}

void host_drop(PluginHost *host, const HostBoard *board) {
    pthread_mutex_lock(&host->lock);
    if (!board->failed && board->generation == host->generation) {
        const Call call = host_call(host, MESSAGE_DROP, board->number, NULL);
        call_host(host, &call, &(HostFailure){0});
    }
    pthread_mutex_unlock(&host->lock);
}

bool host_fork(PluginHost *host, HostFork *fork, const Graph *graph, HostBoard *board,
               HostFailure *trouble) {
    pthread_mutex_lock(&host->lock);
    const bool serves = fork->process && fork->generation == host->generation &&
                        (!board || (!board->failed && board->generation == host->generation &&
                                    board->number <= fork->known_boards));
    if (!serves && fork->process) {
        end_fork(host, fork, CALL_DONE, trouble);
    }
    const bool ready =
        serves || (board ? prepare(host, graph, board) : keep_running(host, trouble));
    if (!ready && board) {
        *trouble = board->trouble;
    }
    const bool good = serves || (ready && start_fork(host, fork, trouble));
    fork->board = board ? board->number : fork->board;
    pthread_mutex_unlock(&host->lock);
    return good;
}

bool host_end_fork(PluginHost *host, HostFork *fork, CallResult result, HostFailure *trouble) {
    pthread_mutex_lock(&host->lock);
    const bool own_fault = end_fork(host, fork, result, trouble);
    pthread_mutex_unlock(&host->lock);
    return own_fault;
}
