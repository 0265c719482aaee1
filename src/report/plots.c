// Has gnuplot draw each rule's plots.
#include "report/assets.h"
#include "report/columns.h"
#include "report/plot_data.h"
#include "store/folder.h"
#include "store/manifest.h"
#include "support/child.h"

#include <stdlib.h>

enum { MOST_PLOTTED_RULES = 12 };

static const struct {
    const char *name;
    const char *script;
    uint32_t needs;
    const char *caption;
} kinds[] = {
    {"expansions", plot_expansions, HAS_SAMPLES,
     "Expansions against optimal length, on a sample of the cases"},
    {"time", plot_time, HAS_TIMES, "Mean time per case"},
    {"suboptimal", plot_suboptimal, HAS_PATHS, "Share of suboptimal answers"},
    {"cactus", plot_cactus, HAS_SOLVED,
     "Cases answered optimally within a time limit; lower and further right is better"},
    {"versus", plot_versus, HAS_PAIRS,
     "Each solver's expansions against the first solver's; below the line is fewer"},
    {"tradeoff", plot_tradeoff, HAS_TIMES, "Cost against speed; bottom left is best"},
};

static bool is_drawable(const Cast *cast, size_t kind) {
    return (cast->inputs & kinds[kind].needs) != 0;
}

static bool collect(const Report *report, const Cast *cast, size_t kind, const char *work,
                    const char *folder, cJSON *plots, Error *error) {
    char *drawn = format_string("%s/%s.svg", work, kinds[kind].name);
    char *name =
        format_string(PLOTS_FOLDER "/%s-under-%s.svg", kinds[kind].name, cast->groups[0]->moves);
    for (char *colon = name; (colon = strchr(colon, ':')) != NULL;) {
        *colon = '-';
    }
    Text raw = {0};
    Text svg = {0};
    bool good = true;
    if (file_load(drawn, &raw, &(Error){0}) && strstr(text_string(&raw), "</svg>")) {
        put_plot_with_names(&svg, raw.data, report, cast);
        good = folder_create(path_join(folder, PLOTS_FOLDER).text, error) &&
               file_save(path_join(folder, name).text, &svg, error);
        cJSON *plot = json_append_object(plots);
        json_add_text(plot, "file", name);
        json_add_text(plot, "moves", cast->groups[0]->moves);
        json_add_text(plot, "caption", kinds[kind].caption);
    } else {
        manifest_list(report->manifest, PLOT_NOTES,
                      "Some plots were left out, as gnuplot failed to draw them; it must be "
                      "version 5.4 or later.");
    }
    remove(drawn);
    text_free(&raw);
    text_free(&svg);
    free(drawn);
    free(name);
    return good;
}

static bool draw_rule(Report *report, Cast *cast, const char *folder, cJSON *plots,
                      bool *has_gnuplot, Error *error) {
    const FilePath work = path_join(folder, "drawing");
    Text script = {0};
    bool good =
        folder_create(work.text, error) && plot_data_write(report, cast, work.text, &script, error);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        if (is_drawable(cast, kind)) {
            text_format(&script, "%sset output \"%s.svg\"\n%sunset output\n", plot_style,
                        kinds[kind].name, kinds[kind].script);
        }
    }
    good = good && file_save(path_join(work.text, "all.gp").text, &script, error);
    *has_gnuplot = !good || run_program((char *const[]){"gnuplot", "-d", "all.gp", NULL}, work.text,
                                        "log") != -1;
    for (size_t kind = 0; good && *has_gnuplot && kind < COUNT_OF(kinds); kind++) {
        good = !is_drawable(cast, kind) ||
               collect(report, cast, kind, work.text, folder, plots, error);
    }
    tree_remove(work.text);
    text_free(&script);
    return good;
}

bool draw_plots(Report *report, const char *folder, cJSON *plots, Error *error) {
    size_t count = 0;
    Group *groups = tally_regroup(&report->tally, false, true, &count);
    Cast casts[MOST_PLOTTED_RULES] = {0};
    Lookup rules = {0};
    for (size_t i = 0; i < count; i++) {
        if (totals_answered(&groups[i].totals) == 0) {
            continue;
        }
        const size_t rule = lookup_add(&rules, key_of_names(NULL, groups[i].moves, NULL));
        if (rule < MOST_PLOTTED_RULES && casts[rule].count < MOST_PLOTTED_SOLVERS) {
            casts[rule].groups[casts[rule].count++] = &groups[i];
        } else {
            manifest_list(
                report->manifest, PLOT_NOTES,
                "The plots show only the first 12 rules, and the first 20 solvers under each.");
        }
    }
    bool good = true;
    bool has_gnuplot = true;
    for (size_t rule = 0; good && has_gnuplot && rule < LEAST(rules.count, MOST_PLOTTED_RULES);
         rule++) {
        good = draw_rule(report, &casts[rule], folder, plots, &has_gnuplot, error);
    }
    if (!has_gnuplot) {
        manifest_list(report->manifest, PLOT_NOTES,
                      "The plots were left out, as gnuplot was not found. Install it (apt-get "
                      "install gnuplot-nox), then run `pathrace report` on the folder.");
    }
    lookup_free(&rules);
    free(groups);
    return good;
}
