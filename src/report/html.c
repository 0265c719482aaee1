// report.html: one file that needs no network. Each part has a budget, which together keep it
// under 5 MB whatever the run.
#include "report/assets.h"
#include "report/columns.h"
#include "report/picture_svg.h"
#include "report/speed_table.h"
#include "store/file_names.h"
#include "support/escape.h"
#include "support/files.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    TABLE_BYTES = 500000,
    PLOT_BYTES = 2600000,
    SNAPSHOT_BYTES = 600000,
    MOST_SNAPSHOTS = 12,
    MOST_INPUTS = 100,
    MOST_SENTENCES = 100,
    LONGEST_TEXT = 6000,
    LONGEST_COMMAND = 30000
};

static void put_whole(Text *text, const char *tag, const char *content) {
    text_format(text, "<%s>", tag);
    put_markup(text, content);
    text_format(text, "</%s>", tag);
}

static void put_element(Text *text, const char *tag, const char *content) {
    char *shortened =
        format_string("%.*s%s", LONGEST_TEXT, content, strlen(content) > LONGEST_TEXT ? "..." : "");
    put_whole(text, tag, shortened);
    free(shortened);
}

// A part of a command is of no use.
static void put_command(Text *text, const char *command) {
    if (strlen(command) <= LONGEST_COMMAND) {
        put_whole(text, "code", command);
    } else {
        put_whole(text, "div", "Its command is too long to show; it is in " WORST_CASES_FILE ".");
    }
}

static void put_list(Text *text, const Names *sentences) {
    const size_t count = LEAST(sentences->count, MOST_SENTENCES);
    for (size_t i = 0; i < count; i++) {
        text_put(text, i == 0 ? "<ul>" : "");
        put_element(text, "li", sentences->items[i]);
        text_put(text, i + 1 < count ? "\n" : "</ul>\n");
    }
}

static void put_row(Text *text, const Report *report, const Group *group) {
    const Cells cells = group_cells(report, group);
    text_put(text, group->totals.failed > 0 ? "<tr class=\"fail\">" : "<tr>");
    if (group->source) {
        put_element(text, "td", group->source);
    }
    put_element(text, "td", group->moves);
    put_element(text, "td", group->solver);
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        text_format(text, "<td data-value=\"%.9g\">%s</td>", cells.values[column],
                    cells.figures[column].text);
    }
    text_format(text, "<td>%s</td></tr>\n", cells.remark);
}

// Rows with failures come first.
static void put_table(Text *text, const Report *report, bool by_source) {
    size_t count = 0;
    Group *groups = summary_regroup(&report->summary, by_source, true, &count);
    const size_t end = text->length + TABLE_BYTES;
    text_format(text,
                "<div "
                "class=\"scroll\"><table><thead><tr>%s<th><button>rule</button></"
                "th><th><button>solver</button></th>",
                by_source ? "<th><button>source</button></th>" : "");
    for (size_t column = 0; column < FIGURE_COLUMNS; column++) {
        text_format(text, "<th class=\"figure\"><button>%s</button></th>", column_titles[column]);
    }
    text_put(text, "<th><button>notes</button></th></tr></thead><tbody>\n");
    for (size_t i = 0; i < 2 * count && text->length < end; i++) {
        const Group *group = &groups[i % count];
        if (group_is_shown(group) && (group->totals.failed > 0) == (i < count)) {
            put_row(text, report, group);
        }
    }
    text_format(text, "</tbody></table></div>%s\n",
                text->length < end ? "" : "<p>The rest is in summary.csv.</p>");
    free(groups);
}

static void put_speed_table(Text *text, const SpeedTable *table) {
    enum { MOST_ROWS = 40 };
    text_put(text, "<div class=\"scroll\"><table class=\"plain\">");
    put_element(text, "caption", table->title);
    text_put(text, "<thead><tr><th>solver</th>");
    for (size_t column = 0; column < SPEED_COLUMNS; column++) {
        text_format(text, "<th class=\"figure\">%s</th>", speed_titles[column]);
    }
    text_put(text, "</tr></thead><tbody>\n");
    for (const SpeedRow *row = table->rows; row < table->rows + LEAST(table->count, MOST_ROWS);
         row++) {
        text_put(text, "<tr>");
        put_element(text, "td", row->label);
        for (size_t column = 0; column < SPEED_COLUMNS; column++) {
            text_format(text, "<td class=\"figure\">%s</td>", row->figures[column].text);
        }
        text_put(text, "</tr>\n");
    }
    text_put(text, "</tbody></table></div>\n");
}

static void put_speeds(Text *text, const Report *report) {
    enum { MOST_TABLES = 12 };
    text_format(text, "<details%s><summary>Speed and preparation, by benchmark set</summary>\n",
                speed_tables_are_wanted(report) ? " open" : "");
    put_speed_tables(text, report, MOST_TABLES, put_speed_table);
    text_format(
        text, "<p class=\"key\">%s Every set, map and bucket is in statistics.csv.</p></details>\n",
        speed_key);
}

// As an image, a plot keeps its ids and styles to itself.
static void put_image(Text *text, const char *path, const char *caption) {
    Text svg = {0};
    file_load(path, &svg, &(Error){0});
    text_put(text, "<figure><img src=\"data:image/svg+xml,");
    for (const char *each = text_string(&svg); *each; each++) {
        if ((uint8_t)*each < ' ') {
            text_char(text, ' ');
        } else if ((uint8_t)*each > '~' || strchr("\"#%&<>", *each)) {
            text_format(text, "%%%02X", (uint8_t)*each);
        } else {
            text_char(text, *each);
        }
    }
    text_format(text, "\" alt=\"%s\"><figcaption>%s</figcaption></figure>\n", caption, caption);
    text_free(&svg);
}

static void put_plots(Text *text, const char *folder, const Plots *plots) {
    const size_t end = text->length + PLOT_BYTES;
    size_t next = 0;
    text_put(text, plots->count > 0 ? "<h2>Plots</h2>\n" : "");
    while (next < plots->count && text->length < end) {
        const char *moves = plots->items[next].moves;
        text_put(text, "<details open>");
        put_element(text, "summary", moves);
        text_put(text, "<div class=\"plots\">\n");
        for (; next < plots->count && text->length < end && plots->items[next].moves == moves;
             next++) {
            put_image(text, path_join(folder, plots->items[next].file).text,
                      plots->items[next].caption);
        }
        text_put(text, "</div></details>\n");
    }
    text_put(text, next < plots->count ? "<p>The rest are in the plots folder.</p>\n" : "");
}

static void put_snapshots(Text *text, const WorstCases *worst) {
    const size_t end = text->length + SNAPSHOT_BYTES;
    if (worst->count == 0) {
        return;
    }
    text_put(text,
             "<h2>Worst cases</h2>\n<p class=\"key\">Failures first. The solver's path is orange "
             "and an optimal one blue, from the circle to the square.</p><div class=\"cases\">\n");
    for (size_t i = 0; i < LEAST(worst->count, MOST_SNAPSHOTS) && text->length < end; i++) {
        const cJSON *snapshot = worst->snapshots[i].details;
        Text title = {0};
        put_snapshot_title(&title, snapshot);
        text_put(text, "<figure>");
        put_picture(text, json_get(snapshot, "picture"), &order_palette, "");
        text_put(text, "<figcaption>");
        put_element(text, "strong", text_string(&title));
        put_element(text, "div", json_string(snapshot, "reason"));
        put_cost_key(text, json_get(snapshot, "picture"));
        put_command(text, json_string(snapshot, "command"));
        text_put(text, "</figcaption></figure>\n");
        text_free(&title);
    }
    text_put(text, "</div>\n");
}

static void put_fact(Text *text, const char *name, char *value) {
    text_format(text, *name ? "<dt>%s</dt>" : "%s", name);
    put_element(text, "dd", value);
    text_char(text, '\n');
    free(value);
}

static void put_origin(Text *text, const Report *report) {
    const Manifest *manifest = &report->manifest;
    text_put(text, "<h2>Where this came from</h2>\n<dl>");
    put_fact(text, "Version", format_string("pathrace %s", manifest->version));
    put_fact(text, "Compiler", format_string("%s %s", manifest->compiler, manifest->flags));
    put_fact(text, "Processor", format_string("%s", manifest->processor));
    put_fact(text, "Command", format_string("%s", manifest->command));
    Text preparation = {0};
    put_preparation(&preparation, report);
    put_fact(text, "Preparation", text_string(&preparation));
    for (size_t i = 0; i < LEAST(manifest->input_count, MOST_INPUTS); i++) {
        const InputFile *input = &manifest->inputs[i];
        put_fact(text, i == 0 ? "Inputs" : "",
                 format_string("%s: %s cases, checksum %016" PRIx64, input->file,
                               figure_count(input->cases).text, input->checksum));
    }
    if (manifest->input_count > MOST_INPUTS) {
        put_fact(text, "", format_string("The rest are in summary.json."));
    }
    text_put(text, "</dl>\n");
}

void put_html(Text *text, const Report *report, const char *folder, const Plots *plots) {
    text_format(text,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta "
                "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>pathrace report</title><style>\n%s</style></head><body>\n<h1%s>",
                page_style, report_passed(report) ? "" : " class=\"fail\"");
    put_verdict(text, report);
    text_put(text, "</h1>\n");
    put_list(text, &report->manifest.baseline.worse);
    Names hints = report_hints(report);
    put_list(text, &hints);
    names_free(&hints);
    Names remarks = report_remarks(report);
    put_list(text, &remarks);
    names_free(&remarks);
    text_put(text, "<h2>Solvers</h2>\n");
    put_table(text, report, false);
    text_put(text, "<p class=\"key\">");
    put_column_key(text, report);
    text_put(text, " Click a heading to sort.</p>\n<details><summary>By source file</summary>\n");
    put_table(text, report, true);
    text_put(text, "</details>\n");
    put_speeds(text, report);
    // When a run fails, the failures are what its reader came for.
    if (report->summary.failed > 0) {
        put_snapshots(text, &report->worst);
    }
    put_plots(text, folder, plots);
    if (report->summary.failed == 0) {
        put_snapshots(text, &report->worst);
    }
    put_origin(text, report);
    text_format(text, "<script>\n%s</script></body></html>\n", page_script);
}
