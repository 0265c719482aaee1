#include "extend/functions/function.h"

#include <stdlib.h>

#include "app/escape.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "app/pattern.h"
#include "base/number.h"
#include "extend/functions/caller.h"

// A name before = or : is a keyword or a key, and one after a dot is a member.
#define USE_OF(names) "(?-i)(?<!\\w)(?<![^.]\\.)(" names ")\\b(?!\\s*(=[^=]|:))"

void function_set_call(Function *function, const char *call) {
#define USES(names) matches(USE_OF(names), call)
    const bool grid = USES("grid|fenced_walls");
    function->call = call;
    function->inputs = (Inputs){.walls = grid || USES("walls"),
                                .ends = USES("with_ends") || (USES("start") && USES("goal")),
                                .width = grid || USES("width"),
                                .height = grid || USES("height")};
}

void function_fence_walls(Function *function) {
    const char *call = function->call;
    Text fenced = {0};
    size_t copied = 0;
    for (Match match = {0}; pattern_next(pattern_of(USE_OF("walls")), call, strlen(call), &match);
         copied = match.start) {
        text_add(&fenced, call + copied, match.start - copied);
        text_put(&fenced, "fenced_");
    }
    text_put(&fenced, call + copied);
    function_set_call(function, intern(text_string(&fenced)));
    text_free(&fenced);
}

void function_set_template(Function *function, const Template *template) {
    const bool grid = matches("{(grid|matrix)}", template->text);
    function->template = template;
    function->inputs =
        (Inputs){.walls = grid,
                 .ends = matches("{start", template->text) && matches("{goal", template->text),
                 .width = grid || matches("{width}", template->text),
                 .height = grid || matches("{height}", template->text)};
}

static const char *declines_cells(const Function *function, const Board *board) {
    const Convention *convention = &function->convention;
    double wall = convention_says(convention, KEY_WALL, "true");
    if (board->costs && (function->template || !function->inputs.walls)) {
        return "the code is not shown the cells' costs";
    }
    if (board->costs && (wall > 0 || parse_decimal(convention->values[KEY_WALL], &wall)) &&
        wall >= board->shape.costs.cheapest && wall <= board->shape.costs.dearest) {
        return "the code would take a cell's cost for a wall";
    }
    const bool knows_walls =
        function->inputs.walls && !convention_says(convention, KEY_WALL, "none");
    return !knows_walls && board->walls &&
                   memchr(board->walls, 1, (size_t)shape_area(&board->shape))
               ? "the code knows no walls"
               : NULL;
}

const char *function_declines(const Function *function, const Board *board, Point start,
                              Point goal) {
    const Shape *shape = &board->shape;
    const Point last = {shape->width - 1, shape->height - 1};
    Shape only;
    if (convention_fixes_board(&function->convention, &only)
            ? only.width != shape->width || only.height != shape->height
            : shape_is_plane(shape)) {
        return "the code is for boards of another size";
    }
    if (convention_says(&function->convention, KEY_BOARD, "square") && last.x != last.y) {
        return "the code takes only square boards";
    }
    if (!function->inputs.ends && !(point_equal(start, (Point){0, 0}) && point_equal(goal, last))) {
        return "the code goes only from corner to corner";
    }
    if (function->inputs.walls && !shape_is_dense(shape)) {
        return "the board is too large to be given as a grid";
    }
    return declines_cells(function, board);
}

void put_function_word(Text *text, const char *prefix, const Function *function) {
    char *word = function->template
                     ? format_string("%s%s", prefix, function->source)
                     : format_string("%s%s:%s", prefix, function->file, function->call);
    (*prefix ? put_shell : put_shell_path)(text, word);
    free(word);
}

void put_function_options(Text *text, const Function *function) {
    Text reading = {0};
    put_convention(&reading, &function->convention);
    text_put(text, " --reading ");
    put_shell(text, text_string(&reading));
    text_free(&reading);
    if (function->template) {
        put_template_options(text, function->template);
    }
}

typedef struct {
    const Extension *extension;
    Caller caller;
    PartReader reader;
} Session;

static void *open_session(const Extension *extension) {
    Session *session = allocate(1, sizeof *session);
    session->extension = extension;
    return session;
}

static void close_session(void *context) {
    Session *session = context;
    caller_free(&session->caller);
    part_reader_free(&session->reader);
    free(session);
}

static void solve(void *context, const Request *request, Answer *answer) {
    Session *session = context;
    const Function *function = session->extension->context;
    Caller *caller = &session->caller;
    const Query query = {request->graph->board, &request->graph->rule.name, request->start,
                         request->goal};
    const char *declined = function_declines(function, query.board, query.start, query.goal);
    const CallResult result =
        declined ? CALL_DECLINED
                 : caller_ask(caller, function, request->graph, query.start, query.goal,
                              session->extension->options->timeout_seconds);
    if (result == CALL_RETURNED) {
        read_parts(&session->reader, &caller->parts, &function->convention, &query, answer);
        answer->metrics.time_ns = caller->time_ns;
        answer->metrics.timed_by = function->template ? TIMED_BY_ROUND_TRIP : TIMED_BY_PROGRAM;
    } else {
        *answer = (Answer){.outcome = result == CALL_DECLINED ? OUTCOME_SKIPPED : OUTCOME_ERROR,
                           .cause = result == CALL_HUNG ? CAUSE_HANG : CAUSE_OTHER,
                           .message = declined ? declined : caller->failure.message,
                           .metrics = NO_METRICS};
    }
    answer->printed = declined ? NULL : caller_last_printed(caller);
    // As a program is started again after a failure, whatever state that left.
    if (result == CALL_FAILED) {
        caller_reload(caller);
    }
}

static const Delegate function_delegate = {
    .open = open_session, .close = close_session, .solve = solve};

const Function *function_of_extension(const Extension *extension) {
    return extension && extension->delegate == &function_delegate ? extension->context : NULL;
}

bool extensions_add_function(Extensions *extensions, const char *name, const Function *function,
                             Error *error) {
    struct {
        Function function;
        Algorithm algorithm;
    } *kept = allocate(1, sizeof *kept);
    kept->function = *function;
    kept->algorithm =
        (Algorithm){.name = name, .summary = function->source, .promise = promise_of_user_code};
    Text option = {0};
    char *prefix = format_string("%s=", name);
    text_put(&option, "--function ");
    put_function_word(&option, prefix, function);
    put_function_options(&option, function);
    const Extension extension = {.name = name,
                                 .algorithm = &kept->algorithm,
                                 .option = intern(text_string(&option)),
                                 .source = function->file ? function->file : function->source,
                                 .delegate = &function_delegate,
                                 .context = &kept->function,
                                 .spared_blocked_ends = true,
                                 .counts_processor_time = true,
                                 .has_answered = true};
    free(prefix);
    text_free(&option);
    if (extensions_register(extensions, extension, "--function", "", error)) {
        return true;
    }
    free(kept);
    return false;
}
