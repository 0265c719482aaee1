#include "store/manifest_json.h"

#include "app/lookup.h"
#include "app/memory.h"
#include "base/hash.h"
#include "base/version.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void add_checksum(cJSON *object, const char *key, uint64_t checksum) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    json_add_text(object, key, digits);
}

static void add_names_if_any(cJSON *object, const char *key, const Names *names) {
    if (names->count > 0) {
        json_add_names(object, key, names);
    }
}

static void add_work(cJSON *json, const Manifest *manifest) {
    const RunSettings *settings = &manifest->settings;
    cJSON *options = cJSON_AddObjectToObject(json, "options");
    json_add_text(options, "truth", settings->trust_expected ? "expected" : "search");
    json_add_integer(options, "repeat", settings->repeat);
    cJSON_AddBoolToObject(options, "strict", settings->strict);
    json_add_integer(options, "max_expansions", settings->max_expansions);
    json_add_integer(options, "max_memory", settings->max_memory);
    cJSON_AddNumberToObject(options, "timeout", settings->timeout_seconds);
    cJSON_AddBoolToObject(options, "blocked_ends", settings->blocked_ends);
    add_checksum(options, "plugins", settings->plugins);
    add_names_if_any(options, "default_solvers", &settings->default_solvers);
    add_names_if_any(options, "solvers", &settings->solvers);
    cJSON *user_code = cJSON_AddObjectToObject(json, "user_code");
    for (size_t i = 0; i < manifest->user_code_count; i++) {
        json_add_text(user_code, manifest->user_code[i].solver, manifest->user_code[i].option);
    }
    add_names_if_any(json, "expression_solvers", &manifest->expression_solvers);
    cJSON *inputs = cJSON_AddArrayToObject(json, "inputs");
    for (size_t i = 0; i < manifest->input_count; i++) {
        cJSON *input = json_append_object(inputs);
        json_add_text(input, "file", manifest->inputs[i].file);
        json_add_integer(input, "cases", manifest->inputs[i].cases);
        add_checksum(input, "checksum", manifest->inputs[i].checksum);
    }
}

uint64_t manifest_fingerprint(const Manifest *manifest) {
    static const char *const keys[] = {"version", "options", "user_code", "inputs"};
    cJSON *json = cJSON_CreateObject();
    json_add_text(json, "version", PATHRACE_SAME_ROWS_SINCE);
    add_work(json, manifest);
    Text all = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        put_json(&all, json_get(json, keys[i]), false);
    }
    const uint64_t fingerprint = hash_text(0, text_string(&all));
    text_free(&all);
    cJSON_Delete(json);
    return fingerprint;
}

static void add_measurements(cJSON *json, const Manifest *manifest) {
    cJSON *timing = cJSON_AddObjectToObject(json, "timing");
    json_add_integer(timing, "clock_ns", manifest->timing.clock_ns);
    cJSON_AddNumberToObject(timing, "probe_ns", manifest->timing.probe_ns);
    cJSON_AddNumberToObject(timing, "probe_spread", manifest->timing.probe_spread);
    cJSON_AddNumberToObject(timing, "repeat_spread", manifest->timing.repeat_spread);
    cJSON_AddNumberToObject(timing, "waiting", manifest->timing.waiting);
}

static void add_preparations(cJSON *json, const Manifest *manifest, bool with_keys) {
    cJSON *list = cJSON_AddArrayToObject(json, "preparation");
    for (size_t i = 0; i < manifest->preparation_count; i++) {
        const Preparation *preparation = &manifest->preparations[i];
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "table", preparation->table);
        json_add_integer(entry, "boards", preparation->boards);
        json_add_integer(entry, "time_ns", preparation->time_ns);
        json_add_integer(entry, "most_bytes", preparation->most_bytes);
        cJSON *keys = with_keys ? cJSON_AddArrayToObject(entry, "board_keys") : NULL;
        for (size_t key = 0; keys && key < preparation->key_count; key++) {
            char digits[24];
            snprintf(digits, sizeof digits, "%" PRIx64, preparation->keys[key]);
            cJSON_AddItemToArray(keys, cJSON_CreateString(digits));
        }
    }
}

static void add_baseline(cJSON *json, const BaselineCheck *check) {
    cJSON *baseline = cJSON_AddObjectToObject(json, "baseline");
    json_add_integer(baseline, "regressions", check->regressions);
    json_add_integer(baseline, "improvements", check->improvements);
    json_add_names(baseline, "worse", &check->worse);
    json_add_names(baseline, "better", &check->better);
    json_add_text(baseline, "file", check->file);
}

void manifest_add_hints(cJSON *json, const Manifest *manifest) {
    cJSON *list = cJSON_AddArrayToObject(json, "hints");
    for (size_t i = 0; i < manifest->hint_count; i++) {
        cJSON *entry = json_append_object(list);
        json_add_text(entry, "solver", manifest->hints[i].solver);
        json_add_text(entry, "kind", manifest->hints[i].kind);
        json_add_names(entry, "causes", &manifest->hints[i].causes);
    }
}

void manifest_add_maps(cJSON *json, const Manifest *manifest) {
    cJSON *maps = cJSON_AddObjectToObject(json, "maps");
    for (size_t i = 0; i < manifest->map_count; i++) {
        json_add_text(maps, manifest->maps[i].board, manifest->maps[i].file);
    }
}

cJSON *manifest_to_json(const Manifest *manifest, int64_t failed, bool is_part) {
    cJSON *json = cJSON_CreateObject();
    json_add_integer(json, "format", RUN_FORMAT);
    json_add_integer(json, "cases", manifest->cases);
    json_add_integer(json, "failed", failed);
    json_add_text(json, "version", manifest->version);
    json_add_text(json, "compiler", manifest->compiler);
    json_add_text(json, "flags", manifest->flags);
    json_add_text(json, "processor", manifest->processor);
    json_add_names(json, "notes", &manifest->notes);
    add_preparations(json, manifest, is_part);
    add_work(json, manifest);
    json_add_integer(json_get(json, "options"), "jobs", manifest->settings.jobs);
    add_checksum(json, "fingerprint", manifest->fingerprint);
    add_measurements(json, manifest);
    if (manifest->shard.count > 0) {
        cJSON *shard = cJSON_AddObjectToObject(json, "shard");
        json_add_integer(shard, "index", manifest->shard.index);
        json_add_integer(shard, "count", manifest->shard.count);
        json_add_integer(shard, "total_cases", manifest->shard.total_cases);
    }
    json_add_text(json, "command", manifest->command);
    add_names_if_any(json, "processors", &manifest->processors);
    if (manifest->baseline.file) {
        add_baseline(json, &manifest->baseline);
    }
    json_add_names(json, "plot_notes", &manifest->plot_notes);
    return json;
}

static const char *string_at(const cJSON *object, const char *key) {
    return intern(json_string(object, key));
}

static uint64_t checksum_at(const cJSON *object, const char *key) {
    return strtoull(json_string(object, key), NULL, 16);
}

static Names names_at(const cJSON *object, const char *key) {
    Names names = {0};
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(object, key)) {
        names_add(&names, cJSON_IsString(item) ? item->valuestring : "");
    }
    return names;
}

static RunSettings read_settings(const cJSON *options) {
    const bool has_memory = cJSON_IsNumber(json_get(options, "max_memory"));
    return (RunSettings){.trust_expected = strcmp(json_string(options, "truth"), "expected") == 0,
                         .strict = json_flag(options, "strict"),
                         .blocked_ends = json_flag(options, "blocked_ends"),
                         .repeat = json_integer(options, "repeat"),
                         .max_expansions = json_integer(options, "max_expansions"),
                         .max_memory = has_memory ? json_integer(options, "max_memory") : ABSENT,
                         .timeout_seconds = json_number(options, "timeout"),
                         .plugins = checksum_at(options, "plugins"),
                         .solvers = names_at(options, "solvers"),
                         .default_solvers = names_at(options, "default_solvers"),
                         .jobs = json_integer(options, "jobs")};
}

static void read_lists(const cJSON *json, Manifest *manifest) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(json, "preparation")) {
        Preparation read = {string_at(item, "table"), json_integer(item, "boards"),
                            json_integer(item, "time_ns"),
                            .most_bytes = json_integer(item, "most_bytes")};
        const cJSON *key = NULL;
        cJSON_ArrayForEach(key, json_get(item, "board_keys")) {
            APPEND(read.keys, read.key_count,
                   strtoull(cJSON_IsString(key) ? key->valuestring : "", NULL, 16));
        }
        manifest_add_preparation(manifest, &read);
        free(read.keys);
    }
    cJSON_ArrayForEach(item, json_get(json, "hints")) {
        APPEND(manifest->hints, manifest->hint_count,
               (SolverHints){string_at(item, "solver"), string_at(item, "kind"),
                             names_at(item, "causes")});
    }
    cJSON_ArrayForEach(item, json_get(json, "user_code")) {
        if (item->string && cJSON_IsString(item)) {
            APPEND(manifest->user_code, manifest->user_code_count,
                   (UserCode){intern(item->string), intern(item->valuestring)});
        }
    }
    cJSON_ArrayForEach(item, json_get(json, "inputs")) {
        APPEND(manifest->inputs, manifest->input_count,
               (InputFile){string_at(item, "file"), json_integer(item, "cases"),
                           checksum_at(item, "checksum")});
    }
    cJSON_ArrayForEach(item, json_get(json, "maps")) {
        if (item->string && cJSON_IsString(item)) {
            APPEND(manifest->maps, manifest->map_count,
                   (MapFile){intern(item->string), intern(item->valuestring)});
        }
    }
    cJSON_ArrayForEach(item, json_get(json, "groups")) {
        names_add(&manifest->rules, json_string(item, "moves"));
    }
}

Manifest manifest_from_json(const cJSON *json) {
    const cJSON *timing = json_get(json, "timing");
    const cJSON *shard = json_get(json, "shard");
    const cJSON *baseline = json_get(json, "baseline");
    Manifest manifest = {
        .cases = json_integer(json, "cases"),
        .version = string_at(json, "version"),
        .compiler = string_at(json, "compiler"),
        .flags = string_at(json, "flags"),
        .processor = string_at(json, "processor"),
        .processors = names_at(json, "processors"),
        .command = string_at(json, "command"),
        .notes = names_at(json, "notes"),
        .plot_notes = names_at(json, "plot_notes"),
        .settings = read_settings(json_get(json, "options")),
        .expression_solvers = names_at(json, "expression_solvers"),
        .fingerprint = checksum_at(json, "fingerprint"),
        .timing = {json_integer(timing, "clock_ns"), json_number(timing, "probe_ns"),
                   json_number(timing, "probe_spread"), json_number(timing, "repeat_spread"),
                   json_number(timing, "waiting")},
        .shard = {json_integer(shard, "index"), json_integer(shard, "count"),
                  json_integer(shard, "total_cases")},
        .baseline = {baseline ? string_at(baseline, "file") : NULL,
                     json_integer(baseline, "regressions"), json_integer(baseline, "improvements"),
                     names_at(baseline, "worse"), names_at(baseline, "better")},
        .reference = *json_string(json, "reference") ? string_at(json, "reference") : NULL,
        .signs_plots = json_flag(json, "signed_plots")};
    read_lists(json, &manifest);
    return manifest;
}
