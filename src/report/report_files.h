// Writes the files of a run that are made for its readers.
#ifndef PATHRACE_REPORT_REPORT_FILES_H
#define PATHRACE_REPORT_REPORT_FILES_H

#include "analysis/report.h"

enum { DRAW_PLOTS = 1, DRAW_PDF = 2, DRAW_LATEX = 4 };

// report.html and what those bits ask for, into `folder`, for a run that will lie in `home`.
bool report_draw(Report *report, const char *folder, const char *home, uint32_t wanted,
                 Error *error);
// Those and every summary, with summary.json last.
bool report_write(Report *report, const char *folder, const char *home, bool with_plots,
                  Error *error);

#endif
