#include "probe/hunt/history.h"

#include <string.h>

enum { MOST_REPLAYED = 4096 };

static void forget(History *history, size_t count) {
    for (size_t i = 0; i < count; i++) {
        graph_release(history->tasks[i].graph);
    }
    history->count -= count;
    memmove(history->tasks, history->tasks + count, history->count * sizeof(Task));
}

void history_clear(History *history) {
    forget(history, history->count);
}

void history_add(History *history, const Task *task) {
    if (history->count == COUNT_OF(history->tasks)) {
        forget(history, HISTORY_LENGTH);
    }
    history->tasks[history->count++] = *task;
    graph_retain(task->graph);
}

// It frees a sequence that does not fail.
static bool fails_afresh(Tester *tester, QuerySequence *sequence, CaseKind kind) {
    if (sequence->count == 0 || !tester_replay(tester, sequence, kind, true)) {
        sequence_free(sequence);
    }
    return sequence->count > 0;
}

// The latest query after the first one with the same ends, which a cache may have kept. Empty if
// there is none.
static QuerySequence with_same_query(History *history, bool same_size) {
    const Task *last = history_last(history);
    for (const Task *each = history->tasks; each < last; each++) {
        if (have_same_ends(each, last) && (!same_size || have_same_size(each, last))) {
            return sequence_of((const Task[]){*each, *last}, 2);
        }
    }
    return (QuerySequence){0};
}

QuerySequence history_reproduce(History *history, Tester *tester, CaseKind kind) {
    const size_t most = LEAST(history->count, MOST_REPLAYED);
    for (size_t count = 1;; count = LEAST(2 * count, most)) {
        QuerySequence sequence = sequence_of(history->tasks + history->count - count, count);
        bool found = fails_afresh(tester, &sequence, kind);
        for (int32_t same_size = 0; !found && count == 2 && same_size < 2; same_size++) {
            sequence = with_same_query(history, same_size);
            found = fails_afresh(tester, &sequence, kind);
        }
        if (found || count == most) {
            return sequence;
        }
    }
}
