#include "extend/functions/caller.h"

#include <stdlib.h>
#include <sys/wait.h>

#include "app/assets.h"
#include "app/escape.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "extend/functions/entry_files.h"
#include "extend/programs/protocol.h"

enum {
    MOST_PRINTED = 1 << 20,
    MOST_SHIM_BYTES = 64 << 20,
    SHOWN_BYTES = 300,
    NOT_FOUND_STATUS = 127
};

static const double LOADING_SECONDS = 30;
static const double EXIT_SECONDS = 0.2;

// The code that starts the rest, and then each module after those that it imports.
static const char *const python_shim[] = {
    starting_py,  "stand_ins",   stand_ins_py, "statements", statements_py, "loading",  loading_py,
    "describing", describing_py, "parts",      parts_py,     "serving",     serving_py, NULL};
static const char *const javascript_shim[] = {starting_js, "statements", statements_js, "loading",
                                              loading_js,  "describing", describing_js, "parts",
                                              parts_js,    "serving",    serving_js,    NULL};

static const char *interpreter_of(const Function *function) {
    return function->interpreter       ? function->interpreter
           : is_python(function->file) ? "python3"
                                       : "node";
}

// The lines pass through descriptors 3 and 4, out of the way of what the user's code reads and
// prints.
static bool start_shim(Caller *caller, const Function *function) {
    const char *const *shim = is_python(function->file) ? python_shim : javascript_shim;
    Text command = {0};
    // A fixed hash keeps the order of a set, and so the answers, the same from run to run.
    text_put(&command, "PYTHONHASHSEED=0 OPENBLAS_NUM_THREADS=1 exec ");
    put_shell_verbatim(&command, interpreter_of(function));
    text_put(&command, shim == python_shim ? " -c " : " -e ");
    put_shell_verbatim(&command, *shim++);
    text_put(&command, *function->file == '-' ? " ./" : " ");
    put_shell_verbatim(&command, function->file);
    for (; *shim; shim++) {
        text_char(&command, ' ');
        put_shell_verbatim(&command, *shim);
    }
    text_put(&command, " 3<&0 4>&1 </dev/null >&2");
    const bool good = dialogue_begin(&caller->dialogue, text_string(&command), &caller->failure);
    text_free(&command);
    caller->told = (Function){0};
    return good;
}

static void describe_end(Caller *caller, int status) {
    if (WIFEXITED(status)) {
        error_set(&caller->failure, STATUS_CHECK_FAILED, "it exited with status %d",
                  WEXITSTATUS(status));
    } else {
        error_set(&caller->failure, STATUS_CHECK_FAILED, "it crashed (%s)",
                  strsignal(WTERMSIG(status)));
    }
    char *errors = text_string(&caller->dialogue.errors);
    for (size_t length = strlen(errors); length > 0 && errors[length - 1] == '\n';) {
        errors[--length] = '\0';
    }
    if (*errors) {
        error_append(&caller->failure, ". Its standard error ends:\n%s", errors);
    }
}

static CallResult describe_silence(Caller *caller, TalkResult result, double seconds) {
    error_set(&caller->failure, STATUS_CHECK_FAILED,
              result == TALK_TIMED_OUT ? "no answer within %g s (--timeout)"
                                       : "it gave far more than any answer needs",
              seconds);
    return result == TALK_TIMED_OUT ? CALL_HUNG : CALL_FAILED;
}

// Sends what is outgoing. `reply` is set, for the caller to delete, only if the shim gave one.
static CallResult exchange_lines(Caller *caller, const Function *function, double seconds,
                                 cJSON **reply) {
    Dialogue *dialogue = &caller->dialogue;
    Deadline deadline = deadline_of_processor(seconds, dialogue->child.process);
    const TalkResult result = dialogue_ask(dialogue, &deadline, MOST_SHIM_BYTES);
    *reply = result == TALK_DONE ? cJSON_Parse(dialogue->incoming.data) : NULL;
    if (*reply) {
        const bool is_unable = json_get(*reply, "unable");
        error_set(&caller->failure, STATUS_BAD_INPUT, "%s",
                  json_string(*reply, is_unable ? "unable" : "error"));
        return is_unable ? CALL_DECLINED : json_get(*reply, "error") ? CALL_FAILED : CALL_RETURNED;
    }
    const int status = dialogue_end(dialogue, result == TALK_CLOSED ? EXIT_SECONDS : 0);
    if (result != TALK_CLOSED) {
        return describe_silence(caller, result, seconds);
    }
    describe_end(caller, status);
    if (WIFEXITED(status) && WEXITSTATUS(status) == NOT_FOUND_STATUS) {
        error_set(&caller->failure, STATUS_BAD_INPUT,
                  "it runs under %s, which was not found; install that, or put it on the PATH",
                  interpreter_of(function));
    }
    return CALL_FAILED;
}

// It deletes the message.
static cJSON *ask_shim(Caller *caller, const Function *function, cJSON *message) {
    cJSON *reply = NULL;
    if (caller->dialogue.child.process || start_shim(caller, function)) {
        put_json(&caller->dialogue.outgoing, message, false);
        const CallResult result = exchange_lines(caller, function, LOADING_SECONDS, &reply);
        if (result == CALL_HUNG) {
            error_set(&caller->failure, STATUS_BAD_INPUT, "it does not load within %g s",
                      LOADING_SECONDS);
        }
        if (result != CALL_RETURNED) {
            cJSON_Delete(reply);
            reply = NULL;
        }
    }
    cJSON_Delete(message);
    return reply;
}

cJSON *caller_describe(Caller *caller, const Function *function) {
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", "describe");
    return ask_shim(caller, function, message);
}

bool caller_load(Caller *caller, const Function *function) {
    static const char *const keys[] = {
        [KEY_WALL] = "wall", [KEY_FREE] = "free", [KEY_POINTS] = "points", [KEY_ORIGIN] = "origin"};
    const char *const *values = function->convention.values;
    if (function->template ||
        (caller->dialogue.child.process && caller->told.call == function->call &&
         memcmp(caller->told.convention.values, values, sizeof keys) == 0)) {
        return true;
    }
    cJSON *message = cJSON_CreateObject();
    json_add_text(message, "type", "call");
    json_add_text(message, "call", function->call);
    cJSON_AddBoolToObject(message, "anew",
                          caller->told.call != function->call || !caller->dialogue.child.process);
    for (size_t key = 0; key < COUNT_OF(keys); key++) {
        json_add_text(message, keys[key], values[key]);
    }
    cJSON *reply = ask_shim(caller, function, message);
    const bool good = reply != NULL;
    const bool is_new = json_get(reply, "code");
    cJSON_Delete(is_new ? caller->loading : reply);
    caller->loading = is_new ? reply : caller->loading;
    caller->told = good ? *function : (Function){0};
    caller->knows_board = false;
    return good;
}

void caller_reload(Caller *caller) {
    caller->told = (Function){0};
}

static CallResult ask_function(Caller *caller, const Function *function, const Graph *graph,
                               Point start, Point goal, double seconds) {
    if (!caller_load(caller, function)) {
        return CALL_FAILED;
    }
    if (!caller->knows_board || !shape_equal(&caller->shape, &graph->board->shape)) {
        put_board_line(&caller->dialogue.outgoing, graph, false);
        caller->shape = graph->board->shape;
        caller->knows_board = true;
    }
    put_case_line(&caller->dialogue.outgoing, start, goal, 0);
    cJSON *reply = NULL;
    const CallResult result = exchange_lines(caller, function, seconds, &reply);
    const Convention *convention = &function->convention;
    text_put(&caller->printed, json_string(reply, "printed"));
    caller->time_ns = json_get(reply, "time_ns") ? json_integer(reply, "time_ns") : ABSENT;
    caller->parts.returned =
        json_get(reply, "returned") ? intern(json_string(reply, "returned")) : NULL;
    parts_add_returned(&caller->parts, json_get(reply, "parts"));
    if (convention_allows(convention, KEY_ANSWER, "printed") ||
        (!convention_says(convention, KEY_ANSWER, "path") && caller->printed.length > 0)) {
        parts_add_printed(&caller->parts, text_string(&caller->printed));
    }
    cJSON_Delete(reply);
    return result;
}

static CallResult ask_program(Caller *caller, const Function *function, const Board *board,
                              Point start, Point goal, double seconds) {
    Dialogue *dialogue = &caller->dialogue;
    const int64_t began = clock_ns();
    if (!dialogue_begin(dialogue, function->command, &caller->failure)) {
        return CALL_DECLINED;
    }
    if (!template_fill(&dialogue->outgoing, function->template, board, start, goal,
                       convention_says(&function->convention, KEY_ORIGIN, "1"))) {
        dialogue_end(dialogue, 0);
        error_set(&caller->failure, STATUS_BAD_INPUT, "the case has no chess squares");
        return CALL_DECLINED;
    }
    Deadline deadline = deadline_of_processor(seconds, dialogue->child.process);
    const TalkResult result = dialogue_finish(dialogue, &deadline, MOST_PRINTED);
    caller->time_ns = clock_ns() - began;
    const int status = dialogue_end(dialogue, 0);
    text_put(&caller->printed, text_string(&dialogue->incoming));
    if (result != TALK_DONE) {
        return describe_silence(caller, result, seconds);
    }
    double cost = 0;
    describe_end(caller, status);
    if (status != 0 || !template_read_cost(function->template, text_string(&caller->printed), &cost,
                                           &caller->failure)) {
        return CALL_FAILED;
    }
    parts_add_number(&caller->parts, "whole", cost);
    return CALL_RETURNED;
}

CallResult caller_ask(Caller *caller, const Function *function, const Graph *graph, Point start,
                      Point goal, double seconds) {
    parts_clear(&caller->parts);
    caller->printed.length = 0;
    return function->template ? ask_program(caller, function, graph->board, start, goal, seconds)
                              : ask_function(caller, function, graph, start, goal, seconds);
}

const char *caller_last_printed(Caller *caller) {
    Text *printed = &caller->printed;
    while (printed->length > 0 && strchr(" \r\n", printed->data[printed->length - 1])) {
        printed->length--;
    }
    return text_string(printed) +
           (printed->length > SHOWN_BYTES ? printed->length - SHOWN_BYTES : 0);
}

void caller_free(Caller *caller) {
    if (caller->dialogue.child.process) {
        dialogue_end(&caller->dialogue, 0);
    }
    dialogue_free(&caller->dialogue);
    parts_clear(&caller->parts);
    text_free(&caller->printed);
    cJSON_Delete(caller->loading);
    *caller = (Caller){0};
}
