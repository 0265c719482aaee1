#include "store/manifest.h"

#include "base/lines.h"
#include "base/version.h"
#include "store/folder.h"

#include <inttypes.h>
#include <sys/utsname.h>

#ifndef PATHRACE_FLAGS
#define PATHRACE_FLAGS ""
#endif

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

static void add_processor(cJSON *manifest) {
    struct utsname system;
    const char *name = uname(&system) == 0 ? system.machine : "unknown";
    FILE *file = fopen("/proc/cpuinfo", "re");
    char line[256];
    while (file && fgets(line, sizeof line, file)) {
        char *colon = strchr(line, ':');
        if (colon && strncmp(line, "model name", strlen("model name")) == 0) {
            colon[strcspn(colon, "\n")] = '\0';
            name = trim_spaces(colon + 1);
            break;
        }
    }
    json_add_text(manifest, "processor", name);
    if (file) {
        fclose(file);
    }
}

cJSON *manifest_create(void) {
    cJSON *manifest = cJSON_CreateObject();
    json_add_integer(manifest, "format", RUN_FORMAT);
    // Placed here to come first in the file; the summary fills them in.
    json_add_integer(manifest, "cases", 0);
    json_add_integer(manifest, "failed", 0);
    json_add_text(manifest, "version", PATHRACE_VERSION);
    json_add_text(manifest, "compiler", COMPILER);
    json_add_text(manifest, "flags", PATHRACE_FLAGS " -ffp-contract=off");
    add_processor(manifest);
    cJSON_AddArrayToObject(manifest, "notes");
    cJSON_AddArrayToObject(manifest, "preparation");
    return manifest;
}

cJSON *manifest_load(const char *folder, Error *error) {
    const FilePath path = path_join(folder, SUMMARY_FILE);
    folder_settle(folder);
    if (!path_exists(path.text)) {
        error_set(error, STATUS_BAD_INPUT,
                  "%s: no finished run here, as there is no " SUMMARY_FILE "%s", folder,
                  folder_has_stage(folder) ? "; an unfinished one waits for `pathrace run --resume`"
                                           : "");
        return NULL;
    }
    cJSON *manifest = json_load(path.text, error);
    if (manifest && json_number(manifest, "format") != RUN_FORMAT) {
        error_set(error, STATUS_BAD_INPUT, "%s:1: format %g, but this pathrace reads format %d",
                  path.text, json_number(manifest, "format"), RUN_FORMAT);
        cJSON_Delete(manifest);
        return NULL;
    }
    return manifest;
}

bool manifest_lists(const cJSON *manifest, const char *key, const char *text) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(manifest, key)) {
        if (cJSON_IsString(item) && strcmp(item->valuestring, text) == 0) {
            return true;
        }
    }
    return false;
}

static cJSON *list_under(cJSON *manifest, const char *key) {
    if (!cJSON_IsArray(json_get(manifest, key))) {
        json_set(manifest, key, cJSON_CreateArray());
    }
    return json_get(manifest, key);
}

void manifest_list(cJSON *manifest, const char *key, const char *text) {
    if (!manifest_lists(manifest, key, text)) {
        cJSON_AddItemToArray(list_under(manifest, key), json_text(text));
    }
}

void manifest_add_preparation(cJSON *manifest, const char *table, int64_t boards, int64_t time_ns,
                              int64_t bytes) {
    cJSON *list = list_under(manifest, "preparation");
    cJSON *entry = list->child;
    while (entry && strcmp(json_string(entry, "table"), table) != 0) {
        entry = entry->next;
    }
    if (!entry) {
        entry = json_append_object(list);
        json_add_text(entry, "table", table);
    }
    json_set(entry, "boards", cJSON_CreateNumber(json_number(entry, "boards") + (double)boards));
    json_set(entry, "time_ns", cJSON_CreateNumber(json_number(entry, "time_ns") + (double)time_ns));
    json_set(entry, "most_bytes",
             cJSON_CreateNumber((double)GREATEST(json_integer(entry, "most_bytes"), bytes)));
}

void manifest_add_checksum(cJSON *object, const char *key, uint64_t checksum) {
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    json_add_text(object, key, digits);
}
