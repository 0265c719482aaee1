// summary.md, short enough for a CI system's job summary.
#include "report/columns.h"

#include "report/findings.h"
#include "report/map_table.h"
#include "report/snapshot_choice.h"
#include "report/speed_table.h"
#include "support/escape.h"

#include <stdlib.h>

// GitHub takes 1 MiB. Each part stops once it has passed its share of that.
enum {
    MOST_ROWS = 300,
    MOST_FAILURES = 20,
    MOST_TABLES = 24,
    MOST_BYTES = 950000,
    LIST_BYTES = 100000,
    TABLE_BYTES = 400000,
    LONGEST_TEXT = 6000
};

static void put_item(Text *text, const char *sentence) {
    char *shortened = shorten(sentence, LONGEST_TEXT);
    text_put(text, "- ");
    put_markdown_lines(text, shortened);
    text_char(text, '\n');
    free(shortened);
}

static void put_list(Text *text, const Names *sentences) {
    const size_t end = text->length + LIST_BYTES;
    for (size_t i = 0; i < sentences->count && text->length < end; i++) {
        put_item(text, sentences->items[i]);
    }
    text_put(text, sentences->count > 0 ? "\n" : "");
}

static void put_finding(Text *text, const Findings *findings) {
    text_put(text, "**");
    put_markdown(text, findings->heading);
    text_put(text, findings->is_brief ? ":**" : ":**\n\n");
    if (!findings->is_brief) {
        put_list(text, &findings->sentences);
        return;
    }
    for (size_t i = 0; i < findings->sentences.count; i++) {
        char *shortened = shorten(findings->sentences.items[i], LONGEST_TEXT / 10);
        text_char(text, ' ');
        put_markdown(text, shortened);
        free(shortened);
    }
    text_put(text, "\n\n");
}

// Nothing in an indented block is markup to Markdown. A command with a tag in it is left out all
// the same, since not every viewer knows that.
static void put_command(Text *text, const char *command) {
    if (strlen(command) <= LONGEST_TEXT && !strchr(command, '<')) {
        text_put(text, "\n      ");
        put_terminal(text, command);
        text_put(text, "\n\n");
    }
}

static void put_failures(Text *text, const Report *report) {
    const size_t end = text->length + LIST_BYTES;
    Showing showing = choose_snapshots(&report->worst, true, MOST_FAILURES);
    size_t count = 0;
    for (; count < showing.count && text->length < end; count++) {
        const cJSON *snapshot = showing.items[count]->details;
        Text sentence = {0};
        put_snapshot_title(&sentence, snapshot);
        text_format(&sentence, ": %s", json_string(snapshot, "reason"));
        put_item(text, text_string(&sentence));
        put_command(text, json_string(snapshot, "command"));
        text_free(&sentence);
    }
    text_put(text, count > 0 ? "\n" : "");
    text_put(text, put_unshown_failures(text, report, &showing, count) ? "\n\n" : "");
    free(showing.items);
}

static void put_group(Text *text, const Report *report, const Group *group) {
    const Cells cells = group_cells(report, group);
    text_put(text, "| ");
    put_markdown(text, group->source ? group->source : "all files");
    text_format(text, " | %s | ", group->moves);
    put_markdown(text, group->solver);
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        text_put(text, " | ");
        put_markdown(text, cells.figures[column].text);
    }
    text_format(text, " | %s |\n", cells.remark);
}

static void put_figure_table(Text *text, const FigureTable *table) {
    if (text->length > MOST_BYTES) {
        return;
    }
    text_put(text, "\n### ");
    put_markdown(text, table->title);
    text_put(text, "\n\n| solver");
    for (size_t column = 0; column < table->column_count; column++) {
        text_format(text, " | %s", table->columns[column].title);
    }
    text_put(text, " |\n|---");
    for (size_t column = 0; column < table->column_count; column++) {
        text_put(text, "|--:");
    }
    text_put(text, "|\n");
    for (const FigureRow *row = table->rows;
         row < table->rows + table->count && text->length < MOST_BYTES; row++) {
        text_put(text, "| ");
        put_markdown(text, row->label);
        for (size_t column = 0; column < table->column_count; column++) {
            text_format(text, " | %s", row->figures[column].text);
        }
        text_put(text, " |\n");
    }
}

void put_summary_markdown(Text *text, const Report *report) {
    text_put(text, "## pathrace\n\n**");
    put_verdict(text, report);
    text_put(text, "**\n\n");
    char *promises = explain_promises(report);
    put_markdown(text, promises);
    text_put(text, "\n\n");
    free(promises);
    put_findings(text, report, put_finding);
    put_failures(text, report);
    Names hints = report_hints(report);
    put_list(text, &hints);
    names_free(&hints);
    put_list(text, &report->manifest.baseline.worse);
    Names remarks = report_remarks(report);
    put_list(text, &remarks);
    names_free(&remarks);
    text_put(text, "### Totals\n\n| source | rule | solver");
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        text_format(text, " | %s", column_titles[column]);
    }
    text_put(text, " | notes |\n|---|---|---");
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        text_put(text, "|--:");
    }
    text_put(text, "|---|\n");
    size_t count = 0;
    Group *groups =
        summary_regroup(&report->summary, report->summary.group_count <= MOST_ROWS, true, &count);
    const size_t end = text->length + TABLE_BYTES;
    for (size_t i = 0; i < count && text->length < end; i++) {
        if (group_is_shown(&groups[i])) {
            put_group(text, report, &groups[i]);
        }
    }
    free(groups);
    text_put(text, text->length < end ? "\n" : "\nThe rest is in summary.csv.\n\n");
    put_column_key(text, report);
    text_char(text, '\n');
    const size_t left = put_map_tables(text, report, MOST_TABLES, put_figure_table);
    text_format(text, "\n%s%s\n", map_key,
                left > 0 ? " The other maps are in statistics.csv." : "");
    if (speed_tables_are_wanted(report)) {
        put_speed_tables(text, report, MOST_TABLES, put_figure_table);
        text_format(text, "\n%s All of it is in statistics.csv.\n", speed_key);
    }
}
