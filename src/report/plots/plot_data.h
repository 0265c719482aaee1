// The tables and variables from which gnuplot draws one rule's plots.
#ifndef PATHRACE_REPORT_PLOTS_PLOT_DATA_H
#define PATHRACE_REPORT_PLOTS_PLOT_DATA_H

#include "analysis/report.h"
#include "app/text.h"

enum { MOST_PLOTTED_SOLVERS = 20 };

// What a plot needs at least one of.
typedef enum {
    HAS_SAMPLES = 1,
    HAS_TIMES = 2,
    HAS_ANSWERS = 4,
    HAS_SOLVED = 8,
    HAS_PAIRS = 16,
    HAS_SPEEDUPS = 32,
    HAS_MEMORY = 64,
    HAS_COSTS = 128
} PlotInput;

typedef struct {
    const Group *groups; // one rule's, summed over sources
    size_t count;
    bool for_pdf;    // which cannot be edited afterwards, so gnuplot reads the names as data
    uint32_t inputs; // set by plot_data_write
} PlotSet;

// Writes the tables into the folder, and adds the variables to the script.
bool plot_data_write(const Report *report, PlotSet *set, const char *folder, Text *script,
                     Error *error);
// Appends a finished plot with the solvers' names in the place of their placeholders.
void put_plot_with_names(Text *text, const char *svg, const Report *report, const PlotSet *set);

#endif
