#include "report/report.h"

#include "store/folder.h"
#include "store/manifest.h"
#include "store/results.h"
#include "support/console.h"

#include <stdlib.h>

bool report_load(Report *report, const char *folder, Error *error) {
    report->manifest = manifest_load(folder, error);
    report->tally.clock_ns = json_integer(json_get(report->manifest, "timing"), "clock_ns");
    return report->manifest && gallery_load(&report->gallery, folder, error) &&
           results_replay(folder, json_integer(report->manifest, "cases"),
                          &(RowSink){tally_take, &report->tally}, error);
}

void report_free(Report *report) {
    cJSON_Delete(report->manifest);
    tally_free(&report->tally);
    gallery_free(&report->gallery);
}

bool report_draw(Report *report, const char *folder, bool with_plots, Error *error) {
    cJSON *plots = cJSON_CreateArray();
    Text page = {0};
    json_set(report->manifest, PLOT_NOTES, cJSON_CreateArray());
    bool good = !with_plots || draw_plots(report, folder, plots, error);
    if (good) {
        put_html(&page, report, folder, plots);
        good = file_save(path_join(folder, REPORT_FILE).text, &page, error);
    }
    text_free(&page);
    cJSON_Delete(plots);
    return good;
}

bool report_write(Report *report, const char *folder, bool with_plots, Error *error) {
    static const struct {
        const char *name;
        void (*put)(Text *text, const Report *report);
    } formats[] = {{TABLE_FILE, put_summary_csv},
                   {MARKDOWN_FILE, put_summary_markdown},
                   {JUNIT_FILE, put_junit}};
    bool good = gallery_save(&report->gallery, folder, error) &&
                report_draw(report, folder, with_plots, error);
    for (size_t i = 0; good && i < COUNT_OF(formats); i++) {
        Text text = {0};
        formats[i].put(&text, report);
        good = file_save(path_join(folder, formats[i].name).text, &text, error);
        text_free(&text);
    }
    fill_summary_json(report);
    return good && json_save(path_join(folder, SUMMARY_FILE).text, report->manifest, error);
}

static int64_t count_regressions(const Report *report) {
    return json_integer(json_get(report->manifest, "baseline"), "regressions");
}

bool report_passed(const Report *report) {
    return report->tally.failed == 0 && count_regressions(report) == 0;
}

void put_verdict(Text *text, const Report *report) {
    const Tally *tally = &report->tally;
    const int64_t regressions = count_regressions(report);
    text_put(text, report_passed(report) ? "PASS: " : "FAIL: ");
    if (tally->failed > 0) {
        text_format(text, "%s of %s case%s failed", figure_count(tally->failed).text,
                    figure_count(tally->cases).text, plural(tally->cases));
    } else {
        text_format(text, "every solver kept its promise on %s case%s",
                    figure_count(tally->cases).text, plural(tally->cases));
    }
    if (regressions > 0) {
        text_format(text, "; %s regression%s against the baseline", figure_count(regressions).text,
                    plural(regressions));
    } else if (json_get(report->manifest, "baseline")) {
        text_put(text, "; no regression against the baseline");
    }
}

static void remark(cJSON *remarks, char *sentence) {
    cJSON_AddItemToArray(remarks, json_text(sentence));
    free(sentence);
}

cJSON *report_remarks(const Report *report) {
    const cJSON *timing = json_get(report->manifest, "timing");
    cJSON *remarks = cJSON_CreateArray();
    static const char *const lists[] = {"notes", PLOT_NOTES};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const cJSON *note = NULL;
        cJSON_ArrayForEach(note, json_get(report->manifest, lists[i])) {
            cJSON_AddItemToArray(remarks, cJSON_Duplicate(note, false));
        }
    }
    const char *remedy = "Close other programs, and use --jobs 1 and --repeat 5.";
    if (json_number(timing, "waiting") > 0.15) {
        remark(remarks, format_string("Warning: the times are noisy, as the workers spent %s of "
                                      "the run waiting for a processor. %s",
                                      figure_percent(json_number(timing, "waiting")).text, remedy));
    } else if (json_number(timing, "repeat_spread") > 0.2) {
        remark(
            remarks,
            format_string("Warning: the times are noisy, as repeats of a search differed by %s. %s",
                          figure_percent(json_number(timing, "repeat_spread")).text, remedy));
    } else if (json_number(timing, "probe_spread") > 0.35) {
        remark(remarks,
               format_string("Warning: the times are noisy, as the machine's speed varied by %s "
                             "during the run. %s",
                             figure_percent(json_number(timing, "probe_spread")).text, remedy));
    }
    if (cJSON_GetArraySize(json_get(report->manifest, "processors")) > 1) {
        remark(remarks, format_string("Warning: the times come from different processors (%s), so "
                                      "compare only the expansions.",
                                      json_string(report->manifest, "processor")));
    }
    return remarks;
}
