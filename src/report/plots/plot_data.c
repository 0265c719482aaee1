#include "report/plots/plot_data.h"

#include "analysis/outlay.h"
#include "app/console.h"
#include "app/escape.h"
#include "app/files.h"
#include "app/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define PLACEHOLDER "NAME"

// What fits across a plot.
enum { LONGEST_LABEL = 46, LEAST_FOR_NAME = 12 };

// Okabe and Ito's colours, then Paul Tol's: both sets were made for colour-blind readers.
static const uint32_t colours[] = {0x000000, 0xe69f00, 0xd55e00, 0x0072b2, 0x009e73,
                                   0xcc79a7, 0x56b4e9, 0x332288, 0x999933, 0x882255,
                                   0x44aa99, 0x888888, 0xaa4499, 0x117733, 0xddcc77};
static const int32_t marks[] = {6, 4, 8, 7, 12, 2, 10, 5, 1, 9, 13};

// A solver's place in the whole run, so that it looks the same in every plot.
static size_t look_of(const Summary *summary, const char *solver) {
    Lookup lookup = {0};
    size_t place = 0;
    for (size_t i = 0; i < summary->group_count; i++) {
        place = lookup_add(&lookup, key_of_names(NULL, NULL, summary->groups[i].solver));
        if (summary->groups[i].solver == solver) {
            break;
        }
    }
    lookup_free(&lookup);
    return place;
}

static void add_remark(Text *remarks, const char *remark) {
    if (remark) {
        text_format(remarks, "%s%s", remarks->length > 0 ? ", " : " (", remark);
    }
}

static char *label_of(const Report *report, const Group *group) {
    const int64_t answered = totals_answered(&group->totals);
    const bool timed_elsewhere = group->totals.timers & ~(1U << TIMED_BY_PATHRACE);
    const char *timer = timed_elsewhere ? totals_timed_by(&group->totals)
                        : names_has(&report->manifest.expression_solvers, group->solver)
                            ? "expression"
                            : NULL;
    Text remark = {0};
    add_remark(&remark, timer);
    add_remark(&remark, group->totals.broken > 0 ? "fails" : NULL);
    if (group->totals.verdicts[VERDICT_SKIPPED] > 0) {
        add_remark(&remark, figure_count(answered).text);
        text_format(&remark, " case%s", plural(answered));
    }
    text_put(&remark, remark.length > 0 ? ")" : "");
    char *name = shorten(group->solver,
                         LONGEST_LABEL - LEAST(remark.length, LONGEST_LABEL - LEAST_FOR_NAME));
    char *label = format_string("%s%s", name, text_string(&remark));
    free(name);
    text_free(&remark);
    return label;
}

static size_t longest_label(const Report *report, const PlotSet *set) {
    size_t longest = 0;
    for (size_t i = 0; i < set->count; i++) {
        char *label = label_of(report, &set->groups[i]);
        longest = GREATEST(longest, strlen(label));
        free(label);
    }
    return longest;
}

// gnuplot takes a quotation mark in a table as the end of a field, or its start.
static void put_label_as_data(Text *text, const Report *report, const Group *group) {
    char *label = label_of(report, group);
    Text valid = {0};
    put_valid(&valid, label);
    for (const char *each = text_string(&valid); *each; each++) {
        if (*each == '"' || *each == '\\') {
            text_put(text, *each == '"' ? "\u201d" : "\u2216");
        } else {
            text_char(text, (char)((uint8_t)*each < ' ' ? ' ' : *each));
        }
    }
    text_free(&valid);
    free(label);
}

void put_plot_with_names(Text *text, const char *svg, const Report *report, const PlotSet *set) {
    for (const char *found = NULL; (found = strstr(svg, PLACEHOLDER)) != NULL;) {
        text_add(text, svg, (size_t)(found - svg));
        char *end = NULL;
        const size_t index = strtoul(found + strlen(PLACEHOLDER), &end, 10);
        char *label = label_of(report, &set->groups[index % set->count]);
        put_markup(text, label);
        free(label);
        svg = end;
    }
    text_put(text, svg);
}

static uint32_t put_samples(Text *text, const Series *series, UNUSED const Series *first) {
    for (size_t i = 0; i < series->sample_count; i++) {
        text_format(text, "%.10g\t%.0f\n", series->samples[i].optimal, series->samples[i].expanded);
    }
    return HAS_SAMPLES;
}

static uint32_t put_cactus(Text *text, const Series *series, UNUSED const Series *first) {
    int64_t solved = 0;
    for (size_t bin = 0; bin < TIME_BINS; bin++) {
        if (series->solved_within[bin] > 0) {
            solved += series->solved_within[bin];
            text_format(text, "%" PRId64 "\t%g\n", solved, time_bin_ns(bin) / 1e9);
        }
    }
    return HAS_SOLVED;
}

static uint32_t put_pairs(Text *text, const Series *series, const Series *first) {
    for (size_t i = 0; series != first && i < series->sample_count; i++) {
        for (size_t j = 0; j < first->sample_count; j++) {
            if (first->samples[j].number == series->samples[i].number) {
                text_format(text, "%.0f\t%.0f\n", first->samples[j].expanded,
                            series->samples[i].expanded);
            }
        }
    }
    return HAS_PAIRS;
}

static uint32_t put_speedups(Text *text, const Series *series, const Series *first) {
    for (size_t bin = 0; bin < series->cost_bins; bin++) {
        const Ratio time =
            pair_ratios(&series->by_cost[bin].against_reference, drift_within_run).of[MEASURE_TIME];
        if (time.cases > 0) {
            text_format(text, "%g\t%g\n",
                        exp(series->by_cost[bin].cost_logarithms / (double)time.cases),
                        1 / time.typical);
        }
    }
    return series == first ? 0 : HAS_SPEEDUPS;
}

// On the log scale, no memory stands well to the left of the least.
static bool write_outlays(const Report *report, PlotSet *set, const char *folder, Text *script,
                          Error *error) {
    Outlay outlays[MOST_PLOTTED_SOLVERS];
    Outlay front[MOST_PLOTTED_SOLVERS];
    const size_t front_count = find_outlays(report, set->groups, set->count, outlays, front);
    double least = INFINITY;
    for (size_t i = 0; i < set->count; i++) {
        if (outlays[i].bytes > 0 && outlays[i].mean_ns > 0) {
            least = fmin(least, outlays[i].bytes);
            set->inputs |= HAS_MEMORY;
        }
    }
    const double none = pow(10, floor(log10(fmin(least, 1e18))) - 1);
    text_format(script, "no_bytes = %e\n", none);
    bool good = true;
    for (int32_t is_front = 0; good && is_front < 2; is_front++) {
        Text table = {0};
        for (size_t i = 0; i < (is_front ? front_count : set->count); i++) {
            const Outlay *each = is_front ? &front[i] : &outlays[i];
            text_format(&table, "%g\t%g\n", each->bytes == 0 ? none : each->bytes,
                        each->mean_ns / 1e9);
        }
        good = file_save(path_join(folder, is_front ? "front.tsv" : "outlays.tsv").text, &table,
                         error);
        text_free(&table);
    }
    return good;
}

static const Series *series_of(const Report *report, const Group *group) {
    return series_find(&report->series, group->moves, group->solver);
}

static bool write_series(const Report *report, PlotSet *set, const char *folder, Error *error) {
    static const struct {
        const char *name;
        uint32_t (*put)(Text *text, const Series *series, const Series *first);
    } tables[] = {{"samples", put_samples},
                  {"cactus", put_cactus},
                  {"versus", put_pairs},
                  {"speedup", put_speedups}};
    bool good = true;
    for (size_t i = 0; good && i < set->count * COUNT_OF(tables); i++) {
        const size_t solver = i / COUNT_OF(tables);
        Text text = {0};
        const uint32_t input = tables[i % COUNT_OF(tables)].put(
            &text, series_of(report, &set->groups[solver]), series_of(report, &set->groups[0]));
        set->inputs |= text.length > 0 ? input : 0;
        char name[32];
        snprintf(name, sizeof name, "%s-%zu.tsv", tables[i % COUNT_OF(tables)].name, solver + 1);
        good = file_save(path_join(folder, name).text, &text, error);
        text_free(&text);
    }
    return good;
}

// A line of solvers.tsv; time.gp names its columns.
static void put_solver(Text *table, const Report *report, const PlotSet *set, size_t index,
                       uint32_t colour) {
    const Totals *totals = &set->groups[index].totals;
    const double answered = (double)totals_answered(totals);
    const double unusable = (double)totals_unusable(totals) / answered;
    const double wrong = 1 - (double)totals_right(totals) / answered;
    text_format(table, "%zu\t%u\t", index + 1, colour);
    if (set->for_pdf) {
        put_label_as_data(table, report, &set->groups[index]);
    } else {
        text_format(table, PLACEHOLDER "%02zu", index);
    }
    text_format(table, "\t%g\t%g\t%g\t%s\t%g\t%s", totals_mean_ns(totals) / 1e9, 100 * wrong,
                unusable > 0 ? (double)NAN : 100 * totals_mean_excess(totals),
                figure_time(totals_mean_ns(totals)).text, 100 * unusable,
                figure_percent(wrong).text);
    text_format(table, "\t%g\n", series_typical_ns(series_of(report, &set->groups[index])) / 1e9);
}

bool plot_data_write(const Report *report, PlotSet *set, const char *folder, Text *script,
                     Error *error) {
    Text table = {0};
    double least_seconds = INFINITY;
    double most_excess = 0;
    text_format(script,
                "rule = \"%s\"\ncount = %zu\narray names[count]\narray colours[count]\narray "
                "marks[count]\n",
                set->groups[0].moves, set->count);
    for (size_t i = 0; i < set->count; i++) {
        const Totals *totals = &set->groups[i].totals;
        const size_t look = look_of(&report->summary, set->groups[i].solver);
        const uint32_t colour = colours[look % COUNT_OF(colours)];
        const bool is_timed = totals->time_ns > 0;
        set->inputs |= HAS_ANSWERS | (is_timed ? HAS_TIMES : 0U) |
                       (is_timed && totals_unusable(totals) == 0 ? HAS_COSTS : 0U);
        least_seconds =
            fmin(least_seconds, fmin(totals_mean_ns(totals),
                                     series_typical_ns(series_of(report, &set->groups[i]))) /
                                    1e9);
        most_excess = fmax(most_excess, 100 * totals_mean_excess(totals));
        text_format(script, "colours[%zu] = \"#%06x\"\nmarks[%zu] = %d\n", i + 1, colour, i + 1,
                    marks[look % COUNT_OF(marks)]);
        put_solver(&table, report, set, i, colour);
    }
    text_format(script, "least_seconds = %e\nmost_excess = %e\n", fmin(least_seconds, 1e9),
                most_excess > 0 ? most_excess : 1);
    text_format(script, "pdf = %d\nlongest_name = %zu\n", set->for_pdf, longest_label(report, set));
    const bool good = file_save(path_join(folder, "solvers.tsv").text, &table, error) &&
                      write_outlays(report, set, folder, script, error) &&
                      write_series(report, set, folder, error);
    text_free(&table);
    return good;
}
