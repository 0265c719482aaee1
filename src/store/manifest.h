// summary.json apart from its statistics: where a run came from and what it has to say of itself.
// Every string is interned, or lasts as long.
#ifndef PATHRACE_STORE_MANIFEST_H
#define PATHRACE_STORE_MANIFEST_H

#include "app/lookup.h"
#include "app/names.h"
#include "base/error.h"

#include <stdint.h>

// All that decides the rows, times aside, and `jobs`.
typedef struct {
    bool trust_expected;
    bool strict;
    bool blocked_ends;
    int64_t repeat;
    int64_t max_expansions;
    int64_t max_memory; // ABSENT unless it was given
    double timeout_seconds;
    uint64_t plugins; // their checksum
    Names solvers;
    Names default_solvers;
    int64_t jobs;
} RunSettings;

typedef struct {
    const char *solver;
    const char *option; // the command-line words that bring it in
} UserCode;

typedef struct {
    const char *file;
    int64_t cases;
    uint64_t checksum;
} InputFile;

typedef struct {
    const char *board; // as the rows name it
    const char *file;
} MapFile;

// One kind of table, over all boards.
typedef struct {
    const char *table;
    int64_t boards;
    int64_t time_ns;
    int64_t most_bytes;
    // Of the first few thousand boards, so that a resumed run and a merge count each once.
    uint64_t *keys;
    size_t key_count;
    Lookup seen;
} Preparation;

// What would explain every failure of one solver on one kind of case.
typedef struct {
    const char *solver;
    const char *kind;
    Names causes;
} SolverHints;

// How far the times can be trusted.
typedef struct {
    int64_t clock_ns; // what reading the clock adds to each
    double probe_ns;  // a fixed piece of work
    double probe_spread;
    double repeat_spread;
    double waiting; // the share of the run spent waiting for a processor
} Timing;

enum { MOST_SHARDS = 100000, MOST_NAMED_MAPS = 2000 };

typedef struct {
    int64_t index; // from 1
    int64_t count; // 0 for a whole run
    int64_t total_cases;
} ShardPlace;

// Against a baseline: two counts, and sentences for the first few of each.
typedef struct {
    const char *file; // NULL if there was no baseline
    int64_t regressions;
    int64_t improvements;
    Names worse;
    Names better;
} BaselineCheck;

typedef struct {
    int64_t cases;
    const char *version;
    const char *compiler;
    const char *flags;
    const char *processor;
    Names processors; // of the shards, once merged
    const char *command;
    Names notes;
    Names plot_notes; // what the latest drawing left out
    Preparation *preparations;
    size_t preparation_count;
    SolverHints *hints;
    size_t hint_count;
    RunSettings settings;
    UserCode *user_code;
    size_t user_code_count;
    Names expression_solvers;
    InputFile *inputs;
    size_t input_count;
    MapFile *maps; // the first MOST_NAMED_MAPS
    size_t map_count;
    uint64_t fingerprint; // shards of one run, and its resumed parts, agree in it
    Timing timing;
    ShardPlace shard;
    BaselineCheck baseline;
    const char *reference; // the solver that speed-ups are over; NULL for each case's first
    Names rules;           // of its cases
    bool signs_plots;      // each plot says inside that it is ours; the first release's do not
} Manifest;

// With the version, the compiler and the processor.
Manifest manifest_create(void);
void manifest_free(Manifest *manifest);

void manifest_add_preparation(Manifest *manifest, const Preparation *more);
// Takes over the notes, preparations and hints of a shard, or of the part of a run that came
// before.
void manifest_add_part(Manifest *manifest, const Manifest *part);
// Keeps only the causes that explain these further failures too.
void manifest_narrow_hints(Manifest *manifest, const SolverHints *more);
// NULL if it is not known.
const char *manifest_map_file(const Manifest *manifest, const char *board);
bool manifest_has_user_code(const Manifest *manifest, const char *solver);
bool manifests_have_same_inputs(const Manifest *first, const Manifest *second);

#endif
