#include "report/text/audit_text.h"

#include "app/console.h"
#include "app/escape.h"
#include "judge/judge.h"
#include "report/pictures/sheet.h"

static double accuracy_of(const HeuristicAudit *each) {
    return each->accuracy_count > 0 ? each->accuracy_sum / (double)each->accuracy_count : 1;
}

static cJSON *example_json(const Audit *audit, const Counterexample *example, bool is_move) {
    if (!example->found) {
        return cJSON_CreateNull();
    }
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "start", json_point(example->from, audit->origin));
    if (is_move) {
        cJSON_AddItemToObject(object, "next", json_point(example->next, audit->origin));
    }
    cJSON_AddItemToObject(object, "goal", json_point(example->goal, audit->origin));
    cJSON_AddNumberToObject(object, "h", value_of(&audit->reading, example->estimate));
    cJSON_AddNumberToObject(object, is_move ? "bound" : "optimal",
                            value_of(&audit->reading, example->bound));
    return object;
}

// A sample can refute but never prove, so what it leaves standing is null.
static cJSON *holds_json(const HeuristicAudit *each, const Violations *violations, bool is_proof) {
    return violations->count > 0 || heuristic_has_failed(each) ? cJSON_CreateFalse()
           : is_proof                                          ? cJSON_CreateTrue()
                                                               : cJSON_CreateNull();
}

void put_audit_json(Text *text, const Audit *audit) {
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < audit->count; i++) {
        const HeuristicAudit *each = &audit->heuristics[i];
        cJSON *object = json_append_object(list);
        json_add_text(object, "heuristic", each->heuristic->name);
        json_set(object, "admissible", holds_json(each, &each->overestimates, audit->exact));
        const bool is_open = each->inconsistencies.count == 0 && !audit_proves_consistency(audit);
        json_set(object, "consistent",
                 holds_json(each, is_open ? &each->overestimates : &each->inconsistencies,
                            audit_proves_consistency(audit)));
        cJSON_AddBoolToObject(object, "sampled", !audit->exact);
        json_add_integer(object, "pairs", each->pairs);
        json_add_integer(object, "overestimates", each->overestimates.count);
        json_add_integer(object, "inconsistencies", each->inconsistencies.count);
        cJSON_AddNumberToObject(object, "accuracy", accuracy_of(each));
        json_set(object, "smallest", example_json(audit, &each->overestimates.smallest, false));
        json_set(object, "worst", example_json(audit, &each->overestimates.worst, false));
        json_set(object, "smallest_inconsistency",
                 example_json(audit, &each->inconsistencies.smallest, true));
        json_set(object, "worst_inconsistency",
                 example_json(audit, &each->inconsistencies.worst, true));
        json_set(object, "error",
                 heuristic_has_failed(each) ? json_text(each->fault.message) : cJSON_CreateNull());
    }
    put_json(text, list, true);
    cJSON_Delete(list);
}

static void put_example(Text *text, const Audit *audit, const char *label,
                        const Counterexample *example) {
    const int32_t origin = audit->origin;
    if (!example->found) {
        return;
    }
    text_format(text, "  %-13s (%d,%d) to (%d,%d): h is %.9g, but ", label,
                example->from.x + origin, example->from.y + origin, example->goal.x + origin,
                example->goal.y + origin, value_of(&audit->reading, example->estimate));
    if (point_equal(example->from, example->next)) {
        text_put(text, "the true cost is");
    } else {
        text_format(text, "the move to (%d,%d) plus h there is", example->next.x + origin,
                    example->next.y + origin);
    }
    text_format(text, " %.9g\n", value_of(&audit->reading, example->bound));
}

static const char *finding_of(const Audit *audit, const HeuristicAudit *each) {
    if (!heuristic_has_passed(each)) {
        return heuristic_has_failed(each)        ? "error"
               : each->inconsistencies.count > 0 ? "not admissible, not consistent"
                                                 : "not admissible";
    }
    if (each->inconsistencies.count > 0) {
        return audit->exact ? "admissible, but not consistent"
                            : "not consistent; no overestimate in the sample";
    }
    return audit_proves_consistency(audit) ? "admissible and consistent"
           : audit->exact                  ? "admissible, and consistent between neighbours"
                                           : "not refuted by the sample";
}

static void put_heuristic(Text *text, const Audit *audit, const HeuristicAudit *each) {
    text_char(text, '\n');
    put_terminal(text, each->heuristic->name);
    text_format(text, ": %s%s%s", style(heuristic_has_passed(each) ? STYLE_GOOD : STYLE_BAD),
                finding_of(audit, each), style(STYLE_PLAIN));
    if (heuristic_has_failed(each)) {
        text_put(text, ": ");
        put_terminal(text, each->fault.message);
        text_char(text, '\n');
        return;
    }
    text_format(text, "\n  overestimates %s of %s pairs; mean h/h* %.4g\n",
                figure_count(each->overestimates.count).text, figure_count(each->pairs).text,
                accuracy_of(each));
    put_example(text, audit, "smallest:", &each->overestimates.smallest);
    put_example(text, audit, "worst:", &each->overestimates.worst);
    put_example(text, audit, "inconsistent:", &each->inconsistencies.smallest);
    if (!heuristic_has_passed(each) &&
        heuristic_soundness(each->heuristic, &audit->graph->rule) != SOUND_UNPROVEN) {
        text_put(text, "  " PATHRACE_IS_WRONG "this heuristic is proven admissible here\n");
    }
}

void put_audit(Text *text, const Audit *audit) {
    char board[BOARD_NAME_SIZE];
    shape_name(&audit->graph->board->shape, board);
    text_format(text,
                audit->exact ? "%s on %s, all pairs\n"
                             : "%s on %s, %s sampled goals: a sample can refute, but never prove\n",
                audit->graph->rule.name.text, board, figure_count(audit->goals).text);
    for (size_t i = 0; i < audit->count; i++) {
        put_heuristic(text, audit, &audit->heuristics[i]);
    }
}

bool save_heat_maps(const char *path, Audit *audit, Error *error) {
    Sheet sheet = {.palette = &heat_palette,
                   .rule = audit->graph->rule.name.text,
                   .notation = {.origin = audit->origin}};
    for (size_t i = 0; i < audit->count; i++) {
        HeuristicAudit *each = &audit->heuristics[i];
        cJSON *picture = audit_heat_map(audit, each);
        sheet_add(&sheet, picture,
                  (Heading){each->heuristic->name, NULL, finding_of(audit, each),
                            heuristic_has_failed(each) ? each->fault.message : NULL});
    }
    return sheet_save(&sheet, path, error);
}
