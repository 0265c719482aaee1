// The statistics in summary.json.
#include "report/columns.h"

static void add_group(cJSON *list, const Report *report, const Group *group) {
    const Totals *totals = &group->totals;
    cJSON *object = json_append_object(list);
    json_add_text(object, "source", group->source);
    json_add_text(object, "moves", group->moves);
    json_add_text(object, "solver", group->solver);
    json_add_integer(object, "cases", totals->cases);
    json_add_integer(object, "failed", totals->failed);
    cJSON *verdicts = cJSON_AddObjectToObject(object, "verdicts");
    for (size_t verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        json_add_integer(verdicts, verdict_names[verdict], totals->verdicts[verdict]);
    }
    json_add_integer(object, "expanded", totals->counted ? totals->expanded : ABSENT);
    json_add_integer(object, "generated", totals_are_ours(totals) ? totals->generated : ABSENT);
    json_add_integer(object, "reopened", totals_are_ours(totals) ? totals->reopened : ABSENT);
    json_add_integer(object, "time_ns", totals->timed ? totals->time_ns : ABSENT);
    json_add_text(object, "timed_by", totals_timed_by(totals));
    json_add_integer(object, "below_clock", totals->below_clock);
    cJSON_AddBoolToObject(object, "expression", solver_is_interpreted(report, group->solver));
    const bool has_paths =
        totals->verdicts[VERDICT_OPTIMAL] + totals->verdicts[VERDICT_SUBOPTIMAL] > 0;
    json_set(object, "cost_ratio_mean",
             has_paths ? cJSON_CreateNumber(1 + totals_mean_excess(totals)) : cJSON_CreateNull());
    json_set(object, "cost_ratio_max",
             has_paths ? cJSON_CreateNumber(1 + totals->worst_excess) : cJSON_CreateNull());
}

void fill_summary_json(Report *report) {
    cJSON *groups = cJSON_CreateArray();
    for (size_t i = 0; i < report->tally.group_count; i++) {
        add_group(groups, report, &report->tally.groups[i]);
    }
    json_set(report->manifest, "cases", cJSON_CreateNumber((double)report->tally.cases));
    json_set(report->manifest, "failed", cJSON_CreateNumber((double)report->tally.failed));
    json_set(report->manifest, "groups", groups);
}
