// The table of one map under one rule. Those with the most cases come first.
#include "report/tables/sections.h"

#include "app/files.h"
#include "app/memory.h"
#include "store/file_names.h"

#include <stdlib.h>

static const Column columns[] = {{"", "right", figure_percent},
                                 {"", "too long", figure_percent},
                                 RATIO_COLUMNS,
                                 {"time", "median", figure_time},
                                 {"best on", "nodes", figure_percent},
                                 {"best on", "time", figure_percent},
                                 {"preparation", "time", figure_time},
                                 {"preparation", "memory", figure_bytes}};

typedef struct {
    const Statistic *first;
    int64_t cases;
} MapPlace;

static void add_row(FigureTable *table, const Statistic *statistic, int64_t cases) {
    const double answered = (double)statistic->answered;
    const Ratios ratios = pair_ratios(&statistic->against_reference, drift_within_run);
    table_add_row(
        table, label_of_statistic(statistic, cases),
        (const double[COUNT_OF(columns)]){
            (double)statistic->right / answered,
            above_zero((double)statistic->any_too_long) / answered, RATIO_VALUES(ratios),
            spread_quantile(&statistic->times, 0.5),
            above_zero((double)statistic->best[MEASURE_NODES]) / answered,
            above_zero((double)statistic->best[MEASURE_TIME]) / answered,
            spread_mean(&statistic->prepare_times),
            statistic->most_bytes == ABSENT ? (double)NAN : (double)statistic->most_bytes});
}

// A map with no file is told from the others by the start of its hash. The caller frees it.
static char *name_of_map(const Manifest *manifest, const Statistic *map) {
    const char *hash = strchr(map->board, ':');
    if (!hash) {
        return format_string("%s boards", map->board);
    }
    const char *file = manifest_map_file(manifest, map->board);
    const int size_length = (int)(hash - map->board);
    if (!file) {
        return format_string("%.*s map %.6s", size_length, map->board, hash + 1);
    }
    const size_t folder = (size_t)(path_base(map->source) - map->source);
    return format_string("%.*s map %s", size_length, map->board,
                         strncmp(file, map->source, folder) == 0 ? file + folder : file);
}

static FigureTable table_of(const Report *report, const MapPlace *map) {
    const Statistics *statistics = &report->statistics;
    const Statistic *first = map->first;
    char *name = name_of_map(&report->manifest, first);
    FigureTable table = {columns, COUNT_OF(columns), .fold = 7,
                         .title =
                             format_string("%s, %s: %s, %s case%s%s%s", first->source, name,
                                           first->moves, figure_count(map->cases).text,
                                           plural(map->cases), first->reference ? ", against " : "",
                                           first->reference ? first->reference : "")};
    free(name);
    for (const Statistic *each = first; each < statistics->items + statistics->count; each++) {
        if (each->source == first->source && each->board == first->board &&
            each->moves == first->moves && each->answered > 0) {
            add_row(&table, each, map->cases);
        }
    }
    return table;
}

static int order_by_cases(const void *first, const void *second) {
    const MapPlace *a = first;
    const MapPlace *b = second;
    return a->cases != b->cases ? ORDER_OF(b->cases, a->cases) : ORDER_OF(a->first, b->first);
}

static size_t put_maps(Text *text, const Report *report, size_t most, TableWriter *write) {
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
    const size_t count = lookup.count;
    array_sort(maps, count, sizeof *maps, order_by_cases);
    for (size_t i = 0; i < LEAST(count, most); i++) {
        FigureTable table = table_of(report, &maps[i]);
        write(text, &table, i == 0);
        figure_table_free(&table);
    }
    lookup_free(&lookup);
    free(maps);
    return count;
}

const TableSection map_section = {
    "Map by map",
    RATIO_KEY
    " They and the median leave out a solver's failed cases. 'best on' is the share of cases on "
    "which it was "
    "right, and no right solver did better. Preparation is spent once, before the first case.",
    STATISTICS_FILE, put_maps};
