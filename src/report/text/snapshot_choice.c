#include "report/text/snapshot_choice.h"

#include "app/console.h"
#include "app/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_PER_SOLVER = 3 };

Showing choose_snapshots(const WorstCases *worst, bool failed, size_t most) {
    Showing showing = {0};
    for (size_t round = 0; round < MOST_PER_SOLVER; round++) {
        Lookup solvers = {0};
        size_t *seen = allocate(worst->count, sizeof *seen);
        for (size_t i = 0; i < worst->count && (round == 0 || showing.count < most); i++) {
            const SnapshotRank *rank = &worst->snapshots[i].rank;
            if (rank->failed == failed &&
                seen[lookup_add(&solvers, key_of_names(NULL, NULL, rank->solver))]++ == round) {
                APPEND(showing.items, showing.count, &worst->snapshots[i]);
            }
        }
        free(seen);
        lookup_free(&solvers);
    }
    return showing;
}

bool put_unshown_failures(Text *text, const Report *report, const Showing *showing, size_t shown) {
    Names named = {0};
    int64_t answers = 0;
    for (size_t i = 0; i < shown; i++) {
        names_add(&named, showing->items[i]->rank.solver);
        answers--;
    }
    const size_t solvers_shown = named.count;
    for (size_t i = shown; i < showing->count; i++) {
        names_add(&named, showing->items[i]->rank.solver);
    }
    for (size_t i = 0; i < report->summary.group_count; i++) {
        answers += report->summary.groups[i].totals.broken +
                   report->summary.groups[i].totals.first_in_faulty;
    }
    if (answers > 0) {
        text_format(text,
                    "%s more failed answer%s not shown. Every failed case is in failures.csv.",
                    figure_count(answers).text, answers == 1 ? " is" : "s are");
    }
    if (named.count > solvers_shown) {
        text_format(text, " There was no room for %zu more failing solver%s: see exhibits.json.",
                    named.count - solvers_shown, plural((int64_t)(named.count - solvers_shown)));
    }
    names_free(&named);
    return answers > 0;
}

void put_snapshot_title(Text *text, const cJSON *snapshot) {
    const char *id = json_string(snapshot, "id");
    const char *solver = json_string(snapshot, "solver");
    const char *board = json_string(snapshot, "board");
    text_format(text, "%s:%" PRId64 ": %s%s", json_string(snapshot, "source"),
                json_integer(snapshot, "line"), id, *id ? ": " : "");
    text_format(text, "%s on %.*s", json_string(snapshot, "moves"), (int)strcspn(board, ":"),
                board);
    if (*solver) {
        text_format(text, ": %s: %s", solver, json_string(snapshot, "verdict"));
    }
}
