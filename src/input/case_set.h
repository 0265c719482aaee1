// The first pass: every case of a run, validated and spooled before anything is solved.
#ifndef PATHRACE_INPUT_CASE_SET_H
#define PATHRACE_INPUT_CASE_SET_H

#include "app/files.h"
#include "app/lookup.h"
#include "base/lines.h"
#include "board/traits.h"
#include "input/case.h"
#include "maps/text/map.h"

enum { MAX_BAD_ROWS = 20, MAX_ID_BYTES = 4096, MAX_FOLLOWERS = 10000 };

typedef struct {
    int32_t index; // from 1
    int32_t count;
} Shard;

typedef struct {
    const char *moves;    // NULL for each board's default
    const char *encoding; // NULL for UTF-8
    int32_t origin;
    bool needs_expected;
    Shard shard;
    // Optional. Sees the rule and board of every case, in or out of the shard.
    void (*notice)(void *context, const Rule *rule, const Shape *shape);
    void *context;
    MapOptions maps;
    int64_t every;                           // take one case in so many of each file; 0 for all
    bool (*is_run_folder)(const char *path); // optional; such a one holds no cases
    const char *map_folder;                  // NULL, or where else a scenario's maps may be
} InputOptions;

typedef struct {
    const char *path;
    const char *name;  // interned and valid UTF-8
    uint64_t checksum; // of its cases and their boards, however the file spells them
    int64_t case_count;
    int64_t chains_seen;    // taken or not
    const char *other_file; // interned: a scenario's patches, or NULL
} Source;

typedef struct {
    const char *path;
    const char *other_file; // as in a Map
    MapOptions options;
    const char *default_rule;
    Shape shape;
    bool changed_by_legend;
    bool walls_are_ones;
    bool reported;    // its problem has had its one message
    int64_t last_use; // a case's number
    char *problem;    // why it could not be read, or NULL
} MapEntry;

typedef struct {
    InputOptions options;
    Source *sources;
    size_t source_count;
    MapEntry *maps;
    size_t map_count;
    Lookup map_lookup;
    Rule *rules;
    size_t rule_count;
    Lookup rule_lookup;
    FILE *spool;
    int64_t total;     // in all shards
    int64_t kept;      // in this one
    int64_t chains;    // cases that do not follow another
    int64_t followers; // of the latest of those
    Shape written;     // the latest case's board, before any change
    CostRange widest;  // the costs that its chain may have given that board
    bool is_changed;   // it has had changes
    bool has_changes;  // any case has
    int32_t bad_rows;
    int64_t silent_rows; // bad for a cause that was reported before
    // What the cases have given the options to work on.
    uint32_t map_uses;
    bool has_scenario;
} CaseSet;

// A path may be a folder. Bad rows are reported on standard error as they are met. Free the set
// even after a failure.
bool case_set_read(CaseSet *set, char *const *paths, size_t count, const InputOptions *options,
                   Error *error);
void case_set_free(CaseSet *set);

// For the readers of each format.

bool read_case_table(CaseSet *set, LineReader *lines, Error *error);
bool read_scenario(CaseSet *set, LineReader *lines, Error *error);

// From its first line, which says "version 2".
bool read_dynamic_scenario(CaseSet *set, LineReader *lines, Error *error);
// Why the lengths in a scenario of the octile rule do not hold under this one; NULL if they do.
const char *why_lengths_fail(const CaseSet *set, const Rule *rule);
// After a scenario's row. Under --truth expected, lengths that do not hold are an error.
bool check_lengths_hold(const CaseSet *set, const LineReader *lines, const char *why_not,
                        Error *error);

// The rule's index, or -1.
int32_t case_set_rule(CaseSet *set, const char *name, Error *error);
// Where a file that the current one names would be, with either kind of slash.
FilePath case_set_path(const CaseSet *set, const char *written);
// The map's index. Each is read once; see its `problem`. The legend is "" for the command's.
int32_t case_set_map(CaseSet *set, const char *path, const char *legend);
// Fails with the map's problem the first time, and after that with no message.
bool case_set_check_map(CaseSet *set, int32_t map, Error *error);
// With a case's own legend, unless that is "".
static inline MapOptions case_set_map_options(const CaseSet *set, const char *legend) {
    MapOptions options = set->options.maps;
    options.legend = *legend ? legend : options.legend;
    return options;
}

// The shape is that of the board as written. A case that follows one on the same board keeps it.
bool case_set_add(CaseSet *set, Case *each, const Shape *shape, Error *error);
// Reports the error as that of a row, if it has a message. False when there is no point in reading
// on.
bool case_set_reject(CaseSet *set, int64_t line, Error *error);

#endif
