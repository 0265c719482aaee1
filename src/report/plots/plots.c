#include "report/plots/plots.h"

#include "analysis/rule_results.h"
#include "app/assets.h"
#include "app/child.h"
#include "app/memory.h"
#include "report/plots/plot_data.h"
#include "store/ownership.h"

#include <stdlib.h>

// In the order of plot_kinds.

static const struct {
    const char *script;
    uint32_t needs;
    const char *caption;
} kinds[] = {
    {expansions_gp, HAS_SAMPLES, "Expansions against optimal length, on a sample of the cases"},
    {time_gp, HAS_TIMES,
     "Time per case: the bar is the mean, which ranks the solvers as the total does, and the "
     "diamond is the typical case"},
    {suboptimal_gp, HAS_ANSWERS,
     "Share of answers that are not right; the hatched part is worse than too long"},
    {cactus_gp, HAS_SOLVED,
     "Cases answered optimally within a time limit; lower and further right is better"},
    {versus_gp, HAS_PAIRS,
     "Each solver's expansions against the first solver's; below the line is fewer"},
    {tradeoff_gp, HAS_COSTS,
     "Cost against the mean time, as in the total; bottom left is best. A solver with an invalid "
     "or missing answer has no "
     "point"},
    {speedup_gp, HAS_SPEEDUPS,
     "Typical speed-up over the reference against path length; higher is better"},
    {memory_gp, HAS_MEMORY,
     "Mean query time, as in the total, against memory; no optimal solver beats a ringed one in "
     "both"},
};

static bool is_drawable(const PlotSet *set, size_t kind) {
    return (set->inputs & kinds[kind].needs) != 0;
}

static bool collect(Report *report, const PlotSet *set, size_t kind, const char *work,
                    const char *folder, Plots *plots, Error *error) {
    const char *moves = set->groups[0].moves;
    char *drawn = format_string("%s/%s.drawn", work, plot_kinds[kind]);
    const FilePath name =
        path_join(PLOTS_FOLDER, plot_file_name(plot_kinds[kind], moves, set->for_pdf).text);
    const char *ending = set->for_pdf ? "%%EOF" : "</svg>";
    Text raw = {0};
    Text svg = {0};
    bool good = true;
    if (file_load(drawn, &raw, &(Error){0}) &&
        memmem(text_string(&raw), raw.length, ending, strlen(ending))) {
        if (set->for_pdf) {
            // The signature becomes a comment.
            text_add(&svg, raw.data, raw.length);
            text_char(&svg, '%');
        } else {
            put_plot_with_names(&svg, raw.data, report, set);
            APPEND(plots->items, plots->count,
                   (Plot){intern(name.text), moves, kinds[kind].caption});
        }
        put_plot_signature(&svg, path_base(name.text));
        good = folder_create(path_join(folder, PLOTS_FOLDER).text, error) &&
               file_save(path_join(folder, name.text).text, &svg, error);
    } else {
        names_add(&report->manifest.plot_notes,
                  "Some plots were left out, as gnuplot failed to draw them; it must be "
                  "version 5.4 or later, and have pdfcairo for PDF.");
    }
    remove(drawn);
    text_free(&raw);
    text_free(&svg);
    free(drawn);
    return good;
}

static bool draw_rule(Report *report, PlotSet *set, const char *folder, Plots *plots,
                      bool *has_gnuplot, Error *error) {
    const FilePath work = path_join(folder, "drawing");
    Text script = {0};
    bool good =
        folder_create(work.text, error) && plot_data_write(report, set, work.text, &script, error);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (is_drawable(set, kind)) {
            text_format(&script, "%s%sdrawn = \"%s.drawn\"\n%s", style_gp, kinds[kind].script,
                        plot_kinds[kind], finish_gp);
        }
    }
    good = good && file_save(path_join(work.text, "all.gp").text, &script, error);
    *has_gnuplot = !good || run_program((char *const[]){"gnuplot", "-d", "all.gp", NULL}, work.text,
                                        "log") != -1;
    for (size_t kind = 0; good && *has_gnuplot && kind < COUNT_OF(kinds); kind++) {
        good =
            !is_drawable(set, kind) || collect(report, set, kind, work.text, folder, plots, error);
    }
    tree_remove(work.text);
    text_free(&script);
    return good;
}

bool draw_plots(Report *report, const char *folder, bool with_pdf, Plots *plots, Error *error) {
    RuleResults rules = rule_results(report, false);
    bool good = true;
    bool has_gnuplot = true;
    for (const RuleResult *rule = rules.items;
         good && has_gnuplot && rule < rules.items + rules.count; rule++) {
        const bool has_series =
            rule->count > 0 && series_find(&report->series, rule->moves, rule->groups->solver);
        PlotSet set = {rule->groups, has_series ? LEAST(rule->count, MOST_PLOTTED_SOLVERS) : 0,
                       false, 0};
        if (set.count < rule->count) {
            names_add(
                &report->manifest.plot_notes,
                "The plots show only the first 12 rules, and the first 20 solvers under each.");
        }
        good = !has_series || draw_rule(report, &set, folder, plots, &has_gnuplot, error);
        set.for_pdf = true;
        good = good && (!has_series || !with_pdf ||
                        draw_rule(report, &set, folder, plots, &has_gnuplot, error));
    }
    if (!has_gnuplot) {
        names_add(&report->manifest.plot_notes,
                  "The plots were left out, as gnuplot was not found. Install it, "
                  "then run `pathrace report` on the folder.");
    }
    rule_results_free(&rules);
    return good;
}
