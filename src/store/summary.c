#include "store/summary.h"

#include "app/memory.h"
#include "store/fields.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int64_t add_saturating(int64_t sum, int64_t value) {
    return value <= 0 ? sum : value > INT64_MAX - sum ? INT64_MAX : sum + value;
}

static void count_row(Totals *totals, const CaseFacts *facts, const Row *row, int64_t clock_ns) {
    const Metrics *metrics = &row->metrics;
    totals->cases++;
    totals->failed += row->failed;
    totals->verdicts[row->verdict]++;
    totals->counted += metrics->expanded != ABSENT;
    totals->expanded = add_saturating(totals->expanded, metrics->expanded);
    totals->generated = add_saturating(totals->generated, metrics->generated);
    totals->reopened = add_saturating(totals->reopened, metrics->reopened);
    totals->changed += metrics->change_ns != ABSENT;
    totals->change_ns = add_saturating(totals->change_ns, metrics->change_ns);
    if (metrics->time_ns != ABSENT) {
        totals->timed++;
        totals->time_ns = add_saturating(totals->time_ns, metrics->time_ns);
        totals->below_clock += metrics->timed_by == TIMED_BY_PATHRACE &&
                               metrics->time_ns / CLOCK_READINGS_TO_TRUST < clock_ns;
        totals->timers |= 1U << metrics->timed_by;
    }
    if (row->verdict == VERDICT_SUBOPTIMAL) {
        const double excess = fmax(row_ratio(facts, row) - 1, 0);
        totals->tolerated += !row->failed;
        totals->excess += excess;
        totals->worst_excess = fmax(totals->worst_excess, excess);
    }
}

static Group *find_group(Summary *summary, const CaseFacts *facts, const char *solver) {
    size_t index = summary->next_group;
    if (index >= summary->group_count || summary->groups[index].solver != solver ||
        summary->groups[index].moves != facts->moves ||
        summary->groups[index].source != facts->source) {
        index =
            lookup_add(&summary->group_lookup, key_of_names(facts->source, facts->moves, solver));
    }
    if (index == summary->group_count) {
        APPEND(summary->groups, summary->group_count,
               (Group){.source = facts->source, .moves = facts->moves, .solver = solver});
    }
    summary->next_group = index + 1;
    return &summary->groups[index];
}

// `row` is NULL where the case is at fault.
static void list_failure(Group *group, const CaseFacts *facts, const Row *row) {
    char *description =
        format_string("%s:%" PRId64 ": %s%s%s on %s from (%d,%d) to (%d,%d): %s", facts->source,
                      facts->line, facts->id, *facts->id ? ": " : "", facts->moves, facts->board,
                      facts->start.x, facts->start.y, facts->goal.x, facts->goal.y,
                      row ? verdict_names[row->verdict] : "the case is at fault");
    APPEND(group->failures, group->failure_count,
           (ListedFailure){facts->number, description, row == NULL});
}

void summary_take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Summary *summary = context;
    const bool at_fault = case_is_at_fault(rows, count);
    bool failed = false;
    for (const Row *row = rows; row < rows + count; row++) {
        Group *group = find_group(summary, facts, row->solver);
        count_row(&group->totals, facts, row, summary->clock_ns);
        group->totals.faulty_cases += at_fault;
        if (row_is_broken(row, at_fault) && group->totals.broken++ < LISTED_FAILURES) {
            list_failure(group, facts, row);
        }
        if (at_fault && row == rows && group->totals.first_in_faulty++ < LISTED_FAILURES) {
            list_failure(group, facts, NULL);
        }
        failed |= row->failed;
    }
    summary->next_group -= LEAST(count, summary->next_group);
    summary->cases++;
    summary->failed += failed;
}

void summary_free(Summary *summary) {
    for (Group *group = summary->groups;
         summary->groups && group < summary->groups + summary->group_count; group++) {
        for (size_t i = 0; i < group->failure_count; i++) {
            free(group->failures[i].description);
        }
        free(group->failures);
    }
    free(summary->groups);
    lookup_free(&summary->group_lookup);
}

void totals_add(Totals *sum, const Totals *part) {
    sum->cases += part->cases;
    sum->failed += part->failed;
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        sum->verdicts[verdict] += part->verdicts[verdict];
    }
    sum->broken += part->broken;
    sum->faulty_cases += part->faulty_cases;
    sum->first_in_faulty += part->first_in_faulty;
    sum->tolerated += part->tolerated;
    sum->counted += part->counted;
    sum->expanded = add_saturating(sum->expanded, part->expanded);
    sum->generated = add_saturating(sum->generated, part->generated);
    sum->reopened = add_saturating(sum->reopened, part->reopened);
    sum->timed += part->timed;
    sum->time_ns = add_saturating(sum->time_ns, part->time_ns);
    sum->changed += part->changed;
    sum->change_ns = add_saturating(sum->change_ns, part->change_ns);
    sum->below_clock += part->below_clock;
    sum->timers |= part->timers;
    sum->excess += part->excess;
    sum->worst_excess = fmax(sum->worst_excess, part->worst_excess);
}

Group *summary_regroup(const Summary *summary, bool by_source, bool by_rule, size_t *count) {
    Group *sums = allocate(summary->group_count, sizeof *sums);
    Lookup lookup = {0};
    for (size_t i = 0; i < summary->group_count; i++) {
        const Group *group = &summary->groups[i];
        const char *source = by_source ? group->source : NULL;
        const char *moves = by_rule ? group->moves : NULL;
        Group *sum = &sums[lookup_add(&lookup, key_of_names(source, moves, group->solver))];
        *sum = (Group){source, moves, group->solver, sum->totals, NULL, 0};
        totals_add(&sum->totals, &group->totals);
    }
    *count = lookup.count;
    lookup_free(&lookup);
    return sums;
}

double totals_mean_excess(const Totals *totals) {
    return totals->excess /
           (double)GREATEST(
               totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_SUBOPTIMAL], 1);
}

const char *totals_timed_by(const Totals *totals) {
    const bool mixed = (totals->timers & (totals->timers - 1)) != 0;
    return mixed ? "mixed" : timed_by_names[totals->timers ? __builtin_ctz(totals->timers) : 0];
}
