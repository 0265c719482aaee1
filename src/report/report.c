#include "report/report.h"

#include "run/hints.h"

#include "store/finished_run.h"
#include "support/console.h"

bool report_choose_reference(Report *report, const char *reference, Error *error) {
    const RunSettings *settings = &report->manifest.settings;
    report->manifest.reference = intern(reference);
    if (names_has(&settings->solvers, reference) ||
        names_has(&settings->default_solvers, reference)) {
        return true;
    }
    error_set(error, STATUS_BAD_INPUT,
              "--reference: '%.100s' is none of the run's solvers:", reference);
    const Names *const lists[] = {&settings->default_solvers, &settings->solvers};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            error_append(error, " %s", lists[list]->items[i]);
        }
    }
    return false;
}

static void take_beside_summary(void *context, const CaseFacts *facts, const Row *rows,
                                size_t count) {
    Report *report = context;
    const char *reference = report->manifest.reference;
    statistics_take(&report->statistics, &report->boards, reference, facts, rows, count);
    duels_take(&report->duels, facts, rows, count);
    series_take(&report->series, reference_row(reference, rows, count), facts, rows, count);
}

bool report_load(Report *report, const char *folder, const char *reference, Error *error) {
    return finished_run_open(folder, &report->manifest, error) &&
           (!reference || report_choose_reference(report, reference, error)) &&
           worst_cases_load(&report->worst, folder, error) &&
           board_table_load(&report->boards, folder, error) &&
           finished_run_replay(folder, &report->manifest, &report->summary,
                               &(RowSink){take_beside_summary, report}, error);
}

void report_take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Report *report = context;
    summary_take(&report->summary, facts, rows, count);
    take_beside_summary(report, facts, rows, count);
}

void report_free(Report *report) {
    statistics_free(&report->statistics);
    duels_free(&report->duels);
    board_table_free(&report->boards);
    manifest_free(&report->manifest);
    summary_free(&report->summary);
    series_free(&report->series);
    worst_cases_free(&report->worst);
}

bool report_passed(const Report *report) {
    return report->summary.failed == 0 && report->manifest.baseline.regressions == 0;
}

void put_verdict(Text *text, const Report *report) {
    const Summary *summary = &report->summary;
    const int64_t regressions = report->manifest.baseline.regressions;
    text_put(text, report_passed(report) ? "PASS: " : "FAIL: ");
    if (summary->failed > 0) {
        text_format(text, "%s of %s case%s failed", figure_count(summary->failed).text,
                    figure_count(summary->cases).text, plural(summary->cases));
    } else {
        text_format(text, "every solver kept its promise on %s case%s",
                    figure_count(summary->cases).text, plural(summary->cases));
    }
    if (regressions > 0) {
        text_format(text, "; %s regression%s against the baseline", figure_count(regressions).text,
                    plural(regressions));
    } else if (report->manifest.baseline.file) {
        text_put(text, "; no regression against the baseline");
    }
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
        put_causes(&sentence, &hints->causes);
        text_char(&sentence, '.');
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
