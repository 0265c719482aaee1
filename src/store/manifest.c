#include "store/manifest.h"

#include "app/lookup.h"
#include "app/memory.h"
#include "base/lines.h"
#include "base/system.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#ifndef PATHRACE_FLAGS
#define PATHRACE_FLAGS ""
#endif

#ifdef __clang__
#define COMPILER "clang " __clang_version__
#else
#define COMPILER "gcc " __VERSION__
#endif

static const char *find_processor(void) {
    struct utsname system;
    char name[PROCESSOR_NAME_SIZE];
    system_processor(name);
    return intern(*name ? trim_spaces(name) : uname(&system) == 0 ? system.machine : "unknown");
}

Manifest manifest_create(void) {
    return (Manifest){.version = PATHRACE_VERSION,
                      .compiler = COMPILER,
                      .flags = PATHRACE_FLAGS " -ffp-contract=off",
                      .processor = find_processor(),
                      .command = "",
                      .signs_plots = true};
}

void manifest_free(Manifest *manifest) {
    Names *const lists[] = {&manifest->processors,
                            &manifest->notes,
                            &manifest->plot_notes,
                            &manifest->expression_solvers,
                            &manifest->settings.solvers,
                            &manifest->settings.default_solvers,
                            &manifest->baseline.worse,
                            &manifest->baseline.better,
                            &manifest->rules};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        names_free(lists[i]);
    }
    for (size_t i = 0; i < manifest->hint_count; i++) {
        names_free(&manifest->hints[i].causes);
    }
    for (size_t i = 0; i < manifest->preparation_count; i++) {
        free(manifest->preparations[i].keys);
        lookup_free(&manifest->preparations[i].seen);
    }
    free(manifest->hints);
    free(manifest->preparations);
    free(manifest->user_code);
    free(manifest->inputs);
    free(manifest->maps);
    *manifest = (Manifest){0};
}

void manifest_add_preparation(Manifest *manifest, const Preparation *more) {
    enum { MOST_KEYS = 10000 };
    size_t place = 0;
    while (place < manifest->preparation_count &&
           strcmp(manifest->preparations[place].table, more->table) != 0) {
        place++;
    }
    if (place == manifest->preparation_count) {
        APPEND(manifest->preparations, manifest->preparation_count,
               (Preparation){.table = more->table});
    }
    Preparation *sum = &manifest->preparations[place];
    int64_t added = more->boards;
    for (size_t i = 0; i < more->key_count; i++) {
        if (lookup_find(&sum->seen, more->keys[i]) != NOT_FOUND) {
            added--;
        } else if (sum->key_count < MOST_KEYS) {
            lookup_add(&sum->seen, more->keys[i]);
            APPEND(sum->keys, sum->key_count, more->keys[i]);
        }
    }
    sum->boards += added;
    sum->time_ns +=
        added == more->boards ? more->time_ns : more->time_ns / GREATEST(more->boards, 1) * added;
    sum->most_bytes = GREATEST(sum->most_bytes, more->most_bytes);
}

void manifest_add_part(Manifest *manifest, const Manifest *part) {
    for (size_t i = 0; i < part->preparation_count; i++) {
        manifest_add_preparation(manifest, &part->preparations[i]);
    }
    for (size_t i = 0; i < part->hint_count; i++) {
        manifest_narrow_hints(manifest, &part->hints[i]);
    }
    for (size_t i = 0; i < part->notes.count; i++) {
        names_add(&manifest->notes, part->notes.items[i]);
    }
    if (strcmp(manifest->version, part->version) != 0) {
        names_add(
            &manifest->notes,
            "Parts of this run were made by different versions of pathrace. Their times differ, "
            "and so may the counts of solvers other than astar, greedy and bfs.");
    }
}

void manifest_narrow_hints(Manifest *manifest, const SolverHints *more) {
    size_t place = 0;
    while (place < manifest->hint_count &&
           (strcmp(manifest->hints[place].solver, more->solver) != 0 ||
            strcmp(manifest->hints[place].kind, more->kind) != 0)) {
        place++;
    }
    const bool first = place == manifest->hint_count;
    if (first) {
        APPEND(manifest->hints, manifest->hint_count, (SolverHints){more->solver, more->kind, {0}});
    }
    Names kept = {0};
    for (size_t i = 0; i < more->causes.count; i++) {
        if (first || names_has(&manifest->hints[place].causes, more->causes.items[i])) {
            names_add(&kept, more->causes.items[i]);
        }
    }
    names_free(&manifest->hints[place].causes);
    manifest->hints[place].causes = kept;
}

bool manifest_has_user_code(const Manifest *manifest, const char *solver) {
    bool found = false;
    for (size_t i = 0; i < manifest->user_code_count; i++) {
        found |= strcmp(manifest->user_code[i].solver, solver) == 0;
    }
    return found;
}

bool manifests_have_same_inputs(const Manifest *first, const Manifest *second) {
    bool same = first->input_count == second->input_count;
    for (size_t i = 0; same && i < first->input_count; i++) {
        const InputFile *a = &first->inputs[i];
        const InputFile *b = &second->inputs[i];
        same = strcmp(a->file, b->file) == 0 && a->cases == b->cases && a->checksum == b->checksum;
    }
    return same;
}

const char *manifest_map_file(const Manifest *manifest, const char *board) {
    for (size_t i = 0; i < manifest->map_count; i++) {
        if (strcmp(manifest->maps[i].board, board) == 0) {
            return manifest->maps[i].file;
        }
    }
    return NULL;
}
