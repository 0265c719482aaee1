// Heuristics and solvers from shared objects. None of their code runs in this process: see
// host_messages.h.
#include "extend/plugins/plugin_host.h"

#include "app/files.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "base/hash.h"
#include "base/system.h"

#include "app/path_store.h"
#include <stdlib.h>

typedef struct {
    const char *name;
    Heuristic heuristic; // it is one of these two
    Algorithm algorithm;
    TableKind table; // of one HostBoard
    bool prepares;
    bool releases;
    bool takes_changes;
    PluginHost host;
} Plugin;

typedef struct {
    Plugin *plugin;
    HostFork fork;
    Graph *own_graph; // retained: the one that was sent to the fork itself
    uint64_t own_revision;
    bool own_has_costs;
    int64_t change_ns;     // on bringing that up to date for the latest request
    CallResult own_result; // of preparing that, with the failure if there was one
    HostFailure own_failure;
    bool failed_in_change; // so the next request gets the board as it stands
    Prepared prepared;     // of the latest board
    Point only_point;      // of a path from a cell to itself
    PathStore path;        // of the latest answer that had real points
    Error failure;
} Session;

static const char *kind_of(const Plugin *plugin) {
    return plugin->host.is_solver ? "solver" : "heuristic";
}

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(HostBoard);
}

static bool build(const Graph *graph, Table *table) {
    host_prepare((PluginHost *)table->kind->context, graph, table->data);
    return true;
}

static void finish(Table *table) {
    host_drop((PluginHost *)table->kind->context, table->data);
}

static void *open_session(const Extension *extension) {
    Session *session = allocate(1, sizeof *session);
    session->plugin = extension->context;
    return session;
}

// A failure of release() is nobody's row, so it only ends the fork. A solver without one cannot
// give its memory back, or reset its globals, in any other way.
static void drop_own_board(Session *session) {
    PluginHost *host = &session->plugin->host;
    HostFork *fork = &session->fork;
    const Call call = host_call(host, MESSAGE_DROP, fork->board, NULL);
    const bool keeps_state =
        host->is_solver && session->plugin->prepares && !session->plugin->releases;
    if (session->own_graph && fork->board &&
        (keeps_state || link_call(&fork->link, &call) != CALL_DONE)) {
        host_end_fork(host, fork, CALL_DONE, &(HostFailure){0});
    }
    graph_release(session->own_graph);
    session->own_graph = NULL;
    session->own_result = CALL_DONE;
    session->failed_in_change = false;
    fork->board = 0;
}

static void close_session(void *context) {
    Session *session = context;
    drop_own_board(session);
    if (session->fork.process) {
        host_end_fork(&session->plugin->host, &session->fork, CALL_DONE, &(HostFailure){0});
    }
    path_store_free(&session->path);
    free(session);
}

// False if the fork must get the whole board anew. A failure here is that of the request.
static bool send_changes(Session *session, const Graph *graph) {
    PluginHost *host = &session->plugin->host;
    HostFork *fork = &session->fork;
    const Board *board = graph->board;
    ChangedCells changed;
    if (!session->plugin->takes_changes || !fork->board ||
        session->own_has_costs != (board->costs != NULL) ||
        !board_changed_since(board, session->own_revision, &changed)) {
        return false;
    }
    Change *cells = allocate(changed.count, sizeof *cells);
    for (size_t i = 0; i < changed.count; i++) {
        const Point cell = board_point(board, changed.cells[i]);
        cells[i] = (Change){cell, cell, board_cell(board, changed.cells[i])};
    }
    Call call = host_call(host, MESSAGE_CHANGE, fork->board, graph);
    call.seconds = host->is_solver ? host->options->prepare_seconds : call.seconds;
    call.pieces[0] = (Piece){cells, changed.count * sizeof *cells};
    const CallResult result = link_call(&fork->link, &call);
    free(cells);
    if (result == CALL_DONE) {
        session->change_ns = prepared_of(&fork->link).time_ns;
        return true;
    }
    HostFailure cause = {0};
    host_end_fork(host, fork, result, &cause);
    if (!host->is_solver) {
        return false;
    }
    session->own_result = result;
    session->own_failure.hung = result == CALL_HUNG;
    session->failed_in_change = true;
    snprintf(session->own_failure.what, sizeof session->own_failure.what, "%.400s in its change()",
             cause.hung ? "did not return in time (--prepare-timeout)" : cause.what);
    return true;
}

// Where there is nothing worth sharing, the fork gets its boards itself, and need not be made anew.
static bool send_own_board(Session *session, Graph *graph, HostFailure *trouble) {
    PluginHost *host = &session->plugin->host;
    HostFork *fork = &session->fork;
    const bool is_changed = session->own_revision != graph->board->revision;
    if (session->own_graph != graph || session->failed_in_change ||
        (is_changed && !send_changes(session, graph))) {
        drop_own_board(session);
        session->own_graph = graph_retain(graph);
    }
    session->own_revision = graph->board->revision;
    session->own_has_costs = graph->board->costs != NULL;
    if (session->own_result != CALL_DONE) {
        *trouble = session->own_failure;
        return false;
    }
    if (!host_fork(host, fork, graph, NULL, trouble) || fork->board) {
        return fork->board != 0;
    }
    BoardMessage message = {0};
    const Call call = host_board_call(host, -1, graph, &message);
    const CallResult result = link_call(&fork->link, &call);
    if (result == CALL_DONE) {
        fork->board = call.number;
        session->prepared = prepared_of(&fork->link);
        session->change_ns = session->prepared.time_ns;
        return true;
    }
    if (result != CALL_REFUSED) {
        host_end_fork(host, fork, result, trouble);
    }
    if (result == CALL_HUNG && host->is_solver) {
        snprintf(trouble->what, sizeof trouble->what, "%s",
                 "did not return in time (--prepare-timeout)");
    }
    blame_prepare(result, &fork->link, trouble);
    // One board that takes too long says nothing of the next, unless they come by the thousand.
    trouble->hung &= !host->is_solver || host->options->passing_boards;
    session->own_result = result;
    session->own_failure = *trouble;
    return false;
}

static bool reach_board(Session *session, const Request *request, HostFailure *trouble) {
    Plugin *plugin = session->plugin;
    if (plugin->host.is_solver || !plugin->prepares || plugin->host.options->passing_boards ||
        request->graph->board->history) {
        return send_own_board(session, request->graph, trouble);
    }
    if (session->own_graph) {
        drop_own_board(session);
    }
    bool built = false;
    const Table *table = require_memory(
        (void *)graph_table(request->graph, &plugin->table, (TableOrder){0}, &built));
    const bool good =
        host_fork(&plugin->host, &session->fork, request->graph, table->data, trouble);
    pthread_mutex_lock(&plugin->host.lock);
    session->prepared = ((const HostBoard *)table->data)->prepared;
    pthread_mutex_unlock(&plugin->host.lock);
    if (built && request->listener.built) {
        request->listener.built(request->listener.context, request->graph,
                                &(Table){.kind = table->kind,
                                         .bytes = (size_t)GREATEST(session->prepared.bytes, 1),
                                         .build_ns = session->prepared.time_ns});
    }
    return good;
}

// Puts the request to the fork. Without CALL_DONE, the session's failure says why.
static CallResult call_fork(Session *session, MessageKind kind, const Request *request,
                            Piece cells) {
    Plugin *plugin = session->plugin;
    HostFork *fork = &session->fork;
    SearchMessage message = {.ordering =
                                 request->solver ? request->solver->ordering : (Ordering){0},
                             .limits = request->limits,
                             .start = request->start,
                             .goal = request->goal,
                             .origin = request->origin,
                             .watched = request->observer != NULL,
                             .follows = request->follows};
    while (request->solver && built_in_algorithms[message.algorithm] &&
           built_in_algorithms[message.algorithm] != request->solver->algorithm) {
        message.algorithm++;
    }
    HostFailure trouble = {0};
    while (reach_board(session, request, &trouble)) {
        Call call = host_call(&plugin->host, kind, fork->board, request->graph);
        call.pieces[0] = (Piece){&message, sizeof message};
        call.pieces[1] = cells;
        call.observer = request->observer;
        message.core = system_pin_thread(THIS_CORE);
        const CallResult result = link_call(&fork->link, &call);
        system_unpin_thread();
        if (result == CALL_REFUSED) {
            error_set(&session->failure, STATUS_CHECK_FAILED, "%s",
                      text_string(&fork->link.incoming));
        }
        if (result == CALL_DONE || result == CALL_REFUSED) {
            return result;
        }
        const Point cell = {fork->link.activity->x, fork->link.activity->y};
        // Another worker's board may have killed the host, and this fork with it.
        if (!host_end_fork(&plugin->host, fork, result, &trouble)) {
            continue;
        }
        if (plugin->host.is_solver) {
            break;
        }
        describe_bad_estimate(plugin->name, trouble.what, cell, request->goal, request->origin,
                              &session->failure);
        return result;
    }
    error_set(&session->failure, STATUS_CHECK_FAILED, "%s '%s' %s", kind_of(plugin), plugin->name,
              trouble.what);
    return trouble.hung ? CALL_HUNG : CALL_BROKEN;
}

// The plug-in may have written anywhere in the fork, so nothing in its answer is trusted.
static bool read_answer(Text *bytes, PathStore *store, Answer *answer) {
    if (bytes->length < sizeof *answer) {
        return false;
    }
    const Answer *sent = (const Answer *)text_string(bytes);
    const char *points = bytes->data + sizeof *sent;
    const size_t point_bytes = sent->path.exact ? sizeof(RealPoint) : sizeof(Point);
    if (sent->path.length > (bytes->length - sizeof *sent) / point_bytes ||
        (uint32_t)sent->outcome > OUTCOME_ERROR || sent->outcome == OUTCOME_COST) {
        return false;
    }
    path_store_clear(store);
    for (size_t i = 0; sent->path.exact && i < sent->path.length; i++) {
        if (!path_store_add(store, ((const RealPoint *)points)[i])) {
            return false;
        }
    }
    const char *message = points + sent->path.length * point_bytes;
    *answer = (Answer){.outcome = sent->outcome,
                       .path = sent->path.exact ? path_store_view(store)
                                                : path_of((const Point *)points, sent->path.length),
                       .cost = sent->cost,
                       .message = *message || sent->outcome >= OUTCOME_LIMIT ? message : NULL,
                       .metrics = sent->metrics};
    answer->metrics.timed_by =
        sent->metrics.time_ns == ABSENT ? TIMED_BY_NOBODY : TIMED_BY_PATHRACE;
    return true;
}

static void describe_damage(Session *session) {
    error_set(&session->failure, STATUS_CHECK_FAILED, "%s '%s' damaged the memory of its search",
              kind_of(session->plugin), session->plugin->name);
    host_end_fork(&session->plugin->host, &session->fork, CALL_DONE, &(HostFailure){0});
}

// As for a program, an empty path is the whole way from a free cell to itself.
static void read_leniently(Session *session, const Request *request, Answer *answer) {
    answer->lenient = true;
    if (answer->outcome == OUTCOME_NO_PATH && point_equal(request->start, request->goal) &&
        board_is_free(request->graph->board, request->start.x, request->start.y)) {
        session->only_point = request->start;
        answer->outcome = OUTCOME_PATH;
        answer->path = path_of(&session->only_point, 1);
    }
}

static void solve(void *context, const Request *request, Answer *answer) {
    Session *session = context;
    if (!session->plugin->host.is_solver && rule_is_any_angle(&request->graph->rule)) {
        *answer =
            (Answer){.outcome = OUTCOME_SKIPPED,
                     .message = "a plug-in's heuristic takes cells, and not the walls' corners",
                     .metrics = NO_METRICS};
        return;
    }
    session->change_ns = 0;
    const CallResult result = call_fork(session, MESSAGE_SOLVE, request, (Piece){0});
    if (result == CALL_DONE && read_answer(&session->fork.link.incoming, &session->path, answer)) {
        answer->prepared = session->prepared;
        answer->metrics.change_ns = session->change_ns + GREATEST(answer->metrics.change_ns, 0);
        if (session->plugin->host.is_solver) {
            read_leniently(session, request, answer);
        }
        return;
    }
    if (session->plugin->host.is_solver && session->own_result == CALL_REFUSED) {
        *answer = (Answer){.outcome = OUTCOME_SKIPPED,
                           .message = "its prepare() declined the board or the rule",
                           .metrics = NO_METRICS};
        return;
    }
    if (result == CALL_DONE) {
        describe_damage(session);
    }
    *answer = (Answer){.outcome = OUTCOME_ERROR,
                       .cause = result == CALL_HUNG ? CAUSE_HANG : CAUSE_OTHER,
                       .message = session->failure.message,
                       .metrics = NO_METRICS};
}

static bool estimate(void *context, const Request *request, const Point *cells, size_t count,
                     Cost *estimates, Error *fault) {
    Session *session = context;
    const Text *bytes = &session->fork.link.incoming;
    const Piece piece = {cells, count * sizeof *cells};
    if (call_fork(session, MESSAGE_ESTIMATE, request, piece) == CALL_DONE) {
        if (bytes->length == count * sizeof *estimates) {
            memcpy(estimates, bytes->data, bytes->length);
            return true;
        }
        describe_damage(session);
    }
    *fault = session->failure;
    return false;
}

static void shut_down(const Extension *extension) {
    host_stop(&((Plugin *)extension->context)->host);
}

static const Delegate plugin_delegate = {.open = open_session,
                                         .close = close_session,
                                         .solve = solve,
                                         .estimate = estimate,
                                         .shut_down = shut_down};

static PluginHost host_of(const Extensions *extensions, const char *path, size_t index) {
    return (PluginHost){.path = path,
                        .index = (int64_t)index,
                        .options = &extensions->options,
                        .lock = PTHREAD_MUTEX_INITIALIZER};
}

static bool add_code(Extensions *extensions, const LoadedCode *code, const PluginHost *host,
                     Error *error) {
    Plugin *plugin = allocate(1, sizeof *plugin);
    const char *name = intern(code->name);
    *plugin = (Plugin){
        .name = name,
        .heuristic = {.name = name,
                      .summary = host->path,
                      .held_admissible = true,
                      .gives_costs = true,
                      .real_valued = true},
        .algorithm = {.name = name, .summary = host->path, .promise = promise_of_user_code},
        .table = {.name = name,
                  .measure = measure,
                  .build = build,
                  .finish = finish,
                  .context = &plugin->host},
        .prepares = code->prepares,
        .releases = code->releases,
        .takes_changes = code->takes_changes,
        .host = *host};
    plugin->host.is_solver = code->is_solver;
    const Extension extension = {.name = name,
                                 .algorithm = code->is_solver ? &plugin->algorithm : NULL,
                                 .heuristic = code->is_solver ? NULL : &plugin->heuristic,
                                 .source = host->path,
                                 .delegate = &plugin_delegate,
                                 .context = plugin,
                                 .one_of_many = true,
                                 .spared_blocked_ends = code->is_solver};
    if (extensions_register(extensions, extension, "--plugin", host->path, error)) {
        return true;
    }
    free(plugin);
    return false;
}

static LoadedCode code_named(const char *name, bool is_solver) {
    LoadedCode code = {.is_solver = is_solver};
    snprintf(code.name, sizeof code.name, "%s", name);
    return code;
}

// It has given no names, so its rows go under that of its file.
static bool add_broken(Extensions *extensions, const char *path, const HostFailure *trouble,
                       Error *error) {
    PluginHost host = host_of(extensions, path, 0);
    host.failed_to_load = true;
    error_set(&host.load_failure, STATUS_CHECK_FAILED, "%s", trouble->what);
    LoadedCode code = code_named(path_base(path), false);
    for (char *each = code.name; (each = strpbrk(each, ",:=")) != NULL;) {
        *each = '_';
    }
    const bool good = add_code(extensions, &code, &host, error);
    extensions->broken = good ? extensions->items[extensions->count - 1] : NULL;
    return good;
}

void extensions_adopt(Extensions *extensions, const char *name, bool is_solver) {
    const Catalog catalog = extensions_catalog(extensions);
    const LoadedCode code = code_named(name, is_solver);
    Error error;
    if (extensions->broken && (is_solver ? !catalog_algorithm(&catalog, name, &error)
                                         : !catalog_heuristic(&catalog, name, &error))) {
        add_code(extensions, &code, &((Plugin *)extensions->broken->context)->host, &error);
    }
}

bool extensions_add_plugin(Extensions *extensions, const char *path, Error *error) {
    PluginHost lister = host_of(extensions, path, 0);
    HostFailure trouble;
    const CallResult result = host_start(&lister, &trouble);
    Text bytes = {0};
    bool good = (result != CALL_REFUSED ||
                 FAIL_INPUT(error, "%s: %s", path, text_string(&lister.link.incoming))) &&
                file_load(path, &bytes, error);
    extensions->checksum = hash_bytes(extensions->checksum, text_string(&bytes), bytes.length);
    text_free(&bytes);
    LoadedCode *list = (LoadedCode *)lister.link.incoming.data;
    for (size_t i = 0; good && i < lister.link.incoming.length / sizeof *list; i++) {
        const PluginHost host = host_of(extensions, path, i);
        list[i].name[sizeof list[i].name - 1] = '\0';
        good = add_code(extensions, &list[i], &host, error);
    }
    host_stop(&lister);
    fclose(lister.activity_file);
    return good && (result == CALL_DONE || add_broken(extensions, path, &trouble, error));
}
