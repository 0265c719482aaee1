#include "report/speed_table.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

const char *const speed_titles[] = {"mean",         "median",   "95th",   "speed-up",
                                    "95% interval", "prepares", "memory", "pays off"};

const char speed_key[] =
    "Times are of the cases that a solver got right; medians and 95th percentiles are within "
    "0.8%.\n"
    "A speed-up is a geometric mean over cases. Preparation is the mean for a board, memory the\n"
    "most, and it pays off after that many queries on a board.";

static Figure figure_ratio(double ratio) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text, ratio >= 100 ? "%.0f" : "%#.3g", ratio);
    return figure;
}

static char *label_of(const Statistic *statistic) {
    const bool own = statistic->timers & 1U << TIMED_BY_PROGRAM;
    return format_string("%s%s%s%s", statistic->solver,
                         own                                             ? " (its own figures)"
                         : statistic->timers & 1U << TIMED_BY_ROUND_TRIP ? " (round trips)"
                                                                         : "",
                         statistic->too_long > 0 ? " (not optimal)" : "",
                         statistic->failed > 0 ? " (fails)" : "");
}

static SpeedRow row_for(const Statistics *statistics, const Statistic *statistic) {
    const Interval speedup = batches_interval(&statistic->speedups);
    const bool is_reference = statistic->solver == statistic->reference;
    const double values[SPEED_COLUMNS] = {
        spread_mean(&statistic->times),
        spread_quantile(&statistic->times, 0.5),
        spread_quantile(&statistic->times, 0.95),
        speedup.ratio,
        is_reference ? (double)NAN : speedup.low,
        spread_mean(&statistic->prepare_times),
        statistic->most_bytes == ABSENT ? (double)NAN : (double)statistic->most_bytes,
        statistic_pays_off(statistics, statistic)};
    static Figure (*const forms[SPEED_COLUMNS])(double) = {figure_time,  figure_time,  figure_time,
                                                           figure_ratio, figure_ratio, figure_time,
                                                           figure_bytes, NULL};
    static const Figure nothing = {"-"};
    SpeedRow row = {.statistic = statistic, .label = label_of(statistic)};
    for (size_t column = 0; column < SPEED_COLUMNS; column++) {
        row.figures[column] = isnan(values[column]) ? nothing
                              : forms[column]       ? forms[column](values[column])
                                              : figure_count((int64_t)fmin(values[column], 1e18));
    }
    if (!isnan(values[SPEED_INTERVAL])) {
        snprintf(row.figures[SPEED_INTERVAL].text, sizeof(Figure), "%.16s to %.16s",
                 figure_ratio(speedup.low).text, figure_ratio(speedup.high).text);
    }
    if (isnan(values[SPEED_PAYS_OFF]) && !isnan(values[SPEED_PREPARATION]) &&
        !isnan(values[SPEED_INTERVAL])) {
        row.figures[SPEED_PAYS_OFF] = (Figure){"never"};
    }
    return row;
}

static SpeedTable table_from(const Statistics *statistics, const Statistic *first) {
    SpeedTable table = {0};
    bool own_figures = false;
    for (const Statistic *each = first; each < statistics->items + statistics->count; each++) {
        if (each->scope == SCOPE_SET && each->set == first->set && each->moves == first->moves &&
            each->reference == first->reference) {
            APPEND(table.rows, table.count, row_for(statistics, each));
            own_figures |= each->against_own_figures;
        }
    }
    table.title = format_string(
        "%s: %s%s%s%s", first->set, first->moves, first->reference ? ", against " : "",
        first->reference ? first->reference : "", own_figures ? " (its own figures)" : "");
    return table;
}

bool put_speed_tables(Text *text, const Report *report, size_t most,
                      void (*put)(Text *text, const SpeedTable *table)) {
    const Statistics *statistics = &report->statistics;
    Lookup shown = {0};
    for (size_t i = 0; i < statistics->count && shown.count <= most; i++) {
        const Statistic *first = &statistics->items[i];
        const size_t before = shown.count;
        if (first->scope == SCOPE_SET &&
            lookup_add(&shown, key_of_names(first->set, first->moves, first->reference)) ==
                before &&
            before < most) {
            SpeedTable table = table_from(statistics, first);
            put(text, &table);
            for (size_t row = 0; row < table.count; row++) {
                free(table.rows[row].label);
            }
            free(table.rows);
            free(table.title);
        }
    }
    const bool all = shown.count <= most;
    lookup_free(&shown);
    return all;
}

bool speed_tables_are_wanted(const Report *report) {
    bool wanted = report->manifest.reference || report->boards.listed_count > 0;
    for (size_t i = 0; i < report->statistics.count; i++) {
        wanted |= report->statistics.items[i].timers & 1U << TIMED_BY_PROGRAM ||
                  report->statistics.items[i].scope == SCOPE_BUCKET;
    }
    return wanted;
}
