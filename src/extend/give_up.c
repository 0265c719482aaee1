#include "extend/give_up.h"

#include <stddef.h>

enum { MOST_HANGS = 3, MOST_UNANSWERED = 100 };

const char *const kind_names[] = {"ordinary", "unreachable", "start = goal"};

const char *give_up_reason(const GiveUp *record, CaseKind kind) {
#define AFTER_HANGS(cases) "not asked: it was given up on " cases " after three hangs in a row"
    static const char *const after_hangs[] = {AFTER_HANGS("ordinary cases"),
                                              AFTER_HANGS("cases without a path"),
                                              AFTER_HANGS("cases whose start is the goal")};
    if (!record->has_answered && record->unanswered >= MOST_UNANSWERED) {
        return "not asked: it was given up after answering none of its first hundred cases";
    }
    return record->hangs[kind] >= MOST_HANGS ? after_hangs[kind] : NULL;
}

void give_up_count(GiveUp *record, CaseKind kind, bool answered, bool hung) {
    record->hangs[kind] = hung ? record->hangs[kind] + 1 : 0;
    record->has_answered |= answered;
    record->unanswered += !record->has_answered;
}
