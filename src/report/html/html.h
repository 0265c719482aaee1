// report.html, and its larger parts.
#ifndef PATHRACE_REPORT_HTML_HTML_H
#define PATHRACE_REPORT_HTML_HTML_H

#include "report/plots/plots.h"
#include "report/text/outline.h"

void put_html(Text *text, const Report *report, const char *folder, const Plots *plots);

extern const Medium html_medium;
// The failures, or else the longest of the paths that broke no promise.
void put_html_cases(Text *text, const Report *report, bool failed);

#endif
