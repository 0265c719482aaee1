// summary.md, short enough for a CI system's job summary.
#ifndef PATHRACE_REPORT_TEXT_MARKDOWN_H
#define PATHRACE_REPORT_TEXT_MARKDOWN_H

#include "analysis/report.h"

void put_summary_markdown(Text *text, const Report *report);

#endif
