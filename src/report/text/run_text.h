// What `run` and `merge` print.
#ifndef PATHRACE_REPORT_TEXT_RUN_TEXT_H
#define PATHRACE_REPORT_TEXT_RUN_TEXT_H

#include "report/text/outline.h"

extern const Medium terminal;

void put_run_failures(Text *text, const Report *report);
// `accepting` is the command that would accept the changes.
void put_run_baseline(Text *text, const Report *report, const char *accepting);
// Unless `quiet`, after what a promise is.
void put_run_verdict(Text *text, const Report *report, bool quiet);

#endif
