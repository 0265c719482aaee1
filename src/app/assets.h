// The files of src/report/html, src/extend/functions/shims and scripts/plots, which
// scripts/embed.sh builds into the program so that it needs none at run time.
#ifndef PATHRACE_APP_ASSETS_H
#define PATHRACE_APP_ASSETS_H

extern const char page_css[], report_css[], report_js[];
extern const char trace_css[], trace_html[], trace_board_js[], trace_search_js[], trace_cells_js[],
    trace_axes_js[], trace_view_js[], trace_panel_js[], trace_js[];
extern const char style_gp[], finish_gp[], expansions_gp[], time_gp[], suboptimal_gp[], cactus_gp[],
    versus_gp[], tradeoff_gp[], speedup_gp[], memory_gp[];

extern const char starting_py[], stand_ins_py[], statements_py[], loading_py[], describing_py[],
    parts_py[], serving_py[];
extern const char starting_js[], statements_js[], loading_js[], describing_js[], parts_js[],
    serving_js[];

#endif
