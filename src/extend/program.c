// Solvers in any language: one process per worker, started again after each failure.
#include "extend/extensions.h"

#include "base/clock.h"
#include "base/lines.h"
#include "extend/dialogue.h"
#include "extend/protocol.h"
#include "search/search.h"
#include "support/console.h"
#include "support/memory.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

// Five crashes in a row end a program's run, and so do three hangs.
enum { MOST_STRIKES = 5, STRIKES_PER_HANG = 2, MOST_REPLY_BYTES = 64 << 20 };

static const int64_t EXIT_NS = 200000000;

typedef struct {
    Algorithm algorithm;
    const char *command;
    const ExtensionOptions *options;
} Program;

typedef struct {
    Dialogue dialogue;
    Shape shape; // the board and rule that the process was last told of
    char rule[RULE_NAME_SIZE];
    Point *points;
    int32_t strikes;
    Error failure;
} Runner;

static void *create(UNUSED const Algorithm *algorithm) {
    return allocate(1, sizeof(Runner));
}

static void destroy(void *state) {
    Runner *runner = state;
    if (runner->dialogue.child.process) {
        dialogue_end(&runner->dialogue, clock_ns() + EXIT_NS);
    }
    dialogue_free(&runner->dialogue);
    free(runner->points);
    free(runner);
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

// With TALK_DONE, `failure` already says why the line is no reply.
static void end_in_failure(Runner *runner, TalkResult result, double timeout_seconds) {
    Dialogue *dialogue = &runner->dialogue;
    Error *failure = &runner->failure;
    const int status = dialogue_end(dialogue, result == TALK_CLOSED ? clock_ns() + EXIT_NS : 0);
    const char *output = text_string(&dialogue->incoming);
    if (result == TALK_CLOSED) {
        describe_exit(status, failure);
    } else if (result == TALK_TIMED_OUT) {
        error_set(failure, STATUS_CHECK_FAILED,
                  "no answer within %g s (--timeout); an unflushed reply is the usual cause, so "
                  "end each with a newline and flush it",
                  timeout_seconds);
    } else if (result == TALK_DONE) {
        error_prefix(failure, "its line is no reply: ");
        error_append(failure, "; print anything else on standard error");
    } else {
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

static TalkResult converse(Runner *runner, Search *search, int64_t deadline_ns,
                           int64_t *round_trip_ns) {
    Dialogue *dialogue = &runner->dialogue;
    const Graph *graph = search->graph;
    const Shape *shape = &graph->board->shape;
    if (!shape_equal(shape, &runner->shape) || strcmp(graph->rule.name, runner->rule) != 0) {
        put_board_line(&dialogue->outgoing, graph);
        runner->shape = *shape;
        memcpy(runner->rule, graph->rule.name, sizeof runner->rule);
    }
    // Starting up and taking in a board are no part of the round trip.
    const TalkResult told = dialogue_tell(dialogue, deadline_ns);
    if (told != TALK_DONE) {
        return told;
    }
    put_case_line(&dialogue->outgoing, search->start, search->goal);
    const size_t most_bytes =
        (1 << 20) + 64 * (size_t)LEAST(shape_area(shape), MOST_REPLY_BYTES / 64);
    const int64_t began = clock_ns();
    const TalkResult asked = dialogue_ask(dialogue, deadline_ns, most_bytes);
    *round_trip_ns = clock_ns() - began;
    return asked;
}

static bool ask(const Program *program, Runner *runner, Search *search) {
    const double timeout_seconds = program->options->timeout_seconds;
    int64_t deadline_ns = clock_ns() + (int64_t)(timeout_seconds * 1e9);
    if (!runner->dialogue.child.process) {
        if (!dialogue_begin(&runner->dialogue, program->command, &runner->failure)) {
            // The machine is at fault, so no verdict on the program would be fair.
            say("%s; try fewer --jobs", runner->failure.message);
            _exit(STATUS_UNFINISHED);
        }
        runner->rule[0] = '\0';
        deadline_ns += (int64_t)(program->options->start_up_seconds * 1e9);
    }
    int64_t round_trip_ns = 0;
    const TalkResult result = converse(runner, search, deadline_ns, &round_trip_ns);
    Answer *answer = &search->answer;
    if (result != TALK_DONE ||
        !read_reply(runner->dialogue.incoming.data, search->start, search->goal, &runner->points,
                    answer, &runner->failure)) {
        end_in_failure(runner, result, timeout_seconds);
        *answer = (Answer){.timed_out = result == TALK_TIMED_OUT, .metrics = NO_METRICS};
        return false;
    }
    if (answer->outcome != OUTCOME_SKIPPED) {
        const bool own = answer->metrics.time_ns != ABSENT;
        answer->metrics.timed_by = own ? TIMED_BY_PROGRAM : TIMED_BY_ROUND_TRIP;
        answer->metrics.time_ns = own ? answer->metrics.time_ns : round_trip_ns;
    }
    return true;
}

static void solve(Search *search) {
    const Program *program = search->solver->algorithm->context;
    Runner *runner = search->state;
    Answer *answer = &search->answer;
    if (!program->options->blocked_ends &&
        !board_ends_are_free(search->graph->board, search->start, search->goal)) {
        answer->outcome = OUTCOME_SKIPPED;
        answer->message = "the case starts or ends on a wall (--blocked-ends)";
        return;
    }
    if (runner->strikes < MOST_STRIKES && ask(program, runner, search)) {
        runner->strikes = 0;
        return;
    }
    if (runner->strikes < MOST_STRIKES && !program->options->persistent) {
        runner->strikes += answer->timed_out ? STRIKES_PER_HANG : 1;
        if (runner->strikes >= MOST_STRIKES) {
            error_prefix(&runner->failure, "given up after several failures in a row; the last: ");
        }
    }
    answer->outcome = OUTCOME_ERROR;
    answer->message = runner->failure.message;
}

bool extensions_add_program(Extensions *extensions, const char *definition, Error *error) {
    const char *command = NULL;
    const char *name =
        split_definition(definition, "--program 'mine=python3 solver.py'", &command, error);
    if (!name) {
        return false;
    }
    Program *program = allocate(1, sizeof *program);
    *program = (Program){{.name = name,
                          .summary = command,
                          .solve = solve,
                          .foreign = true,
                          .create = create,
                          .destroy = destroy,
                          .context = program},
                         command,
                         &extensions->options};
    if (extensions_register(extensions, (Extension){.name = name, .algorithm = &program->algorithm},
                            "--program", definition, error)) {
        return true;
    }
    free(program);
    return false;
}
