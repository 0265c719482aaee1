// summary.md, short enough for a CI system's job summary.
#include "report/columns.h"

#include "report/speed_table.h"
#include "support/escape.h"

#include <stdlib.h>

// GitHub takes 1 MiB. Each part stops once it has passed its share of that.
enum {
    MOST_ROWS = 300,
    MOST_FAILURES = 20,
    MOST_SPEED_TABLES = 24,
    MOST_BYTES = 950000,
    LIST_BYTES = 100000,
    TABLE_BYTES = 400000,
    LONGEST_TEXT = 6000
};

static void put_item(Text *text, const char *sentence) {
    char *shortened = format_string("%.*s%s", LONGEST_TEXT, sentence,
                                    strlen(sentence) > LONGEST_TEXT ? "..." : "");
    text_put(text, "- ");
    put_markdown(text, shortened);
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

// Nothing in an indented block is markup to Markdown. A command with a tag in it is left out all
// the same, since not every viewer knows that.
static void put_command(Text *text, const char *command) {
    if (strlen(command) <= LONGEST_TEXT && !strchr(command, '<')) {
        text_put(text, "\n      ");
        put_terminal(text, command);
        text_put(text, "\n\n");
    }
}

static void put_failures(Text *text, const WorstCases *worst) {
    const size_t end = text->length + LIST_BYTES;
    size_t count = 0;
    for (; count < LEAST(worst->count, MOST_FAILURES) && worst->snapshots[count].rank.failed &&
           text->length < end;
         count++) {
        const cJSON *snapshot = worst->snapshots[count].details;
        Text sentence = {0};
        put_snapshot_title(&sentence, snapshot);
        text_format(&sentence, ": %s", json_string(snapshot, "reason"));
        put_item(text, text_string(&sentence));
        put_command(text, json_string(snapshot, "command"));
        text_free(&sentence);
    }
    text_put(text, count > 0 ? "\n" : "");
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

static void put_speed_table(Text *text, const SpeedTable *table) {
    if (text->length > MOST_BYTES) {
        return;
    }
    text_put(text, "\n### ");
    put_markdown(text, table->title);
    text_put(text, "\n\n| solver");
    for (size_t column = 0; column < SPEED_COLUMNS; column++) {
        text_format(text, " | %s", speed_titles[column]);
    }
    text_put(text, " |\n|---");
    for (size_t column = 0; column < SPEED_COLUMNS; column++) {
        text_put(text, "|--:");
    }
    text_put(text, "|\n");
    for (const SpeedRow *row = table->rows;
         row < table->rows + table->count && text->length < MOST_BYTES; row++) {
        text_put(text, "| ");
        put_markdown(text, row->label);
        for (size_t column = 0; column < SPEED_COLUMNS; column++) {
            text_format(text, " | %s", row->figures[column].text);
        }
        text_put(text, " |\n");
    }
}

void put_summary_markdown(Text *text, const Report *report) {
    text_put(text, "## pathrace\n\n**");
    put_verdict(text, report);
    text_put(text, "**\n\n");
    put_failures(text, &report->worst);
    Names hints = report_hints(report);
    put_list(text, &hints);
    names_free(&hints);
    put_list(text, &report->manifest.baseline.worse);
    Names remarks = report_remarks(report);
    put_list(text, &remarks);
    names_free(&remarks);
    text_put(text, "| source | rule | solver");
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
    if (speed_tables_are_wanted(report)) {
        put_speed_tables(text, report, MOST_SPEED_TABLES, put_speed_table);
        text_format(text, "\n%s All of it is in statistics.csv.\n", speed_key);
    }
}
