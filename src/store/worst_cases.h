// exhibits.json: for each solver, its first few failures and the dearest of its other paths, with
// reasons and pictures. What is kept does not depend on the order in which snapshots arrive, so
// threads, resumed runs and merged shards all end with the same.
#ifndef PATHRACE_STORE_WORST_CASES_H
#define PATHRACE_STORE_WORST_CASES_H

#include "app/json.h"
#include "store/row.h"

#include <pthread.h>

typedef struct {
    const char *solver; // interned; "" where the case itself is at fault
    bool failed;
    double ratio; // of its cost to the optimum
    int64_t number;
} SnapshotRank;

static inline SnapshotRank rank_of_row(const CaseFacts *facts, const Row *row, bool failed) {
    return (SnapshotRank){row->solver, failed, row_ratio(facts, row), facts->number};
}

typedef struct {
    SnapshotRank rank;
    cJSON *details;
} CaseSnapshot;

// Sorted: failures by case, then the others from the dearest. Start with zeroes.
typedef struct {
    CaseSnapshot *snapshots;
    size_t count;
    pthread_mutex_t lock;
} WorstCases;

// The worse comes first.
int order_ranks(const SnapshotRank *a, const SnapshotRank *b);

// These two are thread-safe. Ask first, since details are dear to make.
bool worst_cases_wants(WorstCases *worst, SnapshotRank rank);
// Takes over the details, and adds the rank's fields to them.
void worst_cases_add(WorstCases *worst, SnapshotRank rank, cJSON *details);

// A command may name a file in the run folder. It is kept in parts, without that folder's
// path, since a run can be merged or moved; this writes each "command" anew for the folder.
void worst_cases_place(WorstCases *worst, const char *folder);

bool worst_cases_save(WorstCases *worst, const char *folder, Error *error);
// Adds a folder's snapshots to those already there.
bool worst_cases_load(WorstCases *worst, const char *folder, Error *error);
void worst_cases_free(WorstCases *worst);

#endif
