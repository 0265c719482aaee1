// summary.md, short enough for a CI system's job summary.
#include "report/columns.h"

#include "support/escape.h"

#include <stdlib.h>

enum { MOST_ROWS = 300, MOST_FAILURES = 20 };

static void put_list(Text *text, const cJSON *sentences) {
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach(sentence, sentences) {
        text_put(text, "- ");
        put_markdown(text, cJSON_IsString(sentence) ? sentence->valuestring : "");
        text_put(text, sentence->next ? "\n" : "\n\n");
    }
}

static void put_failures(Text *text, const Gallery *gallery) {
    cJSON *sentences = cJSON_CreateArray();
    for (size_t i = 0; i < LEAST(gallery->count, MOST_FAILURES) && gallery->exhibits[i].rank.failed;
         i++) {
        Text sentence = {0};
        put_exhibit_title(&sentence, gallery->exhibits[i].details);
        text_format(&sentence, ": %s", json_string(gallery->exhibits[i].details, "reason"));
        cJSON_AddItemToArray(sentences, json_text(text_string(&sentence)));
        text_free(&sentence);
    }
    put_list(text, sentences);
    cJSON_Delete(sentences);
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

void put_summary_markdown(Text *text, const Report *report) {
    text_put(text, "## pathrace\n\n**");
    put_verdict(text, report);
    text_put(text, "**\n\n");
    put_failures(text, &report->gallery);
    put_list(text, json_get(json_get(report->manifest, "baseline"), "worse"));
    cJSON *remarks = report_remarks(report);
    put_list(text, remarks);
    cJSON_Delete(remarks);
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
        tally_regroup(&report->tally, report->tally.group_count <= MOST_ROWS, true, &count);
    for (size_t i = 0; i < count; i++) {
        if (group_is_shown(&groups[i])) {
            put_group(text, report, &groups[i]);
        }
    }
    free(groups);
    text_char(text, '\n');
    put_column_key(text, report);
    text_char(text, '\n');
}
