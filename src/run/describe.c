// What a run's manifest says before the run starts.
#include "run/run.h"

#include "app/memory.h"
#include "run/timing.h"

void run_describe(const Run *run, const Extensions *extensions, Manifest *manifest) {
    RunSettings *settings = &manifest->settings;
    *settings = (RunSettings){.trust_expected = run->checks.trust_expected,
                              .strict = run->checks.strict,
                              .blocked_ends = extensions->options.blocked_ends,
                              .repeat = run->repeat,
                              .max_expansions = run->checks.limits.expansions,
                              .max_memory = ABSENT,
                              .timeout_seconds = extensions->options.timeout_seconds,
                              .plugins = extensions->checksum,
                              .jobs = run->jobs};
    for (size_t i = 0; i < run->solvers->count; i++) {
        const SolverEntry *entry = &run->solvers->entries[i];
        const char *name = entry->solver.name;
        names_add(entry->role == ROLE_NAMED ? &settings->solvers : &settings->default_solvers,
                  name);
        if (entry->extension) {
            APPEND(manifest->user_code, manifest->user_code_count,
                   (UserCode){name, entry->extension->option});
        }
        if (entry->extension && entry->extension->interpreted) {
            names_add(&manifest->expression_solvers, name);
        }
    }
    for (size_t i = 0; i < run->cases->source_count; i++) {
        const Source *source = &run->cases->sources[i];
        APPEND(manifest->inputs, manifest->input_count,
               (InputFile){source->name, source->case_count, source->checksum});
    }
    for (size_t i = 0; i < LEAST(run->cases->map_count, MOST_NAMED_MAPS); i++) {
        char board[BOARD_NAME_SIZE];
        shape_name(&run->cases->maps[i].shape, board);
        if (!run->cases->maps[i].problem && !manifest_map_file(manifest, board)) {
            APPEND(manifest->maps, manifest->map_count,
                   (MapFile){intern(board), intern(run->cases->maps[i].path)});
        }
    }
    for (size_t i = 0; i < run->cases->rule_count; i++) {
        names_add(&manifest->rules, run->cases->rules[i].name.text);
    }
    manifest->timing.clock_ns = measure_clock_ns();
}
