#include "analysis/outlay.h"

#include "app/memory.h"

static Outlay outlay_of(const Report *report, const Group *group) {
    const Totals *totals = &group->totals;
    const bool comparable = totals->broken == 0 && !(totals->timers & 1U << TIMED_BY_ROUND_TRIP);
    Outlay outlay = {totals_are_ours(totals) ? 0 : (double)NAN,
                     comparable ? totals_mean_ns(totals) : (double)NAN};
    for (size_t i = 0; i < report->statistics.count; i++) {
        const Statistic *each = &report->statistics.items[i];
        if (each->solver == group->solver && each->moves == group->moves &&
            each->most_bytes != ABSENT) {
            outlay.bytes = fmax(outlay.bytes, (double)each->most_bytes);
        }
    }
    return outlay;
}

static int order_outlays(const void *first, const void *second) {
    const Outlay *a = first;
    const Outlay *b = second;
    return a->bytes != b->bytes ? ORDER_OF(a->bytes, b->bytes) : ORDER_OF(a->mean_ns, b->mean_ns);
}

// Always right, and on as many paths as any such: a mean over fewer cases says nothing of the rest.
static bool may_be_on_front(const Group *groups, size_t count, const Totals *own) {
    bool may = totals_are_all_right(own);
    for (size_t i = 0; i < count; i++) {
        const Totals *other = &groups[i].totals;
        may &= !totals_are_all_right(other) ||
               other->verdicts[VERDICT_OPTIMAL] <= own->verdicts[VERDICT_OPTIMAL];
    }
    return may;
}

size_t find_outlays(const Report *report, const Group *groups, size_t count, Outlay *outlays,
                    Outlay *front) {
    size_t candidates = 0;
    for (size_t i = 0; i < count; i++) {
        outlays[i] = outlay_of(report, &groups[i]);
        if (outlays[i].bytes >= 0 && outlays[i].mean_ns > 0 &&
            may_be_on_front(groups, count, &groups[i].totals)) {
            front[candidates++] = outlays[i];
        }
    }
    array_sort(front, candidates, sizeof *front, order_outlays);
    size_t kept = 0;
    for (size_t i = 0; i < candidates; i++) {
        if (kept == 0 || front[i].mean_ns < front[kept - 1].mean_ns) {
            front[kept++] = front[i];
        }
    }
    return kept;
}
