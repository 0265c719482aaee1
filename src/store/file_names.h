// The files of a run folder.
#ifndef PATHRACE_STORE_FILE_NAMES_H
#define PATHRACE_STORE_FILE_NAMES_H

#define RESULTS_FILE "results.csv"
#define FAILURES_FILE "failures.csv"
#define SUMMARY_FILE "summary.json"
#define TABLE_FILE "summary.csv"
#define MARKDOWN_FILE "summary.md"
#define JUNIT_FILE "junit.xml"
#define REPORT_FILE "report.html"
#define WORST_CASES_FILE "exhibits.json"
#define BOARDS_FILE "boards.csv"
#define STATISTICS_FILE "statistics.csv"
#define LATEX_FILE "summary.tex"
#define PLOTS_FOLDER "plots"
#define BOARDS_FOLDER "boards"

// How those that the first release lacked begin, by which they are known to be ours.
#define BOARDS_START "source,board,moves,solver,prepare_ns,bytes"
#define STATISTICS_START "scope,set,source,board,bucket,moves,solver,"
#define LATEX_START "% Written by pathrace."

#endif
