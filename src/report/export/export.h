// A run in the formats that other programs read.
#ifndef PATHRACE_REPORT_EXPORT_EXPORT_H
#define PATHRACE_REPORT_EXPORT_EXPORT_H

#include "analysis/report.h"

void put_summary_csv(Text *text, const Report *report);
void put_statistics_csv(Text *text, const Report *report);
// A JSON list, as a value of summary.json.
void put_statistics_json(Text *text, const Report *report);
void put_latex_tables(Text *text, const Report *report);
void put_junit(Text *text, const Report *report);

#endif
