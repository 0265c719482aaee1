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
#define PLOTS_FOLDER "plots"
#define BOARDS_FOLDER "boards"

#endif
