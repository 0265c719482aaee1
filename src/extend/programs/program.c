// Solvers in any language: one process per worker, started again after each failure.
#include "extend/extensions.h"

#include "app/console.h"
#include "app/memory.h"
#include "base/hash.h"
#include "base/lines.h"
#include "extend/programs/dialogue.h"
#include "extend/programs/protocol.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LISTENING_NS = 1000000 };

static const double EXIT_SECONDS = 0.2;

static const char ADVICE_ON_FLUSHING[] =
    "; an unflushed reply is the usual cause, so end each with a newline and flush it";

void drop_advice_on_flushing(char *reason) {
    char *advice = strstr(reason, ADVICE_ON_FLUSHING);
    if (advice) {
        const char *rest = advice + strlen(ADVICE_ON_FLUSHING);
        memmove(advice, rest, strlen(rest) + 1);
    }
}

// What the running process has been told and has said.
typedef struct {
    Shape shape;
    char rule[RULE_NAME_SIZE];
    Prepared prepared;
    bool is_preparing;
    bool knows_board; // it has answered a case there
    bool has_answered;
    bool repeats_ids;
    Point last_start; // of the case that it answered last
    Point last_goal;
    uint64_t last_line; // the hash of that answer, with its case_id
} Exchange;

typedef struct {
    const Extension *extension;
    Dialogue dialogue;
    Exchange so_far;
    Board *changing; // retained: the board that it was last told of, if that may change
    uint64_t revision;
    int64_t case_id;
    Reply reply;
    Error failure;
} Session;

static void *open_session(const Extension *extension) {
    Session *session = allocate(1, sizeof *session);
    session->extension = extension;
    return session;
}

static void close_session(void *context) {
    Session *session = context;
    if (session->dialogue.child.process) {
        dialogue_end(&session->dialogue, EXIT_SECONDS);
    }
    dialogue_free(&session->dialogue);
    path_store_free(&session->reply.points);
    board_release(session->changing);
    free(session);
}

static void describe_exit(int status, Error *failure) {
    if (WIFEXITED(status)) {
        error_set(failure, STATUS_CHECK_FAILED, "it exited with status %d before it answered; %s",
                  WEXITSTATUS(status),
                  WEXITSTATUS(status) == 0 ? "it must keep reading cases until its input ends"
                                           : "check the command, which runs in the current folder");
    } else if (WTERMSIG(status) == SIGKILL) {
        error_set(failure, STATUS_CHECK_FAILED,
                  "it closed its input or output, or was killed, before it answered");
    } else {
        error_set(failure, STATUS_CHECK_FAILED, "it died before it answered (%s)",
                  strsignal(WTERMSIG(status)));
    }
}

// With TALK_DONE, `failure` already says what is wrong with the line.
static void end_in_failure(Session *session, TalkResult result) {
    Dialogue *dialogue = &session->dialogue;
    Error *failure = &session->failure;
    const int status = dialogue_end(dialogue, result == TALK_CLOSED ? EXIT_SECONDS : 0);
    const char *output = text_string(&dialogue->incoming);
    if (result == TALK_CLOSED) {
        describe_exit(status, failure);
    } else if (result == TALK_TIMED_OUT && session->so_far.is_preparing) {
        error_set(failure, STATUS_CHECK_FAILED,
                  "it was not ready within %g s (--prepare-timeout); under ready=yes, answer each "
                  "board or change with {\"ready\":true} and flush it",
                  session->extension->options->prepare_seconds);
    } else if (result == TALK_TIMED_OUT) {
        error_set(failure, STATUS_CHECK_FAILED, "no answer within %g s (--timeout)%s",
                  session->extension->options->timeout_seconds,
                  *output                        ? "; its line is unfinished, or partly unflushed"
                  : session->so_far.has_answered ? ""
                                                 : ADVICE_ON_FLUSHING);
        if (!session->so_far.knows_board && !session->so_far.prepared.done) {
            error_append(failure,
                         ". If it was preparing the board, name it as %s:ready=yes, and see "
                         "--prepare-timeout",
                         session->extension->name);
        }
    } else if (result != TALK_DONE) {
        error_set(failure, STATUS_CHECK_FAILED,
                  "%s; print one line for each case, none for a board, and anything else on "
                  "standard error",
                  result == TALK_FLOODED ? "it flooded its output"
                                         : "it printed more than was asked");
    }
    if (*output) {
        error_append(failure, ". Its output: %.120s", output);
    }
    char *errors = text_string(&dialogue->errors);
    for (size_t length = strlen(errors); length > 0 && errors[length - 1] == '\n';) {
        errors[--length] = '\0';
    }
    if (*errors) {
        error_append(failure, ". Its standard error ends:\n%s", errors);
    }
}

// Always false.
static bool fail_as_answered_twice(const Exchange *so_far, Error *failure) {
    error_set(failure, STATUS_CHECK_FAILED,
              "it answered one case twice; print exactly one line for each case%s",
              so_far->repeats_ids ? ""
                                  : ". Unless each reply repeats its case_id, the second answer "
                                    "may have been taken for another case's");
    return false;
}

static bool starts_like_a_reply(const char *output) {
    const char *const keys[] = {"\"path\"", "\"cost\"", "\"skip\""};
    bool has_key = false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        has_key |= memmem(output, strcspn(output, "\n"), keys[i], strlen(keys[i])) != NULL;
    }
    return *output == '{' && has_key;
}

// By its case_id or, failing that, by a line that is the last one again and fits only that case.
static bool answers_earlier_case(const Session *session, const Request *request, uint64_t line) {
    const Exchange *so_far = &session->so_far;
    const Path path = session->reply.answer.path;
    if (so_far->repeats_ids) {
        return !isnan(session->reply.case_id) && line == so_far->last_line;
    }
    return so_far->has_answered && line == so_far->last_line && path.length > 1 &&
           point_equal(path.points[0], so_far->last_start) &&
           point_equal(path.points[path.length - 1], so_far->last_goal) &&
           !(point_equal(request->start, so_far->last_start) &&
             point_equal(request->goal, so_far->last_goal));
}

// False, with the failure and its cause set, if the line is not this case's one reply.
static bool accept_line(Session *session, const Request *request, ErrorCause *cause) {
    const char *line = session->dialogue.incoming.data;
    const Query query = {request->graph->board, &request->graph->rule.name, request->start,
                         request->goal};
    Error *failure = &session->failure;
    if (!read_reply(line, &query, &session->reply, failure)) {
        error_prefix(failure, "its line is no reply: ");
        error_append(failure, "; print anything else on standard error");
        return false;
    }
    const uint64_t hash = hash_text(0, line);
    const double case_id = session->reply.case_id;
    const bool has_our_id = case_id == (double)session->case_id;
    if (!has_our_id && answers_earlier_case(session, request, hash)) {
        *cause = CAUSE_EARLIER_CASE;
        return fail_as_answered_twice(&session->so_far, failure);
    }
    if (session->so_far.repeats_ids && !isnan(case_id) && !has_our_id) {
        return FAIL_INPUT(failure,
                          "its reply has case_id %.15g, but the question had %" PRId64
                          ", so it answers another case",
                          case_id, session->case_id);
    }
    Exchange *so_far = &session->so_far;
    so_far->repeats_ids |= has_our_id;
    const char *surplus = dialogue_surplus(&session->dialogue);
    if (*surplus) {
        return starts_like_a_reply(surplus)
                   ? fail_as_answered_twice(so_far, failure)
                   : FAIL_INPUT(failure,
                                "it printed more than was asked (%.60s); print anything "
                                "else on standard error",
                                surplus);
    }
    so_far->has_answered = so_far->knows_board = true;
    so_far->last_start = request->start;
    so_far->last_goal = request->goal;
    so_far->last_line = hash;
    return true;
}

// Queues what the process does not know of the board. False if that is nothing.
static bool queue_board(Session *session, const Request *request) {
    Exchange *so_far = &session->so_far;
    const Graph *graph = request->graph;
    Board *board = graph->board;
    const bool has_rule = strcmp(graph->rule.name.text, so_far->rule) == 0;
    const bool is_same = has_rule && shape_equal(&board->shape, &so_far->shape);
    // A program that takes change lines hears of every new chain, so that it can start afresh.
    const bool takes_lines =
        request->solver->takes_change_lines && (board->history || session->changing);
    ChangedCells changed = {0};
    const bool can_tell = takes_lines && has_rule && board == session->changing &&
                          board_changed_since(board, session->revision, &changed);
    const bool has_news = can_tell ? changed.count > 0 : takes_lines || !is_same;
    if (has_news && can_tell) {
        put_change_line(&session->dialogue.outgoing, board, changed);
    } else if (has_news) {
        put_board_line(&session->dialogue.outgoing, graph, request->solver->says_ready);
        so_far->knows_board = false;
        memcpy(so_far->rule, graph->rule.name.text, sizeof so_far->rule);
    }
    Board *earlier = session->changing;
    session->changing = board->history ? board_retain(board) : NULL;
    board_release(earlier);
    session->revision = board->revision;
    so_far->shape = board->shape;
    return has_news;
}

// The clock starts once the program has read the board, as it then has started up. False, with the
// failure set if the result is TALK_DONE, unless it becomes ready.
static bool wait_until_ready(Session *session, double start_up_seconds, TalkResult *result) {
    Dialogue *dialogue = &session->dialogue;
    Exchange *so_far = &session->so_far;
    Deadline deadline =
        deadline_after(session->extension->options->prepare_seconds + start_up_seconds);
    so_far->is_preparing = true;
    *result = dialogue_tell(dialogue, &deadline);
    const int64_t began = clock_ns();
    if (*result == TALK_DONE || *result == TALK_UNASKED) {
        *result = dialogue_ask(dialogue, &deadline, MAX_LINE_BYTES);
    }
    so_far->prepared = (Prepared){true, clock_ns() - began, ABSENT};
    so_far->is_preparing = *result != TALK_DONE;
    return *result == TALK_DONE &&
           (read_ready(dialogue->incoming.data, &so_far->prepared, &session->failure) ||
            FAIL_WITHIN(&session->failure,
                        "under ready=yes, its line after a board is no reply: "));
}

static TalkResult converse(Session *session, const Request *request, Deadline *deadline,
                           int64_t *round_trip_ns) {
    Dialogue *dialogue = &session->dialogue;
    const Shape *shape = &request->graph->board->shape;
    if (session->extension->options->strict_timeout) {
        *deadline = deadline_after(session->extension->options->timeout_seconds);
    }
    static _Atomic int64_t questions;
    session->case_id = ++questions;
    put_case_line(&dialogue->outgoing, request->start, request->goal, session->case_id);
    const int64_t began = clock_ns();
    const TalkResult asked = dialogue_ask(dialogue, deadline, most_reply_bytes(shape));
    *round_trip_ns = clock_ns() - began;
    return asked;
}

static void start_process(Session *session) {
    if (!dialogue_begin(&session->dialogue, session->extension->source, &session->failure)) {
        // The machine is at fault, so no verdict on the program would be fair.
        say("%s; try fewer --jobs", session->failure.message);
        _exit(STATUS_UNFINISHED);
    }
    session->so_far = (Exchange){0};
}

static void solve(void *context, const Request *request, Answer *answer) {
    Session *session = context;
    const ExtensionOptions *options = session->extension->options;
    const bool fresh = !session->dialogue.child.process;
    if (fresh) {
        start_process(session);
    }
    double start_up_seconds = fresh ? options->start_up_seconds : 0;
    TalkResult result = TALK_DONE;
    bool ready = true;
    int64_t change_ns = ABSENT;
    const bool has_news = queue_board(session, request);
    if (has_news && request->solver->says_ready) {
        ready = wait_until_ready(session, start_up_seconds, &result);
        start_up_seconds = 0;
        change_ns = session->so_far.prepared.time_ns;
    }
    Deadline deadline = deadline_after(options->timeout_seconds + start_up_seconds);
    int64_t round_trip_ns = 0;
    if (ready) {
        // Starting up and taking in a board are no part of the round trip.
        const int64_t began = clock_ns();
        result = dialogue_tell(&session->dialogue, &deadline);
        change_ns = has_news && !fresh && change_ns == ABSENT ? clock_ns() - began : change_ns;
        result =
            result == TALK_DONE ? converse(session, request, &deadline, &round_trip_ns) : result;
    }
    ErrorCause cause = result == TALK_TIMED_OUT ? CAUSE_HANG : CAUSE_OTHER;
    if (ready && result == TALK_DONE && accept_line(session, request, &cause)) {
        *answer = session->reply.answer;
        answer->prepared = session->so_far.prepared;
        answer->metrics.change_ns = change_ns;
        const bool own = answer->metrics.time_ns != ABSENT;
        if (answer->outcome != OUTCOME_SKIPPED) {
            answer->metrics.timed_by = own ? TIMED_BY_PROGRAM : TIMED_BY_ROUND_TRIP;
            answer->metrics.time_ns = own ? answer->metrics.time_ns : round_trip_ns;
        }
        return;
    }
    if (result == TALK_UNASKED && session->so_far.has_answered &&
        starts_like_a_reply(text_string(&session->dialogue.incoming))) {
        fail_as_answered_twice(&session->so_far, &session->failure);
        cause = CAUSE_EARLIER_CASE;
        result = TALK_DONE;
    }
    end_in_failure(session, result);
    *answer = (Answer){.outcome = OUTCOME_ERROR,
                       .cause = cause,
                       .message = session->failure.message,
                       .metrics = NO_METRICS};
}

static bool check_quiet(void *context, bool last, Error *cause) {
    Session *session = context;
    Dialogue *dialogue = &session->dialogue;
    if (!dialogue->child.process) {
        return true;
    }
    if (last) {
        dialogue_end(dialogue, EXIT_SECONDS);
    } else {
        dialogue_listen(dialogue, LISTENING_NS);
    }
    if (!starts_like_a_reply(dialogue_surplus(dialogue))) {
        return true;
    }
    fail_as_answered_twice(&session->so_far, cause);
    error_append(cause, ". Its output: %.120s", dialogue_surplus(dialogue));
    if (!last) {
        dialogue_end(dialogue, 0);
    }
    return false;
}

static const Delegate program_delegate = {
    .open = open_session, .close = close_session, .solve = solve, .check_quiet = check_quiet};

bool extensions_add_program(Extensions *extensions, const char *definition, Error *error) {
    const char *command = NULL;
    const char *name =
        split_definition(definition, "--program 'mine=python3 solver.py'", &command, error);
    if (!name) {
        return false;
    }
    Algorithm *algorithm = allocate(1, sizeof *algorithm);
    *algorithm = (Algorithm){
        .name = name, .summary = command, .promise = promise_of_user_code, .takes_ready = true};
    const Extension extension = {.name = name,
                                 .algorithm = algorithm,
                                 .source = command,
                                 .delegate = &program_delegate,
                                 .spared_blocked_ends = true};
    if (extensions_register(extensions, extension, "--program", definition, error)) {
        return true;
    }
    free(algorithm);
    return false;
}
