// junit.xml: one test for each source and solver, and one for the baseline.
#include "report/columns.h"

#include "support/escape.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_details(Text *text, const WorstCases *worst, const char *solver, int64_t number) {
    for (size_t i = 0; i < worst->count; i++) {
        const CaseSnapshot *snapshot = &worst->snapshots[i];
        if (snapshot->rank.failed && snapshot->rank.number == number &&
            (snapshot->rank.solver == solver || !*snapshot->rank.solver)) {
            text_put(text, "  ");
            put_markup_lines(text, json_string(snapshot->details, "reason"));
            text_put(text, "\n  ");
            put_markup(text, json_string(snapshot->details, "command"));
            text_char(text, '\n');
        }
    }
}

static void put_failures(Text *text, const Report *report, const Group *test) {
    text_format(text, "<failure message=\"%" PRId64 " of %" PRId64 " cases failed\">",
                test->totals.failed, test->totals.cases);
    int64_t unlisted = test->totals.failed;
    for (size_t i = 0; i < report->summary.group_count; i++) {
        const Group *group = &report->summary.groups[i];
        for (size_t j = 0; group->source == test->source && group->solver == test->solver &&
                           j < group->failure_count;
             j++, unlisted--) {
            put_markup(text, group->failures[j].description);
            text_char(text, '\n');
            put_details(text, &report->worst, group->solver, group->failures[j].number);
        }
    }
    if (unlisted > 0) {
        text_format(text, "and %" PRId64 " more in failures.csv\n", unlisted);
    }
    text_put(text, "</failure>");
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
    Group *tests = summary_regroup(&report->summary, true, false, &count);
    size_t failures = baseline->regressions > 0;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        failures += tests[i].totals.failed > 0;
        skipped += !group_is_shown(&tests[i]);
    }
    text_format(text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"pathrace\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
                count + (baseline->file != NULL), failures, skipped);
    for (size_t i = 0; i < count; i++) {
        text_put(text, "<testcase classname=\"");
        put_markup(text, tests[i].source);
        text_put(text, "\" name=\"");
        put_markup(text, tests[i].solver);
        text_format(text, "\" time=\"%.6f\">%s", (double)tests[i].totals.time_ns / 1e9,
                    group_is_shown(&tests[i]) ? "" : "<skipped/>");
        if (tests[i].totals.failed > 0) {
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
