#include "report/text/markdown.h"

#include "app/escape.h"
#include "report/text/outline.h"
#include "report/text/sentences.h"
#include "report/text/snapshot_choice.h"

#include <stdlib.h>

// GitHub takes 1 MiB. Each part stops once it has passed its share of that.
enum {
    MOST_FAILURES = 20,
    MOST_TABLES = 24,
    MOST_BYTES = 900000,
    LIST_BYTES = 100000,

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

static void put_heading(Text *text, const char *heading) {
    text_format(text, "### %s\n\n", heading);
}

static void put_note(Text *text, const char *sentences) {
    put_markdown(text, sentences);
    text_put(text, "\n\n");
}

static void put_paragraph(Text *text, const char *marks, char *sentence) {
    text_put(text, marks);
    put_markdown(text, sentence);
    text_format(text, "%s\n\n", marks);
    free(sentence);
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

static void put_table(Text *text, const FigureTable *table, UNUSED bool is_first) {
    if (text->length > MOST_BYTES) {
        return;
    }
    const bool has_remarks = table_has_remarks(table);
    put_paragraph(text, "**", shorten(table->title, LONGEST_TEXT));
    text_put(text, "| solver");
    for (size_t column = 0; column < table->column_count; column++) {
        text_format(text, " | %s", column_full_title(&table->columns[column]).text);
    }
    text_put(text, has_remarks ? " | notes |\n|---" : " |\n|---");
    for (size_t column = 0; column < table->column_count; column++) {
        text_put(text, "|--:");
    }
    text_put(text, has_remarks ? "|---|\n" : "|\n");
    for (const FigureRow *row = table->rows;
         row < table->rows + table->count && text->length < MOST_BYTES; row++) {
        text_put(text, "| ");
        put_markdown(text, row->label);
        for (size_t column = 0; column < table->column_count; column++) {
            text_put(text, " | ");
            put_markdown(text, row->figures[column].text);
        }
        text_format(text, has_remarks ? " | %s |\n" : "%s |\n", row->remark);
    }
    text_char(text, '\n');
}

void put_summary_markdown(Text *text, const Report *report) {
    static const Medium markdown = {put_heading, put_note,    put_list,
                                    put_table,   MOST_TABLES, LONGEST_TEXT};
    text_put(text, "## pathrace\n\n");
    put_paragraph(text, "**", describe_verdict(report));
    put_paragraph(text, "", explain_promises(report));
    put_findings(text, report, &markdown);
    put_failures(text, report);
    put_advice(text, report, &markdown);
    put_sections(text, report, &markdown);
    text_put(text,
             text->length > MOST_BYTES ? "The rest is in summary.csv and statistics.csv.\n" : "");
}
