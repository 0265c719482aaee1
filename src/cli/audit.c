#include "app/console.h"
#include "app/memory.h"
#include "app/names.h"
#include "cli/output_files.h"
#include "cli/shared_options.h"
#include "report/text/audit_text.h"

#include <stdlib.h>

static void add_heuristic(Audit *audit, const Extensions *extensions, const Heuristic *heuristic) {
    APPEND(audit->heuristics, audit->count,
           (HeuristicAudit){.heuristic = heuristic,
                            .extension = extension_of_heuristic(extensions, heuristic)});
}

static void choose_heuristics(Audit *audit, const Options *options) {
    const Catalog catalog = extensions_catalog(&options->extensions);
    const Graph *graph = audit->graph;
    Names names = names_split(options->values[OPTION_ONLY]);
    for (size_t i = 0; i < names.count; i++) {
        Error error;
        const Heuristic *heuristic = catalog_heuristic(&catalog, names.items[i], &error);
        require_option(
            OPTION_ONLY,
            heuristic &&
                (heuristic_applies(heuristic, &graph->rule, &graph->board->shape) ||
                 FAIL_INPUT(&error, "%s does not apply to this rule or board", heuristic->name)),
            &error);
        add_heuristic(audit, &options->extensions, heuristic);
    }
    for (const Heuristic *const *each = catalog.heuristics ? catalog.heuristics
                                                           : built_in_heuristics;
         names.count == 0 && *each; each++) {
        if (heuristic_applies(*each, &graph->rule, &graph->board->shape)) {
            add_heuristic(audit, &options->extensions, *each);
        }
    }
    names_free(&names);
}

static Status audit_command(Options *options) {
    const Map map = option_map(options);
    Audit audit = {.graph = option_graph(options, &map),
                   .goals = option_whole(options, OPTION_GOALS, 1, INT32_MAX, 0),
                   .seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1),
                   .origin = options->origin,
                   .quiet = option_given(options, OPTION_QUIET)};
    check_output_files(options);
    if (option_given(options, OPTION_SOLVERS)) {
        usage_error("audit takes --only, not --solvers");
    }
    if (option_given(options, OPTION_SVG) && !audit.graph->dense) {
        usage_error("--svg is limited to open boards of %d cells", MAX_DENSE_OPEN_CELLS);
    }
    choose_heuristics(&audit, options);
    Error error;
    require(audit_run(&audit, &error), &error);
    Text text = {0};
    (option_given(options, OPTION_JSON) ? put_audit_json : put_audit)(&text, &audit);
    print_text(&text);
    text_free(&text);
    require(!option_given(options, OPTION_SVG) ||
                save_heat_maps(options->values[OPTION_SVG], &audit, &error),
            &error);
    bool passed = true;
    for (size_t i = 0; i < audit.count; i++) {
        passed &= heuristic_has_passed(&audit.heuristics[i]);
    }
    audit_free(&audit);
    free(audit.heuristics);
    graph_release(audit.graph);
    return passed ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Command command_audit = {
    "audit",
    "",
    "Prove or refute heuristics as admissible and consistent on a board",
    "It tries all pairs on a board of up to 16,384 free cells, and sampled goals on a larger\n"
    "one. It exits 1 if a heuristic overestimates. --svg draws a heat map of each one's error.\n\n"
    "Example: pathrace audit --board 8x8 --moves knight --heuristic 'mine=(dx+dy)/3'",
    0,
    0,
    (const OptionId[]){OPTION_BOARD, OPTION_MAP, OPTION_MOVES, OPTION_HEURISTIC, OPTION_MORE,
                       OPTION_GRID, MAP_OPTIONS, OPTION_ONLY, OPTION_PLUGIN, OPTION_TIMEOUT,
                       OPTION_GOALS, OPTION_SEED, OPTION_JSON, OPTION_SVG, OPTION_FORCE,
                       OPTION_QUIET, OPTION_END},
    audit_command};
