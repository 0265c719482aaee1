// Files built into the program, so that it needs none of its own at run time.
#ifndef PATHRACE_REPORT_ASSETS_H
#define PATHRACE_REPORT_ASSETS_H

extern const char page_style[], page_script[];
extern const char plot_style[], plot_expansions[], plot_time[], plot_suboptimal[], plot_cactus[],
    plot_versus[], plot_tradeoff[], plot_speedup[], plot_memory[];

#endif
