// A run's findings, failures and verdict on the terminal.
#include "report/columns.h"

#include "report/findings.h"
#include "report/snapshot_choice.h"
#include "store/ownership.h"
#include "support/escape.h"

#include <stdlib.h>

enum { MOST_FAILURES_SHOWN = 12, LINE_WIDTH = 100 };

// Goes on from `column`, and gives the column at which it ends. Later lines start with the margin.
static size_t put_wrapped(Text *text, size_t column, const char *margin, const char *sentence) {
    Text safe = {0};
    put_terminal(&safe, sentence);
    for (char *rest = text_string(&safe); rest;) {
        const char *word = strsep(&rest, " ");
        const size_t width = count_characters(word);
        if (column + 1 + width > LINE_WIDTH && column > strlen(margin)) {
            text_format(text, "\n%s", margin);
            column = strlen(margin);
        } else if (column > 0) {
            text_char(text, ' ');
            column++;
        }
        text_put(text, word);
        column += width;
    }
    text_free(&safe);
    return column;
}

static void put_finding(Text *text, const Findings *findings) {
    text_format(text, "%s%s:%s", style(STYLE_BOLD), findings->heading, style(STYLE_PLAIN));
    size_t column = count_characters(findings->heading) + 1;
    for (size_t i = 0; i < findings->sentences.count; i++) {
        if (!findings->is_brief) {
            text_put(text, "\n-");
            column = 1;
        }
        column = put_wrapped(text, column, "  ", findings->sentences.items[i]);
    }
    text_put(text, findings->is_brief ? "\n" : "\n\n");
}

void put_terminal_findings(Text *text, const Report *report) {
    put_findings(text, report, put_finding);
    text_put(text, text->length > 1 && text->data[text->length - 2] != '\n' ? "\n" : "");
}

void put_terminal_promises(Text *text, const Report *report) {
    char *promises = explain_promises(report);
    put_wrapped(text, 0, "", promises);
    text_put(text, "\n\n");
    free(promises);
}

void put_terminal_failures(Text *text, const Report *report) {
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
    for (size_t i = 0; i < hints.count; i++) {
        put_terminal(text, hints.items[i]);
        text_put(text, i + 1 < hints.count ? "\n" : "\n\n");
    }
    names_free(&hints);
}

static void put_changes(Text *text, const char *heading, int64_t count, const Names *sentences) {
    if (count > 0) {
        text_format(text, "%s (%s):\n", heading, figure_count(count).text);
    }
    for (size_t i = 0; i < sentences->count; i++) {
        text_put(text, "  ");
        put_terminal(text, sentences->items[i]);
        text_char(text, '\n');
    }
}

void put_terminal_baseline(Text *text, const Report *report, const char *accepting) {
    const BaselineCheck *check = &report->manifest.baseline;
    put_changes(text, "Regressions against the baseline", check->regressions, &check->worse);
    put_changes(text, "Improved or new since the baseline", check->improvements, &check->better);
    if (check->regressions + check->improvements > 0 && report->summary.failed == 0) {
        text_format(text, "To accept these changes:\n  %s\n\n", accepting);
    }
}

void put_terminal_verdict(Text *text, const Report *report) {
    text_put(text, style(report_passed(report) ? STYLE_GOOD : STYLE_BAD));
    put_verdict(text, report);
    text_format(text, ".%s\n", style(STYLE_PLAIN));
}

void put_terminal_files(Text *text, const char *folder) {
    text_put(text, "Wrote:\n");
    for (const char *const *name = run_files; *name; name++) {
        const FilePath path = path_join(folder, *name);
        if (path_exists(path.text) && !is_taken_by_user(folder, *name)) {
            text_put(text, "  ");
            put_terminal(text, path.text);
            text_put(text, is_subfolder(*name) ? "/\n" : "\n");
        }
    }
}
