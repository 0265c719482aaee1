#include "store/summary_file.h"

#include "app/files.h"
#include "store/file_names.h"
#include "store/manifest_json.h"

#include <math.h>
#include <stdlib.h>

cJSON *group_to_json(const Group *group, bool interpreted) {
    const Totals *totals = &group->totals;
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "source", group->source);
    json_add_text(object, "moves", group->moves);
    json_add_text(object, "solver", group->solver);
    json_add_integer(object, "cases", totals->cases);
    json_add_integer(object, "failed", totals->failed);
    cJSON *verdicts = cJSON_AddObjectToObject(object, "verdicts");
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        json_add_integer(verdicts, verdict_names[verdict], totals->verdicts[verdict]);
    }
    json_add_integer(object, "expanded", totals->counted ? totals->expanded : ABSENT);
    json_add_integer(object, "generated", totals_are_ours(totals) ? totals->generated : ABSENT);
    json_add_integer(object, "reopened", totals_are_ours(totals) ? totals->reopened : ABSENT);
    json_add_integer(object, "time_ns", totals->timed ? totals->time_ns : ABSENT);
    json_add_text(object, "timed_by", totals_timed_by(totals));
    json_add_integer(object, "below_clock", totals->below_clock);
    cJSON_AddBoolToObject(object, "expression", interpreted);
    const bool has_paths =
        totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_SUBOPTIMAL] > 0;
    json_add_number(object, "cost_ratio_mean",
                    has_paths ? 1 + totals_mean_excess(totals) : (double)NAN);
    json_add_number(object, "cost_ratio_max", has_paths ? 1 + totals->worst_excess : (double)NAN);
    if (totals->changed > 0) {
        json_add_integer(object, "change_ns", totals->change_ns);
    }
    return object;
}

// Indented, and without the object's braces, so that more members can follow.
static void put_members(Text *text, const cJSON *object) {
    Text printed = {0};
    put_json(&printed, object, true);
    printed.length -= strlen("\n}\n");
    text_put(text, text_string(&printed) + strlen("{"));
    text_free(&printed);
}

// The groups and statistics are added as text, since cJSON would need many times their size.
bool summary_file_save(const char *folder, const Manifest *manifest, const Summary *summary,
                       const char *statistics_json, Error *error) {
    Text text = {0};
    cJSON *head = manifest_to_json(manifest, summary->failed, manifest->shard.count > 0);
    json_set(head, "cases", cJSON_CreateNumber((double)summary->cases));
    text_char(&text, '{');
    put_members(&text, head);
    cJSON_Delete(head);
    text_put(&text, ",\n\t\"groups\":\t[");
    for (size_t i = 0; i < summary->group_count; i++) {
        const Group *group = &summary->groups[i];
        cJSON *object =
            group_to_json(group, names_has(&manifest->expression_solvers, group->solver));
        text_put(&text, i > 0 ? ",\n\t\t" : "\n\t\t");
        put_json(&text, object, false);
        text.length--;
        cJSON_Delete(object);
    }
    text_put(&text, "\n\t],");
    cJSON *tail = cJSON_CreateObject();
    cJSON_AddBoolToObject(tail, "signed_plots", true);
    manifest_add_hints(tail, manifest);
    json_add_text(tail, "reference", manifest->reference);
    put_members(&text, tail);
    cJSON_Delete(tail);
    text_put(&text, ",\n\t\"statistics\":\t");
    text_put(&text, statistics_json);
    text_put(&text, ",");
    cJSON *maps = cJSON_CreateObject();
    manifest_add_maps(maps, manifest);
    put_members(&text, maps);
    cJSON_Delete(maps);
    text_put(&text, "\n}\n");
    const bool good = file_save(path_join(folder, SUMMARY_FILE).text, &text, error);
    text_free(&text);
    return good;
}

bool summary_file_load(const char *folder, Manifest *manifest, Error *error) {
    const FilePath path = path_join(folder, SUMMARY_FILE);
    cJSON *json = json_load(path.text, error);
    *manifest = manifest_from_json(json);
    const double format = json_number(json, "format");
    const bool ours = json_get(json, "fingerprint") && json_get(json, "groups");
    const bool good =
        json &&
        (format == (double)RUN_FORMAT ||
         FAIL_INPUT(error, "%s:1: format %g, but this pathrace reads format %d", path.text, format,
                    RUN_FORMAT)) &&
        (ours || FAIL_INPUT(error, "%s:1: not the summary that pathrace writes", path.text));
    cJSON_Delete(json);
    return good;
}

// Large integers are written as digits and read as doubles, and ratios keep 15 digits or more.
static bool is_same_value(const cJSON *stored, const cJSON *found) {
    if (cJSON_IsRaw(found)) {
        return cJSON_IsNumber(stored) && stored->valuedouble == strtod(found->valuestring, NULL);
    }
    if (cJSON_IsNumber(found) && found->valuedouble != floor(found->valuedouble)) {
        return cJSON_IsNumber(stored) &&
               fabs(stored->valuedouble - found->valuedouble) <= 1e-12 * found->valuedouble;
    }
    return cJSON_Compare(stored, found, true);
}

// The key of the first value that differs, or NULL. A file's name need not survive being saved
// again, and the last two come from the manifest.
static const char *find_difference(const cJSON *stored, const cJSON *found) {
    for (const cJSON *item = found->child; item; item = item->next) {
        const bool compared = strcmp(item->string, "source") != 0 &&
                              strcmp(item->string, "below_clock") != 0 &&
                              strcmp(item->string, "expression") != 0;
        if (compared && !is_same_value(json_get(stored, item->string), item)) {
            return item->string;
        }
    }
    return NULL;
}

static bool check_groups(const cJSON *json, const Summary *summary, Error *error) {
    const cJSON *groups = json_get(json, "groups");
    const cJSON *stored = groups ? groups->child : NULL;
    bool good = true;
    for (size_t i = 0; good && stored && i < summary->group_count; i++, stored = stored->next) {
        cJSON *found = group_to_json(&summary->groups[i], false);
        const char *key = find_difference(stored, found);
        good = !key || FAIL_INPUT(error, "they differ in \"%s\" for %s on %s", key,
                                  json_string(stored, "solver"), json_string(stored, "source"));
        cJSON_Delete(found);
    }
    return good &&
           ((size_t)cJSON_GetArraySize(groups) == summary->group_count ||
            FAIL_INPUT(error, "they differ in which solvers have rows")) &&
           ((json_integer(json, "cases") == summary->cases &&
             json_integer(json, "failed") == summary->failed) ||
            FAIL_INPUT(error, "they differ in how many cases there are, or failed"));
}

bool summary_file_check(const char *folder, const Summary *summary, Error *error) {
    cJSON *json = json_load(path_join(folder, SUMMARY_FILE).text, error);
    const bool good =
        json && (check_groups(json, summary, error) ||
                 FAIL_WITHIN(error,
                             "%s: the rows no longer give the figures in " SUMMARY_FILE
                             ", so some were lost, doubled or edited: ",
                             path_join(folder, RESULTS_FILE).text));
    cJSON_Delete(json);
    return good;
}
