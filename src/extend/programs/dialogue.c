#include "extend/programs/dialogue.h"

#include "base/system.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, KEPT_ERROR_BYTES = 400, FIRST_PAUSE_NS = 20000 };

// False at the end of the stream.
static bool read_into(int descriptor, Text *text) {
    const ssize_t count = read(descriptor, text_room(text, CHUNK_BYTES), CHUNK_BYTES);
    text->length += (size_t)GREATEST(count, 0);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

static void read_errors(Dialogue *dialogue) {
    Text *errors = &dialogue->errors;
    dialogue->errors_closed = !read_into(dialogue->child.errors, errors);
    if (errors->length > KEPT_ERROR_BYTES) {
        memmove(errors->data, errors->data + errors->length - KEPT_ERROR_BYTES, KEPT_ERROR_BYTES);
        errors->length = KEPT_ERROR_BYTES;
    }
}

static bool send_some(Dialogue *dialogue) {
    Text *outgoing = &dialogue->outgoing;
    const ssize_t count = outgoing->length > 0
                              ? write(dialogue->child.input, outgoing->data + dialogue->sent,
                                      outgoing->length - dialogue->sent)
                              : 0;
    dialogue->sent += (size_t)GREATEST(count, 0);
    if (dialogue->sent == outgoing->length) {
        dialogue->sent = outgoing->length = 0;
    }
    return count >= 0 || errno == EAGAIN || errno == EINTR;
}

// Moves whatever can move within the pause. False once the child can no longer answer.
static bool exchange(Dialogue *dialogue, int64_t pause_ns) {
    const Child *child = &dialogue->child;
    const bool listening = send_some(dialogue);
    struct pollfd streams[] = {
        {child->output, POLLIN, 0},
        {dialogue->errors_closed ? -1 : child->errors, POLLIN, 0},
        {dialogue->outgoing.length > 0 && listening ? child->input : -1, POLLOUT, 0}};
    const int ready = system_poll(streams, COUNT_OF(streams), pause_ns);
    if (streams[1].revents) {
        read_errors(dialogue);
    }
    if (streams[0].revents) {
        return read_into(child->output, &dialogue->incoming);
    }
    // A process that it left behind may be holding the pipes open.
    return ready != 0 || pause_ns < LONGEST_PAUSE_NS ||
           (listening && (!child_has_ended(child) || poll(streams, 1, 0) > 0));
}

// Drops the line that was last returned and any blank ones after it.
static void drop_consumed(Dialogue *dialogue) {
    Text *incoming = &dialogue->incoming;
    const size_t dropped =
        dialogue->line_end + strspn(text_string(incoming) + dialogue->line_end, " \t\r\n");
    if (dropped > 0) {
        incoming->length -= dropped;
        memmove(incoming->data, incoming->data + dropped, incoming->length);
    }
    dialogue->line_end = 0;
}

void dialogue_listen(Dialogue *dialogue, int64_t pause_ns) {
    exchange(dialogue, pause_ns);
    drop_consumed(dialogue);
}

TalkResult dialogue_tell(Dialogue *dialogue, Deadline *deadline) {
    for (int64_t pause = 0;; pause = LEAST(pause + pause / 2 + FIRST_PAUSE_NS, LONGEST_PAUSE_NS)) {
        const bool open = exchange(dialogue, pause);
        drop_consumed(dialogue);
        if (!open || dialogue->incoming.length > 0) {
            return open ? TALK_UNASKED : TALK_CLOSED;
        }
        if (dialogue->outgoing.length == 0 && system_pipe_is_empty(dialogue->child.input)) {
            return TALK_DONE;
        }
        if (deadline_has_passed(deadline)) {
            return TALK_TIMED_OUT;
        }
    }
}

TalkResult dialogue_ask(Dialogue *dialogue, Deadline *deadline, size_t most_bytes) {
    Text *incoming = &dialogue->incoming;
    for (size_t searched = 0;; searched = incoming->length) {
        const bool has_line = searched == 0 && strchr(dialogue_surplus(dialogue), '\n');
        const bool open = has_line || exchange(dialogue, LONGEST_PAUSE_NS);
        if (searched == 0) {
            drop_consumed(dialogue);
        }
        char *end = memchr(text_string(incoming) + searched, '\n', incoming->length - searched);
        if (end) {
            const size_t line_end = (size_t)(end - incoming->data) + 1;
            if (strlen(incoming->data) < line_end) {
                return TALK_UNASKED;
            }
            *end = '\0';
            dialogue->line_end = line_end;
            return TALK_DONE;
        }
        if (!open || incoming->length > most_bytes) {
            return open ? TALK_FLOODED : TALK_CLOSED;
        }
        if (deadline_has_passed(deadline)) {
            return TALK_TIMED_OUT;
        }
    }
}

TalkResult dialogue_finish(Dialogue *dialogue, Deadline *deadline, size_t most_bytes) {
    Child *child = &dialogue->child;
    for (bool open = true; open || !child_has_ended(child);) {
        if (!send_some(dialogue) || dialogue->outgoing.length == 0) {
            dialogue->outgoing.length = 0;
            close(child->input);
            child->input = -1;
        }
        if (open) {
            const size_t before = dialogue->incoming.length;
            // A process that it left behind may be holding the pipes open.
            const bool had_ended = child_has_ended(child);
            open = exchange(dialogue, had_ended ? 0 : LONGEST_PAUSE_NS) &&
                   !(had_ended && dialogue->incoming.length == before);
        } else {
            system_poll(NULL, 0, FIRST_PAUSE_NS);
        }
        if (dialogue->incoming.length > most_bytes) {
            return TALK_FLOODED;
        }
        if (deadline_has_passed(deadline)) {
            return TALK_TIMED_OUT;
        }
    }
    return TALK_DONE;
}

const char *dialogue_surplus(Dialogue *dialogue) {
    const char *rest = text_string(&dialogue->incoming) + dialogue->line_end;
    return rest + strspn(rest, " \t\r\n");
}

int dialogue_end(Dialogue *dialogue, double seconds) {
    Child *child = &dialogue->child;
    Deadline deadline = deadline_after(seconds);
    close(child->input);
    child->input = -1;
    bool listening = seconds > 0;
    for (bool ended = false; !ended;) {
        ended = child_has_ended(child) || deadline_has_passed(&deadline);
        struct pollfd streams[] = {{dialogue->errors_closed ? -1 : child->errors, POLLIN, 0},
                                   {listening ? child->output : -1, POLLIN, 0}};
        poll(streams, COUNT_OF(streams), ended ? 0 : 1);
        if (streams[0].revents) {
            read_errors(dialogue);
        }
        if (streams[1].revents) {
            listening = read_into(child->output, &dialogue->incoming) &&
                        dialogue->incoming.length < dialogue->line_end + CHUNK_BYTES;
        }
    }
    return child_stop(child);
}

bool dialogue_begin(Dialogue *dialogue, const char *command, Error *error) {
    dialogue_free(dialogue);
    return child_start(&dialogue->child, command, error);
}

void dialogue_free(Dialogue *dialogue) {
    text_free(&dialogue->outgoing);
    text_free(&dialogue->incoming);
    text_free(&dialogue->errors);
    *dialogue = (Dialogue){0};
}
