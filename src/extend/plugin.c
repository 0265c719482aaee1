// Heuristics loaded from shared objects.
#include "extend/extensions.h"

#include "base/hash.h"
#include "extend/guard.h"
#include "pathrace_plugin.h"
#include "support/files.h"
#include "support/memory.h"

#include <dlfcn.h>
#include <stdlib.h>

enum { MOST_HANGS = 3, MOST_HEURISTICS = 1000 };

typedef struct {
    Heuristic heuristic;
    TableKind table;
    const pr_plugin_heuristic *code;
    const ExtensionOptions *options;
    atomic_int hangs;
} Plugin;

// The heuristic's table: what it keeps per board.
typedef struct {
    Plugin *plugin;
    pr_plugin_board board;
    void *state;
    const char *failure;
} Prepared;

typedef struct {
    const Prepared *prepared;
    Point from;
    Point goal;
    double value;
} Call;

static const char *call_guarded(Plugin *plugin, void (*function)(void *), void *context) {
    if (plugin->hangs >= MOST_HANGS && !plugin->options->persistent) {
        return "was given up after hanging three times; not called";
    }
    const char *failure = guard_call(function, context, plugin->options->timeout_seconds);
    if (failure == guard_hung) {
        plugin->hangs++;
    }
    return failure;
}

static void call_prepare(void *context) {
    Prepared *prepared = context;
    prepared->state = prepared->plugin->code->prepare(&prepared->board);
}

static void call_release(void *context) {
    const Prepared *prepared = context;
    prepared->plugin->code->release(prepared->state);
}

static void call_estimate(void *context) {
    Call *call = context;
    call->value = call->prepared->plugin->code->estimate(call->prepared->state, call->from.x,
                                                         call->from.y, call->goal.x, call->goal.y);
}

static size_t measure(UNUSED const Graph *graph) {
    return sizeof(Prepared);
}

static bool build(const Graph *graph, Table *table) {
    Prepared *prepared = table->data;
    const Board *board = graph->board;
    prepared->plugin = (Plugin *)table->kind->context;
    prepared->board =
        (pr_plugin_board){graph->rule.name, board->shape.width, board->shape.height, board->walls};
    prepared->state = &prepared->board;
    if (prepared->plugin->code->prepare &&
        (call_guarded(prepared->plugin, call_prepare, prepared) || !prepared->state)) {
        prepared->failure = "has no state, as its prepare() crashed, hung or returned NULL,";
    }
    return true;
}

static void finish(Table *table) {
    Prepared *prepared = table->data;
    if (!prepared->failure && prepared->plugin->code->prepare && prepared->plugin->code->release) {
        call_guarded(prepared->plugin, call_release, prepared);
    }
}

static Cost estimate(const Estimator *estimator, Point from) {
    Call call = {estimator->table, from, estimator->goal, 0};
    const char *failure = call.prepared->failure
                              ? call.prepared->failure
                              : call_guarded(call.prepared->plugin, call_estimate, &call);
    if (failure) {
        estimate_failed(estimator, from, failure);
        return 0;
    }
    return checked_estimate(estimator, from, call.value);
}

static bool add_heuristic(Extensions *extensions, const char *path, const pr_plugin_heuristic *code,
                          Error *error) {
    if (!code->name || !code->estimate) {
        return FAIL_INPUT(
            error, "%s: a heuristic in the descriptor has no name or no estimate function", path);
    }
    Plugin *plugin = allocate(1, sizeof *plugin);
    plugin->code = code;
    plugin->options = &extensions->options;
    plugin->table = (TableKind){.name = code->name,
                                .measure = measure,
                                .build = build,
                                .finish = finish,
                                .context = plugin};
    plugin->heuristic = (Heuristic){.name = code->name,
                                    .summary = path,
                                    .estimate = estimate,
                                    .real_valued = true,
                                    .table = &plugin->table};
    if (extensions_register(extensions,
                            (Extension){.name = code->name, .heuristic = &plugin->heuristic},
                            "--plugin", path, error)) {
        return true;
    }
    free(plugin);
    return false;
}

bool extensions_add_plugin(Extensions *extensions, const char *path, Error *error) {
    // Without a slash, dlopen would search the system's folders and not this one.
    void *library = dlopen(path_join(".", path).text, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        return FAIL_INPUT(error, "%s: cannot load the plug-in (%s); build it with cc -shared -fPIC",
                          path, dlerror());
    }
    const pr_plugin *descriptor = dlsym(library, "pathrace_plugin");
    if (!descriptor) {
        return FAIL_INPUT(
            error,
            "%s: the symbol pathrace_plugin is missing; define it as pathrace_plugin.h describes",
            path);
    }
    if (descriptor->version != PR_PLUGIN_VERSION) {
        return FAIL_INPUT(error,
                          "%s: the plug-in has version %u, but this pathrace reads version %d; "
                          "rebuild it with this pathrace_plugin.h",
                          path, descriptor->version, PR_PLUGIN_VERSION);
    }
    if (descriptor->heuristic_count == 0 || descriptor->heuristic_count > MOST_HEURISTICS ||
        !descriptor->heuristics) {
        return FAIL_INPUT(error, "%s: the descriptor must list 1 to %d heuristics", path,
                          MOST_HEURISTICS);
    }
    Text bytes = {0};
    bool good = file_load(path, &bytes, error);
    extensions->checksum = hash_bytes(extensions->checksum, text_string(&bytes), bytes.length);
    text_free(&bytes);
    for (size_t i = 0; good && i < descriptor->heuristic_count; i++) {
        good = add_heuristic(extensions, path, &descriptor->heuristics[i], error);
    }
    return good;
}
