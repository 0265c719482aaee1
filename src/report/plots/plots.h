// Has gnuplot draw each rule's plots.
#ifndef PATHRACE_REPORT_PLOTS_PLOTS_H
#define PATHRACE_REPORT_PLOTS_PLOTS_H

#include "analysis/report.h"

typedef struct {
    const char *file; // interned; from the run folder
    const char *moves;
    const char *caption;
} Plot;

typedef struct {
    Plot *items;
    size_t count;
} Plots;

// Without gnuplot it adds a note to the manifest instead.
bool draw_plots(Report *report, const char *folder, bool with_pdf, Plots *plots, Error *error);

#endif
