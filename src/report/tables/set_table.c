// The table of one benchmark set under one rule, as a paper would have it.
#include "report/tables/sections.h"

#include "store/file_names.h"

enum { INTERVAL = 1, FOLD = 5, PREPARATION = 8, PAYS_OFF = 10 };

static Figure figure_queries(double queries) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%.26s %s", figure_whole(queries).text,
             queries == 1 ? "query" : "queries");
    return figure;
}

static const Column columns[] = {{"speed-up", "typical", figure_ratio},
                                 [INTERVAL] = {"speed-up", "95% interval", figure_ratio},
                                 {"speed-up", "total", figure_ratio},
                                 {"times fewer nodes", "typical", figure_ratio},
                                 {"times fewer nodes", "total", figure_ratio},
                                 [FOLD] = {"time", "mean", figure_time},
                                 {"time", "median", figure_time},
                                 {"time", "95th", figure_time},
                                 [PREPARATION] = {"preparation", "time", figure_time},
                                 {"preparation", "memory", figure_bytes},
                                 [PAYS_OFF] = {"preparation", "pays off in", figure_queries}};

static void add_row(FigureTable *table, const Statistics *statistics, const Statistic *statistic) {
    const Ratios gain =
        ratios_inverse(pair_ratios(&statistic->against_reference, drift_within_run));
    const double values[COUNT_OF(columns)] = {
        gain.of[MEASURE_TIME].typical,
        NAN,
        gain.of[MEASURE_TIME].total,
        gain.of[MEASURE_NODES].typical,
        gain.of[MEASURE_NODES].total,
        spread_mean(&statistic->times),
        spread_quantile(&statistic->times, 0.5),
        spread_quantile(&statistic->times, 0.95),
        spread_mean(&statistic->prepare_times),
        statistic->most_bytes == ABSENT ? (double)NAN : (double)statistic->most_bytes,
        statistic_pays_off(statistics, statistic)};
    FigureRow *row = table_add_row(
        table, label_of_statistic(statistic, statistic_cases_in_scope(statistics, statistic)),
        values);
    if (statistic->solver != statistic->reference) {
        row_set_interval(row, INTERVAL, &gain);
    }
    if (isnan(values[PAYS_OFF]) && !isnan(values[PREPARATION]) && !isnan(row->values[INTERVAL])) {
        row->figures[PAYS_OFF] = (Figure){"never"};
    }
}

static FigureTable table_from(const Statistics *statistics, const Statistic *first) {
    FigureTable table = {columns, COUNT_OF(columns), .fold = FOLD};
    bool own_figures = false;
    for (const Statistic *each = first; each < statistics->items + statistics->count; each++) {
        if (each->scope == SCOPE_SET && each->set == first->set && each->moves == first->moves &&
            each->reference == first->reference) {
            add_row(&table, statistics, each);
            own_figures |= each->solver == each->reference && each->timers & 1U << TIMED_BY_PROGRAM;
        }
    }
    table.title = format_string(
        "%s: %s%s%s%s", first->set, first->moves, first->reference ? ", against " : "",
        first->reference ? first->reference : "", own_figures ? " (its own figures)" : "");
    return table;
}

static size_t put_sets(Text *text, const Report *report, size_t most, TableWriter *write) {
    const Statistics *statistics = &report->statistics;
    Lookup sets = {0};
    for (const Statistic *first = statistics->items; first < statistics->items + statistics->count;
         first++) {
        const size_t before = sets.count;
        if (first->scope == SCOPE_SET &&
            lookup_add(&sets, key_of_names(first->set, first->moves, first->reference)) == before &&
            before < most) {
            FigureTable table = table_from(statistics, first);
            write(text, &table, before == 0);
            figure_table_free(&table);
        }
    }
    const size_t count = sets.count;
    lookup_free(&sets);
    return count;
}

const TableSection set_section = {
    "Speed and preparation, by benchmark set",
    "Here above 1 is better. 'typical' is a geometric mean over the cases, and 'total' the ratio "
    "of their sums. Times leave out a solver's failed cases, and medians and 95th percentiles "
    "are within 0.8%. Preparation is the mean for a board and its memory the most; by the mean "
    "time saved, it pays off after that many queries on one board.",
    STATISTICS_FILE, put_sets};
