#include "analysis/gate.h"

#include "app/memory.h"

#include <stdlib.h>

// One solver under one rule: its changes of the kinds that are summed.
typedef struct {
    Difference of[DIFFERENCE_ADDED + 1];
} Account;

typedef struct {
    Account *items;
    size_t count;
    Lookup lookup;
} Accounts;

static Difference *count_difference(Accounts *accounts, DifferenceKind kind, const Record *before,
                                    const Record *now) {
    const Record *record = before ? before : now;
    // cppcheck-suppress nullPointer ; one of the two is always given
    const uint64_t key = key_of_names(NULL, record->moves, record->solver);
    const size_t index = lookup_add(&accounts->lookup, key);
    if (index == accounts->count) {
        APPEND(accounts->items, accounts->count, (Account){0});
    }
    Difference *change = &accounts->items[index].of[kind];
    if (change->cases++ == 0) {
        *change = (Difference){kind, kind != DIFFERENCE_ADDED, before, now, .cases = 1};
    }
    return change;
}

static void compare_answers(const Record *before, const Record *now, DifferenceListener *listen,
                            void *context) {
    const bool new_truth = truths_differ(before, now);
    const int order = new_truth                            ? 1
                      : now->verdict != before->verdict    ? ORDER_OF(now->verdict, before->verdict)
                      : now->verdict == VERDICT_SUBOPTIMAL ? ORDER_OF(now->cost, before->cost)
                                                           : 0;
    if (order != 0) {
        listen(context, &(Difference){new_truth ? DIFFERENCE_TRUTH : DIFFERENCE_ANSWER, order > 0,
                                      before, now, .cases = 1});
    }
}

static void compare_counts(Accounts *accounts, const Record *before, const Record *now) {
    if (before->expanded != ABSENT && now->expanded == ABSENT && now->verdict <= before->verdict) {
        count_difference(accounts, DIFFERENCE_UNCOUNTED, before, now);
    }
    // A search that used to be cut short has every right to expand more.
    if (before->expanded != ABSENT && now->expanded != ABSENT &&
        (before->verdict != VERDICT_LIMIT || now->verdict == VERDICT_LIMIT)) {
        double *sums = count_difference(accounts, DIFFERENCE_EXPANSIONS, before, now)->expanded;
        sums[0] += (double)before->expanded;
        sums[1] += (double)now->expanded;
    }
}

void gate_check(const AnswerIndex *baseline, const AnswerIndex *run, double tolerance_percent,
                DifferenceListener *listen, void *context) {
    Accounts accounts = {0};
    for (size_t i = 0; i < baseline->count; i++) {
        const Record *before = &baseline->records[i];
        const Record *now = answer_index_find(run, before, before->solver);
        if (now) {
            compare_answers(before, now, listen, context);
            compare_counts(&accounts, before, now);
        } else {
            count_difference(&accounts, DIFFERENCE_VANISHED, before, NULL);
        }
    }
    for (size_t i = 0; i < run->count; i++) {
        if (!answer_index_find(baseline, &run->records[i], run->records[i].solver)) {
            count_difference(&accounts, DIFFERENCE_ADDED, NULL, &run->records[i]);
        }
    }
    for (size_t i = 0; i < accounts.count; i++) {
        Difference *changes = accounts.items[i].of;
        Difference *counts = &changes[DIFFERENCE_EXPANSIONS];
        const double *sums = counts->expanded;
        const bool rose = (sums[1] - sums[0]) * 100 > sums[0] * tolerance_percent;
        counts->worse =
            rose && !(baseline->has_old_jump_counts && record_is_of_jump_search(counts->now));
        counts->cases = rose || sums[1] < sums[0];
        for (DifferenceKind kind = DIFFERENCE_EXPANSIONS; kind <= DIFFERENCE_ADDED; kind++) {
            if (changes[kind].cases > 0) {
                listen(context, &changes[kind]);
            }
        }
    }
    free(accounts.items);
    lookup_free(&accounts.lookup);
}
