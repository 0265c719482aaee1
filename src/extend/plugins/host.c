// The loop of a plug-in's host, and of each of its forks.
#include "extend/plugins/host_loader.h"

#include "app/child.h"
#include "app/memory.h"
#include "app/text.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EVENTS_PER_MESSAGE = 4096, WARM_UP_EXPANSIONS = 2000 };

typedef struct {
    int socket;
    bool is_fork;
    Activity *slots;
    Hosted hosted;
    Workspace workspace;
    Solver solver;
    Searcher searcher;
    Text incoming;
    Text outgoing;
    Text events;
} Host;

// Only the host itself runs the plug-in's destructors.
static _Noreturn void leave(const Host *host) {
    fflush(NULL);
    if (host->is_fork) {
        _exit(0);
    }
    exit(0);
}

static void receive_bytes(const Host *host, void *data, size_t bytes, int *descriptor) {
    for (size_t done = 0; done < bytes;) {
        _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
        struct msghdr header = {.msg_iov = &(struct iovec){(char *)data + done, bytes - done},
                                .msg_iovlen = 1,
                                .msg_control = control,
                                .msg_controllen = sizeof control};
        const ssize_t count = recvmsg(host->socket, &header, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            leave(host);
        }
        if (count > 0 && descriptor && CMSG_FIRSTHDR(&header)) {
            memcpy(descriptor, CMSG_DATA(CMSG_FIRSTHDR(&header)), sizeof *descriptor);
        }
        done += (size_t)GREATEST(count, 0);
    }
}

static void reply(Host *host, MessageKind kind, int64_t number, const Piece *pieces, size_t count) {
    Message message = {MESSAGE_MARK, kind, number, 0};
    Text *outgoing = &host->outgoing;
    outgoing->length = 0;
    text_add(outgoing, (const char *)&message, sizeof message);
    for (size_t i = 0; i < count; i++) {
        text_add(outgoing, pieces[i].bytes > 0 ? pieces[i].data : "", pieces[i].bytes);
    }
    message.bytes = outgoing->length - sizeof message;
    memcpy(outgoing->data, &message, sizeof message);
    for (size_t sent = 0; sent < outgoing->length;) {
        const ssize_t written = write(host->socket, outgoing->data + sent, outgoing->length - sent);
        if (written < 0 && errno != EINTR) {
            leave(host);
        }
        sent += (size_t)GREATEST(written, 0);
    }
}

static void conclude(Host *host, bool good, const Error *error, Piece result) {
    reply(host, good ? MESSAGE_DONE : MESSAGE_REFUSED, 0,
          good ? &result : &(Piece){error->message, strlen(error->message)}, 1);
}

static void load(Host *host, int64_t index) {
    Error error;
    const bool good = hosted_load(&host->hosted, text_string(&host->incoming), index, &error);
    const pr_plugin *heuristics = &host->hosted.heuristics;
    const size_t count = good ? heuristics->heuristic_count + host->hosted.solvers.solver_count : 0;
    LoadedCode *list = allocate(count, sizeof *list);
    for (size_t i = 0; i < count; i++) {
        const pr_plugin_solver *solver =
            i < heuristics->heuristic_count
                ? NULL
                : &host->hosted.solvers.solvers[i - heuristics->heuristic_count];
        snprintf(list[i].name, sizeof list[i].name, "%s",
                 solver ? solver->name : heuristics->heuristics[i].name);
        list[i].is_solver = solver != NULL;
        list[i].prepares = (solver ? solver->prepare : heuristics->heuristics[i].prepare) != NULL;
        list[i].releases = (solver ? solver->release : heuristics->heuristics[i].release) != NULL;
        list[i].takes_changes = !solver || solver->change;
    }
    conclude(host, good, &error, (Piece){list, count * sizeof *list});
    free(list);
}

static void take_board(Host *host, int64_t number) {
    BoardMessage message;
    receive_bytes(host, &message, sizeof message, NULL);
    const Shape *shape = &message.shape;
    const size_t cells = !shape_is_open(shape) ? (size_t)shape_area(shape) : 0;
    uint8_t *walls = cells > 0 ? allocate(cells, 1) : NULL;
    double *costs = shape_has_costs(shape) ? allocate(cells, sizeof *costs) : NULL;
    receive_bytes(host, walls, cells, NULL);
    receive_bytes(host, costs, costs ? cells * sizeof *costs : 0, NULL);
    Board *board =
        require_memory(board_create_with_costs(shape->width, shape->height, walls, costs));
    if (message.may_change && !board_change(board, (Changes){0})) {
        out_of_memory();
    }
    Rule rule;
    Error error;
    const bool good =
        rule_parse(message.rule, &rule, &error) &&
        hosted_add_board(&host->hosted, number, require_memory(graph_create(board, &rule)), &error);
    board_release(board);
    conclude(host, good, &error,
             (Piece){good ? &host->hosted.boards->prepared : NULL, sizeof(Prepared)});
}

static void fork_searcher(Host *host, int socket, int64_t slot) {
    fflush(NULL);
    const pid_t process = socket < 0 ? -1 : fork();
    if (process == 0) {
        close(host->socket);
        host->socket = socket;
        host->is_fork = true;
        host->hosted.activity = &host->slots[slot];
        fcntl(socket, F_SETFD, FD_CLOEXEC);
        return;
    }
    close(socket);
    reply(host, MESSAGE_DONE, process, NULL, 0);
}

static void reap(Host *host, pid_t process) {
    int status = 0;
    kill(process, SIGKILL);
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    reply(host, MESSAGE_DONE, status, NULL, 0);
}

static void send_events(Host *host) {
    reply(host, MESSAGE_EVENTS, 0, &(Piece){host->events.data, host->events.length}, 1);
    host->events.length = 0;
}

static void gather_event(void *context, const SearchEvent *event) {
    Host *host = context;
    text_add(&host->events, (const char *)event, sizeof *event);
    if (host->events.length == EVENTS_PER_MESSAGE * sizeof *event) {
        send_events(host);
    }
}

// A new process must fault in its code and memory, which would else be the first case's time.
static void warm_up(Host *host, Graph *graph, const SearchMessage *asked) {
    Solver solver = host->solver;
    solver.heuristic = &heuristic_euclidean;
    solver.ordering.force_heap = true;
    Searcher searcher;
    searcher_init(&searcher, &host->workspace, &solver,
                  (Limits){.expansions = WARM_UP_EXPANSIONS, .memory = asked->limits.memory});
    searcher_solve(&searcher, graph, asked->start, asked->goal);
    searcher_free(&searcher);
}

static void send_answer(Host *host, const Answer *answer) {
    const Piece pieces[] = {
        {answer, sizeof *answer},
        answer->path.exact ? (Piece){answer->path.exact, answer->path.length * sizeof(RealPoint)}
                           : (Piece){answer->path.points, answer->path.length * sizeof(Point)},
        {answer->message, answer->message ? strlen(answer->message) : 0}};
    reply(host, MESSAGE_DONE, 0, pieces, COUNT_OF(pieces));
}

static void search(Host *host, Graph *graph, const SearchMessage *asked) {
    Searcher *searcher = &host->searcher;
    if (!searcher->solver) {
        host->solver = solver_plain(built_in_algorithms[asked->algorithm]);
        host->solver.heuristic = &host->hosted.heuristic;
        host->solver.ordering = asked->ordering;
        searcher_init(searcher, &host->workspace, &host->solver, asked->limits);
        searcher->search.estimator.origin = asked->origin;
    }
    if (host->workspace.graph != graph) {
        warm_up(host, graph, asked);
    }
    const Observer observer = {gather_event, host};
    if (asked->watched) {
        searcher_watch(searcher, &observer);
    }
    const Answer *answer = (asked->follows ? searcher_solve_next : searcher_solve)(
        searcher, graph, asked->start, asked->goal);
    if (asked->watched) {
        searcher_watch(searcher, NULL);
        send_events(host);
    }
    send_answer(host, answer);
}

static void estimate(Host *host, const Graph *graph, const SearchMessage *asked) {
    const Point *cells = (const Point *)(host->incoming.data + sizeof *asked);
    const size_t count = (host->incoming.length - sizeof *asked) / sizeof *cells;
    Error fault = {0};
    Estimator estimator = {.fault = &fault, .origin = asked->origin};
    Cost *estimates = allocate(count, sizeof *estimates);
    estimator_bind(&estimator, &host->hosted.heuristic, graph, NULL);
    estimator_aim(&estimator, NULL, asked->goal);
    for (size_t i = 0; i < count && fault.status == STATUS_OK; i++) {
        estimates[i] = estimate_cost(&estimator, cells[i]);
    }
    conclude(host, fault.status == STATUS_OK, &fault,
             (Piece){estimates, count * sizeof *estimates});
    free(estimates);
}

static void answer_request(Host *host, Message message) {
    Graph *graph = require_memory(hosted_choose_board(&host->hosted, message.number));
    const SearchMessage *asked = (const SearchMessage *)host->incoming.data;
    // Move to the worker's core, then let go: the plug-in's own threads may use every core.
    system_pin_thread(asked->core);
    system_unpin_thread();
    if (host->hosted.solver) {
        const Answer answer = hosted_solve(&host->hosted, asked->start, asked->goal);
        send_answer(host, &answer);
    } else if (message.kind == MESSAGE_SOLVE) {
        search(host, graph, asked);
    } else {
        estimate(host, graph, asked);
    }
}

static void serve(Host *host, Message message, int descriptor) {
    if (message.kind == MESSAGE_BOARD) {
        take_board(host, message.number);
        return;
    }
    host->incoming.length = 0;
    receive_bytes(host, text_room(&host->incoming, message.bytes), message.bytes, NULL);
    host->incoming.length = message.bytes;
    if (message.kind == MESSAGE_LOAD) {
        load(host, message.number);
    } else if (message.kind == MESSAGE_CHANGE) {
        Prepared spent;
        Error error;
        require_memory(hosted_choose_board(&host->hosted, message.number));
        conclude(host,
                 hosted_change(
                     &host->hosted,
                     (Changes){(const Change *)host->incoming.data, message.bytes / sizeof(Change)},
                     &spent, &error),
                 &error, (Piece){&spent, sizeof spent});
    } else if (message.kind == MESSAGE_DROP) {
        hosted_drop_board(&host->hosted, message.number);
        reply(host, MESSAGE_DONE, 0, NULL, 0);
    } else if (message.kind == MESSAGE_FORK) {
        fork_searcher(host, descriptor, message.number);
    } else if (message.kind == MESSAGE_REAP) {
        reap(host, (pid_t)message.number);
    } else {
        answer_request(host, message);
    }
}

void host_main(const char *file_limit) {
    static Host host = {.socket = HOST_SOCKET};
    child_settle_in(file_limit);
    setvbuf(stdout, NULL, _IOLBF, 0);
    host.slots = mmap(NULL, ACTIVITY_SLOTS * sizeof(Activity), PROT_READ | PROT_WRITE, MAP_SHARED,
                      HOST_ACTIVITY, 0);
    if (host.slots == MAP_FAILED) {
        _exit(STATUS_UNFINISHED);
    }
    close(HOST_ACTIVITY);
    fcntl(HOST_SOCKET, F_SETFD, FD_CLOEXEC);
    host.hosted.activity = &host.slots[0];
    for (;;) {
        Message message;
        int descriptor = -1;
        receive_bytes(&host, &message, sizeof message, &descriptor);
        serve(&host, message, descriptor);
    }
}
