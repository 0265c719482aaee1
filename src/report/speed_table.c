#include "report/speed_table.h"

#include <math.h>

enum { INTERVAL = 4, PREPARATION = 5, PAYS_OFF = 7 };

static Figure figure_queries(double queries) {
    return figure_count((int64_t)fmin(queries, 1e18));
}

static const Column columns[] = {{"mean", figure_time},
                                 {"median", figure_time},
                                 {"95th", figure_time},
                                 {"speed-up", figure_ratio},
                                 [INTERVAL] = {"95% interval", figure_ratio},
                                 [PREPARATION] = {"prepares", figure_time},
                                 {"memory", figure_bytes},
                                 [PAYS_OFF] = {"pays off", figure_queries}};

const char speed_key[] =
    "Times are of the cases that a solver got right; medians and 95th percentiles are within "
    "0.8%.\n"
    "A speed-up is a geometric mean over cases. Preparation is the mean for a board, memory the\n"
    "most. By the mean time saved, it pays off after that many queries on a board.";

static void add_row(FigureTable *table, const Statistics *statistics, const Statistic *statistic) {
    const Interval speedup = batches_interval(&statistic->speedups);
    const bool is_reference = statistic->solver == statistic->reference;
    const double values[COUNT_OF(columns)] = {
        spread_mean(&statistic->times),
        spread_quantile(&statistic->times, 0.5),
        spread_quantile(&statistic->times, 0.95),
        speedup.ratio,
        is_reference ? (double)NAN : speedup.low,
        spread_mean(&statistic->prepare_times),
        statistic->most_bytes == ABSENT ? (double)NAN : (double)statistic->most_bytes,
        statistic_pays_off(statistics, statistic)};
    FigureRow *row = figure_table_add(table, statistic, values);
    if (!isnan(values[INTERVAL])) {
        snprintf(row->figures[INTERVAL].text, sizeof(Figure), "%.16s to %.16s",
                 figure_ratio(speedup.low).text, figure_ratio(speedup.high).text);
    }
    if (isnan(values[PAYS_OFF]) && !isnan(values[PREPARATION]) && !isnan(values[INTERVAL])) {
        row->figures[PAYS_OFF] = (Figure){"never"};
    }
}

static FigureTable table_from(const Statistics *statistics, const Statistic *first) {
    FigureTable table = {.columns = columns,
                         .column_count = COUNT_OF(columns),
                         .cases = statistic_cases_in_scope(statistics, first)};
    bool own_figures = false;
    for (const Statistic *each = first; each < statistics->items + statistics->count; each++) {
        if (each->scope == SCOPE_SET && each->set == first->set && each->moves == first->moves &&
            each->reference == first->reference) {
            add_row(&table, statistics, each);
            own_figures |= each->against_own_figures;
        }
    }
    table.title = format_string(
        "%s: %s%s%s%s", first->set, first->moves, first->reference ? ", against " : "",
        first->reference ? first->reference : "", own_figures ? " (its own figures)" : "");
    return table;
}

bool put_speed_tables(Text *text, const Report *report, size_t most, TableWriter *put) {
    const Statistics *statistics = &report->statistics;
    Lookup shown = {0};
    for (size_t i = 0; i < statistics->count && shown.count <= most; i++) {
        const Statistic *first = &statistics->items[i];
        const size_t before = shown.count;
        if (first->scope == SCOPE_SET &&
            lookup_add(&shown, key_of_names(first->set, first->moves, first->reference)) ==
                before &&
            before < most) {
            FigureTable table = table_from(statistics, first);
            put(text, &table);
            figure_table_free(&table);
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
