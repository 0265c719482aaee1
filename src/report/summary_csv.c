// summary.csv: the groups, then a total for each solver.
#include "report/columns.h"

#include "support/escape.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_sum(Text *text, bool present, int64_t sum) {
    text_char(text, ',');
    if (present) {
        text_format(text, "%" PRId64, sum);
    }
}

static void put_group(Text *text, const Report *report, const Group *group) {
    const Totals *totals = &group->totals;
    put_csv(text, group->source ? group->source : "total");
    text_format(text, ",%s,", group->moves ? group->moves : "");
    put_csv(text, group->solver);
    put_sum(text, true, totals->cases);
    put_sum(text, true, totals->failed);
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        put_sum(text, true, totals->verdicts[verdict]);
    }
    put_sum(text, totals->counted > 0, totals->expanded);
    put_sum(text, totals_are_ours(totals), totals->generated);
    put_sum(text, totals_are_ours(totals), totals->reopened);
    put_sum(text, totals->timed > 0, totals->time_ns);
    text_format(text, ",%s,%" PRId64 ",%d,", totals_timed_by(totals), totals->below_clock,
                solver_is_interpreted(report, group->solver));
    if (totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_SUBOPTIMAL] > 0) {
        text_format(text, "%.10g,%.10g\n", 1 + totals_mean_excess(totals),
                    1 + totals->worst_excess);
    } else {
        text_put(text, ",\n");
    }
}

void put_summary_csv(Text *text, const Report *report) {
    text_put(text, "source,moves,solver,cases,failed,optimal,no_path,suboptimal,skipped,limit,"
                   "missed,invalid,error,"
                   "expanded,generated,reopened,time_ns,timed_by,below_clock,expression,cost_ratio_"
                   "mean,cost_ratio_max\n");
    for (size_t i = 0; i < report->summary.group_count; i++) {
        put_group(text, report, &report->summary.groups[i]);
    }
    size_t count = 0;
    Group *totals = summary_regroup(&report->summary, false, false, &count);
    for (size_t i = 0; i < count; i++) {
        put_group(text, report, &totals[i]);
    }
    free(totals);
}
