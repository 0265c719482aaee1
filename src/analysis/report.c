#include "analysis/report.h"

#include "store/finished_run.h"

#include <stdlib.h>

bool report_choose_reference(Report *report, const char *reference, Error *error) {
    const RunSettings *settings = &report->manifest.settings;
    report->manifest.reference = intern(reference);
    if (names_has(&settings->solvers, reference) ||
        names_has(&settings->default_solvers, reference)) {
        return true;
    }
    error_set(error, STATUS_BAD_INPUT,
              "--reference: '%.100s' is none of the run's solvers:", reference);
    const Names *const lists[] = {&settings->default_solvers, &settings->solvers};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            error_append(error, " %s", lists[list]->items[i]);
        }
    }
    return false;
}

static void take_beside_summary(void *context, const CaseFacts *facts, const Row *rows,
                                size_t count) {
    Report *report = context;
    CaseEfforts *each = &report->latest_case;
    case_efforts_fill(each, report->manifest.reference, facts, rows, count);
    statistics_take(&report->statistics, &report->boards, each);
    solver_pairs_take(&report->pairs, each);
    if (!report->has_no_plots) {
        series_take(&report->series, each);
    }
}

bool report_load(Report *report, const char *folder, const char *reference, Error *error) {
    const bool good = finished_run_open(folder, &report->manifest, error) &&
                      (!reference || report_choose_reference(report, reference, error)) &&
                      worst_cases_load(&report->worst, folder, error) &&
                      board_table_load(&report->boards, folder, error) &&
                      finished_run_replay(folder, &report->manifest, &report->summary,
                                          &(RowSink){take_beside_summary, report}, error);
    report_finish(report);
    return good;
}

void report_take(void *context, const CaseFacts *facts, const Row *rows, size_t count) {
    Report *report = context;
    summary_take(&report->summary, facts, rows, count);
    take_beside_summary(report, facts, rows, count);
}

void report_finish(Report *report) {
    statistics_finish(&report->statistics);
}

void report_free(Report *report) {
    statistics_free(&report->statistics);
    solver_pairs_free(&report->pairs);
    free(report->latest_case.efforts);
    board_table_free(&report->boards);
    manifest_free(&report->manifest);
    summary_free(&report->summary);
    series_free(&report->series);
    worst_cases_free(&report->worst);
}

bool report_passed(const Report *report) {
    return report->summary.failed == 0 && report->manifest.baseline.regressions == 0;
}

Totals report_totals(const Report *report) {
    Totals sum = {0};
    for (size_t i = 0; i < report->summary.group_count; i++) {
        totals_add(&sum, &report->summary.groups[i].totals);
    }
    return sum;
}
