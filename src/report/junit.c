// junit.xml: one test for each source and solver, and one for the baseline.
#include "report/columns.h"

#include "support/escape.h"

#include <inttypes.h>
#include <stdlib.h>

static void put_details(Text *text, const Gallery *gallery, const char *solver, int64_t number) {
    for (size_t i = 0; i < gallery->count; i++) {
        const Exhibit *exhibit = &gallery->exhibits[i];
        if (exhibit->rank.failed && exhibit->rank.number == number &&
            (exhibit->rank.solver == solver || !*exhibit->rank.solver)) {
            text_put(text, "  ");
            put_markup(text, json_string(exhibit->details, "reason"));
            text_put(text, "\n  ");
            put_markup(text, json_string(exhibit->details, "command"));
            text_char(text, '\n');
        }
    }
}

static void put_failures(Text *text, const Report *report, const Group *test) {
    text_format(text, "<failure message=\"%" PRId64 " of %" PRId64 " cases failed\">",
                test->totals.failed, test->totals.cases);
    int64_t unlisted = test->totals.failed;
    for (size_t i = 0; i < report->tally.group_count; i++) {
        const Group *group = &report->tally.groups[i];
        for (size_t j = 0; group->source == test->source && group->solver == test->solver &&
                           j < group->failure_count;
             j++, unlisted--) {
            put_markup(text, group->failures[j].description);
            text_char(text, '\n');
            put_details(text, &report->gallery, group->solver, group->failures[j].number);
        }
    }
    if (unlisted > 0) {
        text_format(text, "and %" PRId64 " more in failures.csv\n", unlisted);
    }
    text_put(text, "</failure>");
}

static void put_baseline_test(Text *text, const cJSON *baseline) {
    text_put(text, "<testcase classname=\"baseline\" name=\"");
    put_markup(text, json_string(baseline, "file"));
    text_put(text, "\">");
    if (json_integer(baseline, "regressions") > 0) {
        text_format(text, "<failure message=\"%" PRId64 " regressions\">",
                    json_integer(baseline, "regressions"));
        const cJSON *sentence = NULL;
        cJSON_ArrayForEach(sentence, json_get(baseline, "worse")) {
            put_markup(text, sentence->valuestring);
            text_char(text, '\n');
        }
        text_put(text, "</failure>");
    }
    text_put(text, "</testcase>\n");
}

void put_junit(Text *text, const Report *report) {
    const cJSON *baseline = json_get(report->manifest, "baseline");
    size_t count = 0;
    Group *tests = tally_regroup(&report->tally, true, false, &count);
    size_t failures = json_integer(baseline, "regressions") > 0;
    size_t skipped = 0;
    for (size_t i = 0; i < count; i++) {
        failures += tests[i].totals.failed > 0;
        skipped += !group_is_shown(&tests[i]);
    }
    text_format(text,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"pathrace\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
                count + (baseline != NULL), failures, skipped);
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
    if (baseline) {
        put_baseline_test(text, baseline);
    }
    text_put(text, "</testsuite>\n</testsuites>\n");
    free(tests);
}
