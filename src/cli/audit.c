#include "probe/audit.h"

#include "base/lines.h"
#include "cli/setting.h"
#include "report/picture_svg.h"
#include "support/console.h"
#include "support/escape.h"
#include "support/files.h"
#include "support/memory.h"

#include <stdlib.h>

typedef struct {
    const Options *options;
    Graph *graph;
    Audit *audits;
    size_t count;
    AuditScope scope;
} Auditor;

static void choose_heuristics(Auditor *auditor) {
    const Catalog catalog = extensions_catalog(&auditor->options->extensions);
    const char *list = auditor->options->values[OPTION_HEURISTICS];
    const Graph *graph = auditor->graph;
    char *copy = copy_string(list ? list : "");
    for (char *rest = copy; list && rest;) {
        Error error;
        const Heuristic *heuristic =
            catalog_heuristic(&catalog, trim_spaces(strsep(&rest, ",")), &error);
        require_option(
            OPTION_HEURISTICS,
            heuristic &&
                (heuristic_applies(heuristic, &graph->rule, &graph->board->shape) ||
                 FAIL_INPUT(&error, "%s does not apply to this rule or board", heuristic->name)),
            &error);
        APPEND(auditor->audits, auditor->count, (Audit){.heuristic = heuristic});
    }
    free(copy);
    for (const Heuristic *const *each = catalog.heuristics ? catalog.heuristics
                                                           : built_in_heuristics;
         !list && *each; each++) {
        if (heuristic_applies(*each, &graph->rule, &graph->board->shape)) {
            APPEND(auditor->audits, auditor->count, (Audit){.heuristic = *each});
        }
    }
}

static bool has_failed(const Audit *audit) {
    return audit->fault.status != STATUS_OK;
}

static double accuracy_of(const Audit *audit) {
    return audit->accuracy_count > 0 ? audit->accuracy_sum / (double)audit->accuracy_count : 1;
}

static cJSON *example_json(const Auditor *auditor, const Counterexample *example, bool is_move) {
    const Rule *rule = &auditor->graph->rule;
    const int32_t origin = auditor->options->origin;
    if (!example->found) {
        return cJSON_CreateNull();
    }
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "start", json_point(example->from, origin));
    if (is_move) {
        cJSON_AddItemToObject(object, "next", json_point(example->next, origin));
    }
    cJSON_AddItemToObject(object, "goal", json_point(example->goal, origin));
    cJSON_AddNumberToObject(object, "h", rule_value(rule, example->estimate));
    cJSON_AddNumberToObject(object, is_move ? "bound" : "optimal",
                            rule_value(rule, example->bound));
    return object;
}

// A sample can refute but never prove, so what it leaves standing is null.
static cJSON *holds_json(const Auditor *auditor, const Audit *audit, const Violations *violations) {
    return violations->count > 0 || has_failed(audit) ? cJSON_CreateFalse()
           : auditor->scope.exact                     ? cJSON_CreateTrue()
                                                      : cJSON_CreateNull();
}

static void put_audits_json(Text *text, const Auditor *auditor) {
    cJSON *list = cJSON_CreateArray();
    for (const Audit *audit = auditor->audits; audit < auditor->audits + auditor->count; audit++) {
        cJSON *object = json_append_object(list);
        json_add_text(object, "heuristic", audit->heuristic->name);
        json_set(object, "admissible", holds_json(auditor, audit, &audit->overestimates));
        json_set(object, "consistent", holds_json(auditor, audit, &audit->inconsistencies));
        cJSON_AddBoolToObject(object, "sampled", !auditor->scope.exact);
        json_add_integer(object, "pairs", audit->pairs);
        json_add_integer(object, "overestimates", audit->overestimates.count);
        json_add_integer(object, "inconsistencies", audit->inconsistencies.count);
        cJSON_AddNumberToObject(object, "accuracy", accuracy_of(audit));
        json_set(object, "smallest", example_json(auditor, &audit->overestimates.smallest, false));
        json_set(object, "worst", example_json(auditor, &audit->overestimates.worst, false));
        json_set(object, "smallest_inconsistency",
                 example_json(auditor, &audit->inconsistencies.smallest, true));
        json_set(object, "worst_inconsistency",
                 example_json(auditor, &audit->inconsistencies.worst, true));
        json_set(object, "error",
                 has_failed(audit) ? json_text(audit->fault.message) : cJSON_CreateNull());
    }
    put_json(text, list, true);
    cJSON_Delete(list);
}

static void put_example(Text *text, const Auditor *auditor, const char *label,
                        const Counterexample *example) {
    const Rule *rule = &auditor->graph->rule;
    const int32_t origin = auditor->options->origin;
    if (!example->found) {
        return;
    }
    text_format(text, "  %-13s (%d,%d) to (%d,%d): h is %.9g, but ", label,
                example->from.x + origin, example->from.y + origin, example->goal.x + origin,
                example->goal.y + origin, rule_value(rule, example->estimate));
    if (point_equal(example->from, example->next)) {
        text_put(text, "the true cost is");
    } else {
        text_format(text, "the move to (%d,%d) plus h there is", example->next.x + origin,
                    example->next.y + origin);
    }
    text_format(text, " %.9g\n", rule_value(rule, example->bound));
}

static const char *finding_of(const Auditor *auditor, const Audit *audit) {
    if (has_failed(audit) || audit->overestimates.count > 0) {
        return has_failed(audit)                  ? "error"
               : audit->inconsistencies.count > 0 ? "not admissible, not consistent"
                                                  : "not admissible";
    }
    if (audit->inconsistencies.count > 0) {
        return auditor->scope.exact ? "admissible, but not consistent"
                                    : "not consistent; no overestimate in the sample";
    }
    return auditor->scope.exact ? "admissible and consistent" : "not refuted by the sample";
}

static void put_audit(Text *text, const Auditor *auditor, const Audit *audit) {
    const bool sound = !has_failed(audit) && audit->overestimates.count == 0;
    text_char(text, '\n');
    put_terminal(text, audit->heuristic->name);
    text_format(text, ": %s%s%s", style(sound ? STYLE_GOOD : STYLE_BAD), finding_of(auditor, audit),
                style(STYLE_PLAIN));
    if (has_failed(audit)) {
        text_put(text, ": ");
        put_terminal(text, audit->fault.message);
        text_char(text, '\n');
        return;
    }
    text_format(text, "\n  overestimates %s of %s pairs; mean h/h* %.4g\n",
                figure_count(audit->overestimates.count).text, figure_count(audit->pairs).text,
                accuracy_of(audit));
    put_example(text, auditor, "smallest:", &audit->overestimates.smallest);
    put_example(text, auditor, "worst:", &audit->overestimates.worst);
    put_example(text, auditor, "inconsistent:", &audit->inconsistencies.smallest);
}

static void save_heat_maps(Auditor *auditor, const char *path) {
    cJSON *pictures = cJSON_CreateArray();
    for (size_t i = 0; i < auditor->count; i++) {
        cJSON *picture = audit_heat_map(auditor->graph, &auditor->audits[i]);
        if (picture) {
            json_add_text(picture, "title", auditor->audits[i].heuristic->name);
            json_add_text(picture, "subtitle", finding_of(auditor, &auditor->audits[i]));
            cJSON_AddItemToArray(pictures, picture);
        }
    }
    Text svg = {0};
    Error error;
    put_picture_sheet(&svg, pictures, &heat_palette);
    require(file_save(path, &svg, &error), &error);
    text_free(&svg);
    cJSON_Delete(pictures);
}

static Status audit_command(Options *options) {
    const Map map = setting_map(options);
    Auditor auditor = {
        .options = options,
        .graph = setting_graph(options, &map),
        .scope = {.goals = option_whole(options, OPTION_GOALS, 1, INT32_MAX, 0),
                  .seed = (uint64_t)option_whole(options, OPTION_SEED, 0, INT64_MAX, 1),
                  .quiet = option_given(options, OPTION_QUIET)}};
    refuse_overwrite(options, OPTION_SVG);
    if (option_given(options, OPTION_SOLVERS) ||
        (option_given(options, OPTION_SVG) && !auditor.graph->dense)) {
        usage_error(option_given(options, OPTION_SOLVERS)
                        ? "audit takes --heuristics, not --solvers"
                        : "--svg is limited to open boards of %d cells",
                    MAX_DENSE_OPEN_CELLS);
    }
    choose_heuristics(&auditor);
    Error error;
    require(audit_run(auditor.graph, auditor.audits, auditor.count, &auditor.scope, &error),
            &error);
    Text text = {0};
    char board[BOARD_NAME_SIZE];
    shape_name(&auditor.graph->board->shape, board);
    if (option_given(options, OPTION_JSON)) {
        put_audits_json(&text, &auditor);
    } else {
        text_format(&text,
                    auditor.scope.exact
                        ? "%s on %s, all pairs\n"
                        : "%s on %s, %s sampled goals: a sample can refute, but never prove\n",
                    auditor.graph->rule.name, board, figure_count(auditor.scope.goals).text);
        for (size_t i = 0; i < auditor.count; i++) {
            put_audit(&text, &auditor, &auditor.audits[i]);
        }
    }
    print_text(&text);
    if (option_given(options, OPTION_SVG)) {
        save_heat_maps(&auditor, options->values[OPTION_SVG]);
    }
    bool passed = true;
    for (size_t i = 0; i < auditor.count; i++) {
        passed &= !has_failed(&auditor.audits[i]) && auditor.audits[i].overestimates.count == 0;
        audit_free(&auditor.audits[i]);
    }
    free(auditor.audits);
    graph_release(auditor.graph);
    text_free(&text);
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
    (const OptionId[]){OPTION_BOARD, OPTION_MAP, OPTION_GRID, OPTION_MOVES, OPTION_HEURISTICS,
                       OPTION_HEURISTIC, OPTION_PLUGIN, OPTION_TIMEOUT, OPTION_GOALS, OPTION_SEED,
                       OPTION_JSON, OPTION_SVG, OPTION_ORIGIN, OPTION_ENCODING, OPTION_QUIET,
                       OPTION_END},
    audit_command};
