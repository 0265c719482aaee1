// The statistics for programs to read: statistics.csv, and the same lines in summary.json.
#include "report/formats.h"

#include "store/file_names.h"
#include "support/escape.h"
#include "support/memory.h"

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
    const Interval speedup = batches_interval(&statistic->speedups);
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
    add_figure(object, "speedup", speedup.ratio);
    add_figure(object, "speedup_low", speedup.low);
    add_figure(object, "speedup_high", speedup.high);
    json_add_integer(object, "boards_prepared", statistic->boards);
    add_figure(object, "prepare_mean_ns", spread_mean(&statistic->prepare_times));
    json_add_integer(object, "most_bytes", statistic->most_bytes);
    add_figure(object, "pays_off_after", statistic_pays_off(statistics, statistic));
    json_add_integer(object, "answered", statistic->answered);
    json_add_integer(object, "fastest", statistic->fastest);
    json_add_integer(object, "fewest_expansions", statistic->fewest);
    add_figure(object, "times_fewer_expansions", statistic_fewer_expansions(statistic));
    return object;
}

// Sets first, then maps, then buckets.
static void put_each(Text *text, const Statistics *statistics,
                     void (*put)(Text *text, const cJSON *object)) {
    for (Scope scope = 0; scope < SCOPE_COUNT; scope++) {
        for (size_t i = 0; i < statistics->count; i++) {
            if (statistics->items[i].scope == scope) {
                cJSON *object = statistic_to_json(statistics, &statistics->items[i]);
                put(text, object);
                cJSON_Delete(object);
            }
        }
    }
}

static void put_csv_line(Text *text, const cJSON *object) {
    for (const cJSON *item = object->child; item; item = item->next) {
        if (cJSON_IsString(item)) {
            put_csv(text, item->valuestring);
        } else if (cJSON_IsNumber(item)) {
            text_format(text, "%.0f", item->valuedouble);
        } else if (cJSON_IsRaw(item) && strcmp(item->valuestring, "null") != 0) {
            text_put(text, item->valuestring);
        }
        text_char(text, item->next ? ',' : '\n');
    }
}

void put_statistics_csv(Text *text, const Report *report) {
    cJSON *sample = statistic_to_json(&report->statistics, &(Statistic){0});
    for (const cJSON *item = sample->child; item; item = item->next) {
        text_format(text, "%s%c", item->string, item->next ? ',' : '\n');
    }
    cJSON_Delete(sample);
    put_each(text, &report->statistics, put_csv_line);
}

static void put_json_line(Text *text, const cJSON *object) {
    text_put(text, text->data[text->length - 1] == '[' ? "\n\t\t" : ",\n\t\t");
    char *line = require_memory(cJSON_PrintUnformatted(object));
    text_put(text, line);
    free(line);
}

void put_statistics_json(Text *text, const Report *report) {
    text_char(text, '[');
    put_each(text, &report->statistics, put_json_line);
    text_put(text, "\n\t]");
}
