// junit.xml: one test for each source and solver, one for a source whose cases are at fault, and
// one for the baseline.

#include "app/escape.h"
#include "app/memory.h"
#include "report/export/export.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_details(Text *text, const WorstCases *worst, const char *solver, int64_t number) {
    for (size_t i = 0; i < worst->count; i++) {
        const CaseSnapshot *snapshot = &worst->snapshots[i];
        if (snapshot->rank.failed && snapshot->rank.number == number &&
            strcmp(snapshot->rank.solver, solver) == 0) {
            text_put(text, "  ");
            put_markup_lines(text, json_string(snapshot->details, "reason"));
            text_put(text, "\n  ");
            put_markup(text, json_string(snapshot->details, "command"));
            text_char(text, '\n');
        }
    }
}

// With the solver "", those of the source's cases themselves.
static void put_failures(Text *text, const Report *report, const Group *test) {
    text_format(text, "<failure message=\"%" PRId64 " of %" PRId64 " cases failed\">",
                test->totals.broken, test->totals.cases);
    int64_t unlisted = test->totals.broken;
    for (size_t i = 0; i < report->summary.group_count; i++) {
        const Group *group = &report->summary.groups[i];
        for (size_t j = 0; group->source == test->source && j < group->failure_count; j++) {
            const ListedFailure *failure = &group->failures[j];
            if (failure->of_case ? !*test->solver : group->solver == test->solver) {
                put_markup(text, failure->description);
                text_char(text, '\n');
                put_details(text, &report->worst, test->solver, failure->number);
                unlisted--;
            }
        }
    }
    if (unlisted > 0) {
        text_format(text, "and %" PRId64 " more in failures.csv\n", unlisted);
    }
    text_put(text, "</failure>");
}

static Group *list_tests(const Summary *summary, size_t *count) {
    size_t solver_tests = 0;
    Group *groups = summary_regroup(summary, true, false, &solver_tests);
    Group *tests = reallocate(groups, 2 * solver_tests + 1, sizeof *tests);
    Lookup sources = {0};
    for (size_t i = 0; i < solver_tests; i++) {
        const Totals *totals = &tests[i].totals;
        if (totals->first_in_faulty > 0) {
            const size_t before = sources.count;
            const size_t index = lookup_add(&sources, key_of_names(tests[i].source, NULL, NULL));
            Group *test = &tests[solver_tests + index];
            *test = index == before ? (Group){.source = tests[i].source, .solver = ""} : *test;
            test->totals.cases += totals->cases;
            test->totals.broken += totals->first_in_faulty;
        }
    }
    *count = solver_tests + sources.count;
    lookup_free(&sources);
    return tests;
}

static void put_baseline_test(Text *text, const BaselineCheck *baseline) {
    text_put(text, "<testcase classname=\"baseline\" name=\"");
    put_markup(text, baseline->file);
    text_put(text, "\">");
    if (baseline->regressions > 0) {
        text_format(text, "<failure message=\"%" PRId64 " regressions\">", baseline->regressions);
        for (size_t i = 0; i < baseline->worse.count; i++) {
            put_markup(text, baseline->worse.items[i]);
            text_char(text, '\n');
        }
        text_put(text, "</failure>");
    }
    text_put(text, "</testcase>\n");
}

void put_junit(Text *text, const Report *report) {
    const BaselineCheck *baseline = &report->manifest.baseline;
    size_t count = 0;
    Group *tests = list_tests(&report->summary, &count);
    size_t failures = baseline->regressions > 0;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        failures += tests[i].totals.broken > 0;
        skipped += totals_answered(&tests[i].totals) == 0;
    }
    text_format(text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"pathrace\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
                count + (baseline->file != NULL), failures, skipped);
    for (size_t i = 0; i < count; i++) {
        text_put(text, "<testcase classname=\"");
        put_markup(text, tests[i].source);
        text_put(text, "\" name=\"");
        put_markup(text, *tests[i].solver ? tests[i].solver : "the cases themselves");
        text_format(text, "\" time=\"%.6f\">%s", (double)tests[i].totals.time_ns / 1e9,
                    totals_answered(&tests[i].totals) > 0 ? "" : "<skipped/>");
        if (tests[i].totals.broken > 0) {
            put_failures(text, report, &tests[i]);
        }
        text_put(text, "</testcase>\n");
    }
    if (baseline->file) {
        put_baseline_test(text, baseline);
    }
    text_put(text, "</testsuite>\n</testsuites>\n");
    free(tests);
}
