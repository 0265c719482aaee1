#include "store/gallery.h"

#include "store/folder.h"
#include "support/lookup.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FAILURES_PER_SOLVER = 5, WORST_PER_SOLVER = 2 };

static int order_ranks(const ExhibitRank *a, const ExhibitRank *b) {
    if (a->failed != b->failed) {
        return a->failed ? -1 : 1;
    }
    // Compared as floats, which come back from JSON unchanged.
    if (!a->failed && (float)a->ratio != (float)b->ratio) {
        return a->ratio > b->ratio ? -1 : 1;
    }
    return a->number != b->number ? ORDER_OF(a->number, b->number) : strcmp(a->solver, b->solver);
}

static int order_exhibits(const void *a, const void *b) {
    return order_ranks(&((const Exhibit *)a)->rank, &((const Exhibit *)b)->rank);
}

// Whether the rank earns a place, and which exhibit, if any, must give up its own.
static bool find_place(const Gallery *gallery, const ExhibitRank *rank, size_t *displaced) {
    size_t rivals = 0;
    *displaced = NOT_FOUND;
    for (size_t i = 0; i < gallery->count; i++) {
        const ExhibitRank *rival = &gallery->exhibits[i].rank;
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

bool gallery_wants(Gallery *gallery, ExhibitRank rank) {
    size_t displaced = 0;
    pthread_mutex_lock(&gallery->lock);
    const bool wanted = find_place(gallery, &rank, &displaced);
    pthread_mutex_unlock(&gallery->lock);
    return wanted;
}

void gallery_add(Gallery *gallery, ExhibitRank rank, cJSON *details) {
    json_set(details, "case", cJSON_CreateNumber((double)rank.number));
    json_set(details, "solver", json_text(rank.solver));
    json_set(details, "failed", cJSON_CreateBool(rank.failed));
    json_set(details, "ratio", cJSON_CreateNumber(rank.ratio));
    size_t displaced = 0;
    pthread_mutex_lock(&gallery->lock);
    if (!find_place(gallery, &rank, &displaced)) {
        cJSON_Delete(details);
    } else if (displaced == NOT_FOUND) {
        APPEND(gallery->exhibits, gallery->count, (Exhibit){rank, details});
    } else {
        cJSON_Delete(gallery->exhibits[displaced].details);
        gallery->exhibits[displaced] = (Exhibit){rank, details};
    }
    array_sort(gallery->exhibits, gallery->count, sizeof(Exhibit), order_exhibits);
    pthread_mutex_unlock(&gallery->lock);
}

bool gallery_save(Gallery *gallery, const char *folder, Error *error) {
    Text text = {0};
    text_put(&text, "[\n");
    pthread_mutex_lock(&gallery->lock);
    for (size_t i = 0; i < gallery->count; i++) {
        text_put(&text, i > 0 ? "," : "");
        put_json(&text, gallery->exhibits[i].details, false);
    }
    pthread_mutex_unlock(&gallery->lock);
    text_put(&text, "]\n");
    const bool good = file_save(path_join(folder, EXHIBITS_FILE).text, &text, error);
    text_free(&text);
    return good;
}

bool gallery_load(Gallery *gallery, const char *folder, Error *error) {
    cJSON *list = json_load(path_join(folder, EXHIBITS_FILE).text, error);
    if (!list) {
        return false;
    }
    while (cJSON_IsObject(list->child)) {
        cJSON *details = cJSON_DetachItemViaPointer(list, list->child);
        gallery_add(gallery,
                    (ExhibitRank){intern(json_string(details, "solver")),
                                  json_flag(details, "failed"), json_number(details, "ratio"),
                                  json_integer(details, "case")},
                    details);
    }
    cJSON_Delete(list);
    return true;
}

void gallery_free(Gallery *gallery) {
    for (size_t i = 0; i < gallery->count; i++) {
        cJSON_Delete(gallery->exhibits[i].details);
    }
    free(gallery->exhibits);
}
