#include "store/worst_cases.h"

#include "app/escape.h"
#include "app/files.h"
#include "app/lookup.h"
#include "app/memory.h"
#include "store/file_names.h"

#include <math.h>
#include <stdlib.h>

enum { FAILURES_PER_SOLVER = 5, WORST_PER_SOLVER = 2 };

int order_ranks(const SnapshotRank *a, const SnapshotRank *b) {
    if (a->failed != b->failed) {
        return a->failed ? -1 : 1;
    }
    // Compared as floats, which come back from JSON unchanged.
    if (!a->failed && (float)a->ratio != (float)b->ratio) {
        return a->ratio > b->ratio ? -1 : 1;
    }
    return a->number != b->number ? ORDER_OF(a->number, b->number) : strcmp(a->solver, b->solver);
}

static int order_snapshots(const void *a, const void *b) {
    return order_ranks(&((const CaseSnapshot *)a)->rank, &((const CaseSnapshot *)b)->rank);
}

// Whether the rank earns a place, and which snapshot, if any, must give up its own.
static bool find_place(const WorstCases *worst, const SnapshotRank *rank, size_t *displaced) {
    size_t rivals = 0;
    *displaced = NOT_FOUND;
    for (size_t i = 0; i < worst->count; i++) {
        const SnapshotRank *rival = &worst->snapshots[i].rank;
        if (rival->solver == rank->solver && rival->failed == rank->failed) {
            if (rival->number == rank->number) {
                return false;
            }
            if (++rivals == (rank->failed ? FAILURES_PER_SOLVER : WORST_PER_SOLVER)) {
                *displaced = i;
                return order_ranks(rank, rival) < 0;
            }
        }
    }
    return true;
}

bool worst_cases_wants(WorstCases *worst, SnapshotRank rank) {
    size_t displaced = 0;
    pthread_mutex_lock(&worst->lock);
    const bool wanted = find_place(worst, &rank, &displaced);
    pthread_mutex_unlock(&worst->lock);
    return wanted;
}

void worst_cases_add(WorstCases *worst, SnapshotRank rank, cJSON *details) {
    json_set(details, "case", cJSON_CreateNumber((double)rank.number));
    json_set(details, "solver", json_text(rank.solver));
    json_set(details, "failed", cJSON_CreateBool(rank.failed));
    json_set(details, "ratio", cJSON_CreateNumber(rank.ratio));
    size_t displaced = 0;
    pthread_mutex_lock(&worst->lock);
    if (!find_place(worst, &rank, &displaced)) {
        cJSON_Delete(details);
    } else if (displaced == NOT_FOUND) {
        APPEND(worst->snapshots, worst->count, (CaseSnapshot){rank, details});
    } else {
        cJSON_Delete(worst->snapshots[displaced].details);
        worst->snapshots[displaced] = (CaseSnapshot){rank, details};
    }
    array_sort(worst->snapshots, worst->count, sizeof(CaseSnapshot), order_snapshots);
    pthread_mutex_unlock(&worst->lock);
}

void worst_cases_place(WorstCases *worst, const char *folder) {
    for (size_t i = 0; i < worst->count; i++) {
        cJSON *details = worst->snapshots[i].details;
        const cJSON *parts = json_get(details, "command_parts");
        if (!parts) {
            continue;
        }
        Text command = {0};
        text_put(&command, json_string(parts, "before"));
        put_shell_path(&command, path_join(folder, json_string(parts, "file")).text);
        text_put(&command, json_string(parts, "after"));
        if (json_flag(parts, "writes")) {
            text_put(&command, " --out ");
            put_shell_path(&command, path_join(folder, "replay").text);
        }
        json_set(details, "command", json_text(text_string(&command)));
        text_free(&command);
    }
}

bool worst_cases_save(WorstCases *worst, const char *folder, Error *error) {
    Text text = {0};
    text_put(&text, "[\n");
    pthread_mutex_lock(&worst->lock);
    for (size_t i = 0; i < worst->count; i++) {
        text_put(&text, i > 0 ? "," : "");
        put_json(&text, worst->snapshots[i].details, false);
    }
    pthread_mutex_unlock(&worst->lock);
    text_put(&text, "]\n");
    const bool good = file_save(path_join(folder, WORST_CASES_FILE).text, &text, error);
    text_free(&text);
    return good;
}

bool worst_cases_load(WorstCases *worst, const char *folder, Error *error) {
    cJSON *list = json_load(path_join(folder, WORST_CASES_FILE).text, error);
    if (!list) {
        return false;
    }
    while (cJSON_IsObject(list->child)) {
        cJSON *details = cJSON_DetachItemViaPointer(list, list->child);
        worst_cases_add(worst,
                        (SnapshotRank){intern(json_string(details, "solver")),
                                       json_flag(details, "failed"), json_number(details, "ratio"),
                                       json_integer(details, "case")},
                        details);
    }
    cJSON_Delete(list);
    return true;
}

void worst_cases_free(WorstCases *worst) {
    for (size_t i = 0; i < worst->count; i++) {
        cJSON_Delete(worst->snapshots[i].details);
    }
    free(worst->snapshots);
}
