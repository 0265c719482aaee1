// A run as its readers see it, and the files made for them.
#ifndef PATHRACE_REPORT_REPORT_H
#define PATHRACE_REPORT_REPORT_H

#include "report/tally.h"
#include "store/gallery.h"

// The manifest's list of what the latest drawing left out.
#define PLOT_NOTES "plot_notes"

// Start with zeroes and a manifest.
typedef struct {
    cJSON *manifest;
    Tally tally;
    Gallery gallery;
} Report;

// From a finished run. Free it even after a failure.
bool report_load(Report *report, const char *folder, Error *error);
void report_free(Report *report);

// The plots and report.html.
bool report_draw(Report *report, const char *folder, bool with_plots, Error *error);
// Those and every summary, with summary.json last.
bool report_write(Report *report, const char *folder, bool with_plots, Error *error);

bool report_passed(const Report *report);
// "PASS: ..." or "FAIL: ...", in one sentence.
void put_verdict(Text *text, const Report *report);
// Sentences on how far to trust the times, and the run's own notes. The caller deletes the array.
cJSON *report_remarks(const Report *report);

// One per format.

void put_terminal_tables(Text *text, const Report *report);
void put_terminal_failures(Text *text, const Report *report);
void put_summary_csv(Text *text, const Report *report);
void put_summary_markdown(Text *text, const Report *report);
void put_junit(Text *text, const Report *report);
// Adds the counts and the groups to the manifest.
void fill_summary_json(Report *report);
// `plots` lists files under the folder, as draw_plots returns them.
void put_html(Text *text, const Report *report, const char *folder, const cJSON *plots);
// Adds {"file", "moves", "caption"} to `plots` for each. Without gnuplot it adds a note instead.
bool draw_plots(Report *report, const char *folder, cJSON *plots, Error *error);

#endif
