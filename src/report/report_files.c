#include "report/report_files.h"

#include "report/formats.h"
#include "store/file_names.h"
#include "store/summary_file.h"
#include "support/files.h"

#include <stdlib.h>

bool report_draw(Report *report, const char *folder, const char *home, bool with_plots,
                 Error *error) {
    Plots plots = {0};
    Text page = {0};
    worst_cases_place(&report->worst, home);
    names_free(&report->manifest.plot_notes);
    bool good = !with_plots || draw_plots(report, folder, &plots, error);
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
                   {MARKDOWN_FILE, put_summary_markdown},
                   {JUNIT_FILE, put_junit}};
    bool good = report_draw(report, folder, home, with_plots, error) &&
                worst_cases_save(&report->worst, folder, error);
    for (size_t i = 0; good && i < COUNT_OF(formats); i++) {
        Text text = {0};
        formats[i].put(&text, report);
        good = file_save(path_join(folder, formats[i].name).text, &text, error);
        text_free(&text);
    }
    return good && summary_file_save(folder, &report->manifest, &report->summary, error);
}
