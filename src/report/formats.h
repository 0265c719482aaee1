// One function for each way of showing a run.
#ifndef PATHRACE_REPORT_FORMATS_H
#define PATHRACE_REPORT_FORMATS_H

#include "report/report.h"

typedef struct {
    const char *file; // interned; from the run folder
    const char *moves;
    const char *caption;
} Plot;

typedef struct {
    Plot *items;
    size_t count;
} Plots;

void put_terminal_findings(Text *text, const Report *report);
// All of them with `details`, and else those that are short.
void put_terminal_tables(Text *text, const Report *report, bool details);
void put_terminal_promises(Text *text, const Report *report);
void put_terminal_failures(Text *text, const Report *report);
// `accepting` is the command that would accept the changes.
void put_terminal_baseline(Text *text, const Report *report, const char *accepting);
void put_terminal_verdict(Text *text, const Report *report);
void put_terminal_files(Text *text, const char *folder);

void put_summary_csv(Text *text, const Report *report);
void put_statistics_csv(Text *text, const Report *report);
// A JSON list, as a value of summary.json.
void put_statistics_json(Text *text, const Report *report);
void put_latex_tables(Text *text, const Report *report);
void put_summary_markdown(Text *text, const Report *report);
void put_junit(Text *text, const Report *report);
void put_html(Text *text, const Report *report, const char *folder, const Plots *plots);
// Without gnuplot it adds a note to the manifest instead.
bool draw_plots(Report *report, const char *folder, bool with_pdf, Plots *plots, Error *error);

#endif
