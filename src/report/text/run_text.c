#include "report/text/run_text.h"

#include "app/escape.h"
#include "report/text/sentences.h"
#include "report/text/snapshot_choice.h"
#include "report/text/terminal.h"

#include <stdlib.h>

enum { MOST_FAILURES_SHOWN = 12, MOST_TABLES = 100 };

static void put_heading(Text *text, const char *heading) {
    text_format(text, "%s%s%s\n\n", style(STYLE_BOLD), heading, style(STYLE_PLAIN));
}

static void put_note(Text *text, const char *sentences) {
    put_wrapped(text, "", sentences);
    text_put(text, *sentences ? "\n" : "");
}

static void put_list(Text *text, const Names *sentences) {
    for (size_t i = 0; i < sentences->count; i++) {
        put_wrapped(text, "  ", sentences->items[i]);
    }
    text_put(text, sentences->count > 0 ? "\n" : "");
}

const Medium terminal = {put_heading,        put_note,    put_list,
                         put_terminal_table, MOST_TABLES, LINE_WIDTH};

void put_run_failures(Text *text, const Report *report) {
    Showing showing = choose_snapshots(&report->worst, true, MOST_FAILURES_SHOWN);
    for (size_t i = 0; i < showing.count; i++) {
        const cJSON *snapshot = showing.items[i]->details;
        Text title = {0};
        put_snapshot_title(&title, snapshot);
        put_terminal(text, text_string(&title));
        text_put(text, "\n  ");
        put_terminal_lines(text, json_string(snapshot, "reason"));
        text_put(text, "\n  ");
        put_terminal(text, json_string(snapshot, "command"));
        text_put(text, "\n\n");
        text_free(&title);
    }
    free(showing.items);
    Names hints = report_hints(report);
    put_list(text, &hints);
    names_free(&hints);
}

static void put_differences(Text *text, const char *heading, int64_t count,
                            const Names *sentences) {
    if (count > 0) {
        text_format(text, "%s (%s):\n", heading, figure_count(count).text);
    }
    put_terminal_list(text, "  ", sentences);
}

void put_run_baseline(Text *text, const Report *report, const char *accepting) {
    const BaselineCheck *check = &report->manifest.baseline;
    put_differences(text, "Regressions against the baseline", check->regressions, &check->worse);
    put_differences(text, "Improved or new since the baseline", check->improvements,
                    &check->better);
    if (check->regressions + check->improvements > 0 && report->summary.failed == 0) {
        text_format(text, "To accept these changes:\n  %s\n\n", accepting);
    }
}

void put_run_verdict(Text *text, const Report *report, bool quiet) {
    char *promises = explain_promises(report);
    char *verdict = describe_verdict(report);
    if (!quiet) {
        put_wrapped(text, "", promises);
    }
    text_put(text, style(report_passed(report) ? STYLE_GOOD : STYLE_BAD));
    put_wrapped(text, "  ", verdict);
    text_put(text, style(STYLE_PLAIN));
    free(promises);
    free(verdict);
}
