#include "report/map_table.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

static const Column columns[] = {
    {"right", figure_percent},     {"too long", figure_percent},   {"fewest on", figure_percent},
    {"times fewer", figure_ratio}, {"fastest on", figure_percent}, {"speed-up", figure_ratio},
    {"median time", figure_time},  {"prepares", figure_time},      {"memory", figure_bytes}};

const char map_key[] =
    "'fewest on' and 'fastest on' are the shares of cases on which a solver was right, and no\n"
    "right one expanded less or ran faster. 'times fewer' (nodes) and 'speed-up' are geometric\n"
    "means over the solver in the title. They and the median leave out a solver's failed cases.\n"
    "'prepares' and 'memory' are spent once, before the first case.";

typedef struct {
    const Statistic *first;
    int64_t cases;
} MapPlace;

static double share_or_nothing(int64_t part, int64_t whole) {
    return part > 0 ? (double)part / (double)whole : (double)NAN;
}

static void add_row(FigureTable *table, const Statistic *statistic) {
    const int64_t answered = statistic->answered;
    figure_table_add(
        table, statistic,
        (const double[COUNT_OF(columns)]){
            (double)(statistic->cases - statistic->too_long) / (double)answered,
            share_or_nothing(statistic->any_too_long, answered),
            share_or_nothing(statistic->fewest, answered), statistic_fewer_expansions(statistic),
            share_or_nothing(statistic->fastest, answered),
            batches_interval(&statistic->speedups).ratio, spread_quantile(&statistic->times, 0.5),
            spread_mean(&statistic->prepare_times),
            statistic->most_bytes == ABSENT ? (double)NAN : (double)statistic->most_bytes});
}

static FigureTable table_of(const Statistics *statistics, const MapPlace *map) {
    const Statistic *first = map->first;
    FigureTable table = {
        .columns = columns, .column_count = COUNT_OF(columns), .cases = map->cases};
    const Statistic *fastest = first;
    for (const Statistic *each = first; each < statistics->items + statistics->count; each++) {
        if (each->source == first->source && each->board == first->board &&
            each->moves == first->moves && each->answered > 0) {
            add_row(&table, each);
            fastest = each->fastest > fastest->fastest ? each : fastest;
        }
    }
    Text title = {0};
    const bool is_open = strcmp(first->board, OPEN_BOARDS) == 0;
    text_format(&title, "%s, %.*s%s: %s, %s case%s", first->source, (int)strcspn(first->board, ":"),
                first->board, is_open ? " boards" : " map", first->moves,
                figure_count(map->cases).text, plural(map->cases));
    if (first->reference) {
        text_format(&title, ", against %s", first->reference);
    }
    if (table.count > 1 && fastest->fastest > 0) {
        text_format(&title, "; %s is fastest on %s", fastest->solver,
                    figure_percent((double)fastest->fastest / (double)fastest->answered).text);
    }
    table.title = text_string(&title);
    return table;
}

static int order_by_cases(const void *first, const void *second) {
    const MapPlace *a = first;
    const MapPlace *b = second;
    return a->cases != b->cases ? ORDER_OF(b->cases, a->cases) : ORDER_OF(a->first, b->first);
}

size_t put_map_tables(Text *text, const Report *report, size_t most, TableWriter *put) {
    const Statistics *statistics = &report->statistics;
    MapPlace *maps = allocate(statistics->count, sizeof *maps);
    Lookup lookup = {0};
    for (size_t i = 0; i < statistics->count; i++) {
        const Statistic *each = &statistics->items[i];
        if (each->scope == SCOPE_MAP && each->answered > 0) {
            MapPlace *map =
                &maps[lookup_add(&lookup, key_of_names(each->source, each->board, each->moves))];
            *map = (MapPlace){map->first ? map->first : each,
                              statistic_cases_in_scope(statistics, each)};
        }
    }
    const size_t shown = LEAST(lookup.count, most);
    const size_t left = lookup.count - shown;
    array_sort(maps, lookup.count, sizeof *maps, order_by_cases);
    for (size_t i = 0; i < shown; i++) {
        FigureTable table = table_of(statistics, &maps[i]);
        put(text, &table);
        figure_table_free(&table);
    }
    lookup_free(&lookup);
    free(maps);
    return left;
}
