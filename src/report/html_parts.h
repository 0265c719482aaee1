// The larger parts of report.html.
#ifndef PATHRACE_REPORT_HTML_PARTS_H
#define PATHRACE_REPORT_HTML_PARTS_H

#include "report/report.h"

void put_html_tables(Text *text, const Report *report);
// The failures, or else the longest of the paths that broke no promise.
void put_html_cases(Text *text, const Report *report, bool failed);

#endif
