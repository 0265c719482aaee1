#include "report/report_files.h"

#include "app/files.h"
#include "report/export/export.h"
#include "report/html/html.h"
#include "report/text/markdown.h"
#include "store/file_names.h"
#include "store/summary_file.h"

#include <stdlib.h>

static bool save(const Report *report, const char *folder, const char *name,
                 void (*put)(Text *text, const Report *report), Error *error) {
    Text text = {0};
    put(&text, report);
    const bool good = file_save(path_join(folder, name).text, &text, error);
    text_free(&text);
    return good;
}

bool report_draw(Report *report, const char *folder, const char *home, uint32_t wanted,
                 Error *error) {
    Plots plots = {0};
    Text page = {0};
    worst_cases_place(&report->worst, home);
    names_free(&report->manifest.plot_notes);
    bool good =
        (!(wanted & DRAW_PLOTS) || draw_plots(report, folder, wanted & DRAW_PDF, &plots, error)) &&
        (!(wanted & DRAW_LATEX) || save(report, folder, LATEX_FILE, put_latex_tables, error));
    if (good) {
        put_html(&page, report, folder, &plots);
        good = file_save(path_join(folder, REPORT_FILE).text, &page, error);
    }
    text_free(&page);
    free(plots.items);
    return good;
}

bool report_write(Report *report, const char *folder, const char *home, bool with_plots,
                  Error *error) {
    static const struct {
        const char *name;
        void (*put)(Text *text, const Report *report);
    } formats[] = {{TABLE_FILE, put_summary_csv},
                   {STATISTICS_FILE, put_statistics_csv},
                   {MARKDOWN_FILE, put_summary_markdown},
                   {JUNIT_FILE, put_junit}};
    bool good = report_draw(report, folder, home, with_plots ? DRAW_PLOTS : 0, error) &&
                worst_cases_save(&report->worst, folder, error) &&
                board_table_save(&report->boards, folder, error);
    for (size_t i = 0; good && i < COUNT_OF(formats); i++) {
        good = save(report, folder, formats[i].name, formats[i].put, error);
    }
    Text statistics = {0};
    put_statistics_json(&statistics, report);
    good = good && summary_file_save(folder, &report->manifest, &report->summary,
                                     text_string(&statistics), error);
    text_free(&statistics);
    return good;
}
