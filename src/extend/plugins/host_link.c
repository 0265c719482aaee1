#include "extend/plugins/host_link.h"

#include "app/console.h"
#include "app/deadline.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, MOST_PASSED_ON_BYTES = 1 << 20 };

typedef struct {
    HostLink *link;
    const Call *call;
    uint64_t calls; // as last seen
    Deadline deadline;
    CallResult failure;
} Waiter;

// False once nobody is left to print.
static bool pass_on_output(const HostLink *link) {
    static atomic_size_t passed_on;
    char chunk[CHUNK_BYTES];
    const ssize_t count = read(link->output, chunk, sizeof chunk);
    const size_t before = count > 0 ? atomic_fetch_add(&passed_on, (size_t)count) : SIZE_MAX;
    if (before < MOST_PASSED_ON_BYTES) {
        fwrite(chunk, 1, (size_t)count, stderr);
        if (before + (size_t)count >= MOST_PASSED_ON_BYTES) {
            say("\npathrace: the rest of what plug-ins print is left out.");
        }
    }
    return count != 0;
}

void link_drain(const HostLink *link) {
    pass_on_output(link);
}

static void restart_deadline(Waiter *waiter) {
    waiter->calls = waiter->link->activity->calls;
    const bool in_plugin = waiter->calls % 2 == 1;
    waiter->deadline =
        deadline_after(waiter->call->seconds + (in_plugin ? 0 : waiter->call->own_seconds));
}

// Until the socket is ready. The activity is looked at only now and then, since each look takes
// its cache line from the search that is being timed.
static bool wait_for(Waiter *waiter, short events) {
    const HostLink *link = waiter->link;
    for (bool printing = true;;) {
        struct pollfd streams[] = {{link->socket, events, 0},
                                   {printing ? link->output : -1, POLLIN, 0}};
        poll(streams, COUNT_OF(streams), LONGEST_PAUSE_NS / 1000000);
        if (streams[1].revents) {
            printing = pass_on_output(link);
        }
        if (streams[0].revents) {
            return true;
        }
        if (link->activity->calls != waiter->calls && !interrupted()) {
            restart_deadline(waiter);
        } else if (deadline_has_passed(&waiter->deadline)) {
            waiter->failure = CALL_HUNG;
            return false;
        }
    }
}

static bool is_passing(ssize_t count) {
    return count < 0 && (errno == EAGAIN || errno == EINTR);
}

static bool send_call(Waiter *waiter) {
    const Call *call = waiter->call;
    Message message = {MESSAGE_MARK, call->kind, call->number, 0};
    struct iovec parts[1 + COUNT_OF(call->pieces)] = {{&message, sizeof message}};
    for (size_t i = 0; i < COUNT_OF(call->pieces); i++) {
        parts[i + 1] = (struct iovec){(void *)call->pieces[i].data, call->pieces[i].bytes};
        message.bytes += call->pieces[i].bytes;
    }
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {0};
    struct msghdr header = {.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
    if (call->descriptor) {
        const struct cmsghdr rights = {
            .cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        memcpy(control, &rights, sizeof rights);
        memcpy(control + CMSG_LEN(0), &call->descriptor, sizeof(int));
        header.msg_control = control;
        header.msg_controllen = sizeof control;
    }
    for (size_t left = sizeof message + message.bytes; left > 0;) {
        const ssize_t count = sendmsg(waiter->link->socket, &header, 0);
        if (count <= 0 && !(is_passing(count) && wait_for(waiter, POLLOUT))) {
            return false;
        }
        size_t sent = (size_t)GREATEST(count, 0);
        left -= sent;
        if (sent > 0) {
            header = (struct msghdr){.msg_iov = parts, .msg_iovlen = COUNT_OF(parts)};
        }
        for (size_t i = 0; sent > 0 && i < COUNT_OF(parts); i++) {
            const size_t done = LEAST(sent, parts[i].iov_len);
            if (done > 0) {
                parts[i] =
                    (struct iovec){(char *)parts[i].iov_base + done, parts[i].iov_len - done};
            }
            sent -= done;
        }
    }
    return true;
}

// Memory grows only as bytes arrive, so a length that the plug-in has damaged does no harm.
static bool receive(Waiter *waiter, uint64_t bytes) {
    Text *incoming = &waiter->link->incoming;
    for (incoming->length = 0; incoming->length < bytes;) {
        const size_t wanted = LEAST(bytes - incoming->length, CHUNK_BYTES);
        const ssize_t count = recv(waiter->link->socket, text_room(incoming, wanted), wanted, 0);
        if (count <= 0 && !(is_passing(count) && wait_for(waiter, POLLIN))) {
            return false;
        }
        incoming->length += (size_t)GREATEST(count, 0);
    }
    return true;
}

static bool receive_reply(Waiter *waiter) {
    HostLink *link = waiter->link;
    if (!wait_for(waiter, POLLIN) || !receive(waiter, sizeof link->reply)) {
        return false;
    }
    memcpy(&link->reply, link->incoming.data, sizeof link->reply);
    return link->reply.mark == MESSAGE_MARK && receive(waiter, link->reply.bytes);
}

CallResult link_call(HostLink *link, const Call *call) {
    Waiter waiter = {.link = link, .call = call, .failure = CALL_BROKEN};
    restart_deadline(&waiter);
    bool good = send_call(&waiter) && receive_reply(&waiter);
    while (good && link->reply.kind == MESSAGE_EVENTS && call->observer) {
        const SearchEvent *events = (const SearchEvent *)link->incoming.data;
        for (size_t i = 0; i < link->incoming.length / sizeof *events; i++) {
            call->observer->notice(call->observer->context, &events[i]);
        }
        good = receive_reply(&waiter);
    }
    if (good && (link->reply.kind == MESSAGE_DONE || link->reply.kind == MESSAGE_REFUSED)) {
        return link->reply.kind == MESSAGE_DONE ? CALL_DONE : CALL_REFUSED;
    }
    link_drain(link);
    return waiter.failure;
}

void link_close(HostLink *link) {
    if (link->socket) {
        close(link->socket);
        close(link->output);
    }
    text_free(&link->incoming);
    *link = (HostLink){0};
}
