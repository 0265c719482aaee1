#include "report/text/sentences.h"

#include "app/console.h"
#include "run/hints.h"

#include <stdlib.h>

enum { MOST_SKIPPERS_NAMED = 4 };

// The user's code comes first, since a built-in solver skips only where it does not apply.
static void put_skips(Text *text, const Report *report) {
    size_t count = 0;
    Group *solvers = summary_regroup(&report->summary, false, false, &count);
    size_t skippers = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        const Group *group = &solvers[i < count ? i : i - count];
        const int64_t skipped = group->totals.verdicts[VERDICT_SKIPPED];
        if (skipped > 0 &&
            manifest_has_user_code(&report->manifest, group->solver) == (i < count) &&
            skippers++ < MOST_SKIPPERS_NAMED) {
            text_format(text, skippers == 1 ? " %s skipped %s of them" : ", %s %s", group->solver,
                        figure_count(skipped).text);
        }
    }
    if (skippers > MOST_SKIPPERS_NAMED) {
        text_format(text, ", and %zu more skipped some", skippers - MOST_SKIPPERS_NAMED);
    }
    text_put(text, skippers > 0 ? "." : "");
    free(solvers);
}

char *describe_verdict(const Report *report) {
    const Summary *summary = &report->summary;
    const int64_t regressions = report->manifest.baseline.regressions;
    Text text = {0};
    text_put(&text, report_passed(report) ? "PASS: " : "FAIL: ");
    if (summary->failed > 0) {
        text_format(&text, "%s of %s case%s failed", figure_count(summary->failed).text,
                    figure_count(summary->cases).text, plural(summary->cases));
    } else {
        text_format(&text, "every solver kept its promise on %s case%s",
                    figure_count(summary->cases).text, plural(summary->cases));
    }
    if (regressions > 0) {
        text_format(&text, "; %s regression%s against the baseline", figure_count(regressions).text,
                    plural(regressions));
    } else if (report->manifest.baseline.file) {
        text_put(&text, "; no regression against the baseline");
    }
    text_char(&text, '.');
    put_skips(&text, report);
    return text_string(&text);
}

char *explain_promises(const Report *report) {
    const int64_t tolerated = report_totals(report).tolerated;
    if (tolerated == 0) {
        return format_string(report->manifest.settings.strict
                                 ? "Under --strict, every solver must find a shortest path."
                                 : "A solver promises a shortest path, unless promise= asks less "
                                   "or it is known to miss some.");
    }
    return format_string(
        "%s answer%s too long without breaking a promise, since some solvers promise no shortest "
        "path, such as A* with a heuristic that overestimates; --strict would fail %s.",
        figure_count(tolerated).text, tolerated == 1 ? " was" : "s were",
        tolerated == 1 ? "it" : "them");
}

static void warn_of_noise(Names *remarks, const Timing *timing) {
    const struct {
        double share;
        double most;
        const char *before;
        const char *after;
    } causes[] = {
        {timing->waiting, 0.15, "the workers spent", " of the run waiting for a processor"},
        {timing->repeat_spread, 0.2, "repeats of a search differed by", ""},
        {timing->probe_spread, 0.35, "the machine's speed varied by", " during the run"}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (causes[i].share > causes[i].most) {
            names_take(remarks,
                       format_string("Warning: the times are noisy, as %s %s%s. Close other "
                                     "programs, and use --jobs 1 and --repeat 5.",
                                     causes[i].before, figure_percent(causes[i].share).text,
                                     causes[i].after));
            return;
        }
    }
}

Names report_hints(const Report *report) {
    Names sentences = {0};
    for (size_t i = 0; i < report->manifest.hint_count; i++) {
        const SolverHints *hints = &report->manifest.hints[i];
        Text sentence = {0};
        text_format(&sentence,
                    "What would explain every failure of %s on %s cases: ", hints->solver,
                    hints->kind);
        put_causes(&sentence, "", &hints->causes);
        if (hints->causes.count > 0) {
            names_add(&sentences, text_string(&sentence));
        }
        text_free(&sentence);
    }
    return sentences;
}

Names report_remarks(const Report *report) {
    const Manifest *manifest = &report->manifest;
    const Names *const lists[] = {&manifest->notes, &manifest->plot_notes};
    Names remarks = {0};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            names_add(&remarks, lists[list]->items[i]);
        }
    }
    if (report->statistics.overflowed) {
        names_add(&remarks,
                  "There are too many maps and buckets for all to have statistics of their "
                  "own; the later ones count only towards their sets.");
    }
    warn_of_noise(&remarks, &manifest->timing);
    if (manifest->processors.count > 1) {
        names_take(&remarks,
                   format_string("Warning: the times come from different processors (%s), "
                                 "so compare only the expansions.",
                                 manifest->processor));
    }
    return remarks;
}

char *describe_timing(const Report *report) {
    Text text = {0};
    text_format(&text, "Each time includes %s for reading the clock",
                figure_time((double)report->summary.clock_ns).text);
    for (size_t i = 0; i < report->manifest.preparation_count; i++) {
        const Preparation *each = &report->manifest.preparations[i];
        text_format(&text, "%s%s %s in all for %s board%s, up to %s each",
                    i > 0 ? "; " : ". Preparation, apart from those times: ", each->table,
                    figure_time((double)each->time_ns).text, figure_count(each->boards).text,
                    plural(each->boards), figure_bytes((double)each->most_bytes).text);
    }
    text_char(&text, '.');
    return text_string(&text);
}
