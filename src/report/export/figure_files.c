// summary.csv and statistics.csv, which have the same figures as summary.json.
#include "app/escape.h"
#include "report/export/export.h"
#include "store/summary_file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void add_figure(cJSON *object, const char *key, double figure) {
    char digits[32];
    snprintf(digits, sizeof digits, fabs(figure) >= 1e6 ? "%.0f" : "%.7g", figure);
    cJSON_AddRawToObject(object, key, isfinite(figure) ? digits : "null");
}

static cJSON *statistic_to_json(const Statistics *statistics, const Statistic *statistic) {
    static const char *const scopes[] = {"set", "map", "bucket"};
    const Ratios gain =
        ratios_inverse(pair_ratios(&statistic->against_reference, drift_within_run));
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "scope", scopes[statistic->scope]);
    json_add_text(object, "set", statistic->set);
    json_add_text(object, "source", statistic->source);
    json_add_text(object, "board", statistic->board);
    json_add_integer(object, "bucket", statistic->bucket);
    json_add_text(object, "moves", statistic->moves);
    json_add_text(object, "solver", statistic->solver);
    json_add_integer(object, "cases", statistic->cases);
    json_add_integer(object, "failed", statistic->failed);
    json_add_integer(object, "suboptimal", statistic->too_long);
    json_add_text(object, "timed_by", totals_timed_by(&(Totals){.timers = statistic->timers}));
    add_figure(object, "time_mean_ns", spread_mean(&statistic->times));
    add_figure(object, "time_median_ns", spread_quantile(&statistic->times, 0.5));
    add_figure(object, "time_p95_ns", spread_quantile(&statistic->times, 0.95));
    add_figure(object, "expanded_mean", spread_mean(&statistic->expansions));
    add_figure(object, "expanded_median", spread_quantile(&statistic->expansions, 0.5));
    add_figure(object, "expanded_p95", spread_quantile(&statistic->expansions, 0.95));
    json_add_text(object, "reference", statistic->reference);
    add_figure(object, "speedup", gain.of[MEASURE_TIME].typical);
    add_figure(object, "speedup_low", gain.time_low);
    add_figure(object, "speedup_high", gain.time_high);
    json_add_integer(object, "boards_prepared", statistic->boards);
    add_figure(object, "prepare_mean_ns", spread_mean(&statistic->prepare_times));
    json_add_integer(object, "most_bytes", statistic->most_bytes);
    add_figure(object, "pays_off_after", statistic_pays_off(statistics, statistic));
    json_add_integer(object, "answered", statistic->answered);
    json_add_integer(object, "fastest", statistic->best[MEASURE_TIME]);
    json_add_integer(object, "fewest_expansions", statistic->best[MEASURE_NODES]);
    add_figure(object, "times_fewer_expansions", gain.of[MEASURE_NODES].typical);
    add_figure(object, "speedup_total", gain.of[MEASURE_TIME].total);
    add_figure(object, "times_fewer_expansions_total", gain.of[MEASURE_NODES].total);
    return object;
}

// NOLINTNEXTLINE(misc-no-recursion): a group's verdicts are an object within it
static void put_cells(Text *text, const cJSON *object, bool of_header) {
    for (const cJSON *item = object->child; item; item = item->next) {
        if (cJSON_IsObject(item)) {
            put_cells(text, item, of_header);
        } else if (of_header || cJSON_IsString(item)) {
            put_csv(text, of_header ? item->string : item->valuestring);
            if (of_header && strcmp(item->string, "no-path") == 0) {
                text->data[text->length - strlen("-path")] = '_';
            }
        } else if (cJSON_IsNumber(item)) {
            text_format(text, item->valuedouble == floor(item->valuedouble) ? "%.0f" : "%.10g",
                        item->valuedouble);
        } else if (cJSON_IsBool(item) ||
                   (cJSON_IsRaw(item) && strcmp(item->valuestring, "null") != 0)) {
            text_put(text, cJSON_IsRaw(item) ? item->valuestring : cJSON_IsTrue(item) ? "1" : "0");
        }
        text_put(text, item->next ? "," : "");
    }
}

// It frees the object.
static void put_csv_line(Text *text, cJSON *object, bool of_header) {
    put_cells(text, object, of_header);
    text_char(text, '\n');
    cJSON_Delete(object);
}

// Sets first, then maps, then buckets.
static void put_each(Text *text, const Statistics *statistics, bool as_json) {
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        for (const Statistic *each = statistics->items;
             each < statistics->items + statistics->count; each++) {
            if (each->scope == scope && as_json) {
                cJSON *object = statistic_to_json(statistics, each);
                text_put(text, text->data[text->length - 1] == '[' ? "\n\t\t" : ",\n\t\t");
                put_json(text, object, false);
                text->length--;
                cJSON_Delete(object);
            } else if (each->scope == scope) {
                put_csv_line(text, statistic_to_json(statistics, each), false);
            }
        }
    }
}

void put_statistics_csv(Text *text, const Report *report) {
    put_csv_line(text, statistic_to_json(&report->statistics, &(Statistic){0}), true);
    put_each(text, &report->statistics, false);
}

void put_statistics_json(Text *text, const Report *report) {
    text_char(text, '[');
    put_each(text, &report->statistics, true);
    text_put(text, "\n\t]");
}

// The groups, and then a total for each solver.
void put_summary_csv(Text *text, const Report *report) {
    const Summary *summary = &report->summary;
    size_t count = 0;
    Group *totals = summary_regroup(summary, false, false, &count);
    put_csv_line(text, group_to_json(&(Group){0}, false), true);
    for (size_t i = 0; i < summary->group_count + count; i++) {
        Group group =
            i < summary->group_count ? summary->groups[i] : totals[i - summary->group_count];
        group.source = group.source ? group.source : "total";
        put_csv_line(
            text,
            group_to_json(&group, names_has(&report->manifest.expression_solvers, group.solver)),
            false);
    }
    free(totals);
}
