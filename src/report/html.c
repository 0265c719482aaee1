// report.html: one file that needs no network. Each part has a budget, which together keep it
// under 5 MB whatever the run.
#include "report/assets.h"
#include "report/columns.h"
#include "report/picture_svg.h"
#include "support/escape.h"
#include "support/files.h"

#include <stdlib.h>

enum {
    TABLE_BYTES = 500000,
    PLOT_BYTES = 2600000,
    EXHIBIT_BYTES = 600000,
    MOST_EXHIBITS = 12,
    MOST_INPUTS = 100,
    LONGEST_TEXT = 6000
};

static void put_element(Text *text, const char *tag, const char *content) {
    char *shortened =
        format_string("%.*s%s", LONGEST_TEXT, content, strlen(content) > LONGEST_TEXT ? "..." : "");
    text_format(text, "<%s>", tag);
    put_markup(text, shortened);
    text_format(text, "</%s>", tag);
    free(shortened);
}

static void put_list(Text *text, const cJSON *sentences) {
    const cJSON *sentence = NULL;
    cJSON_ArrayForEach(sentence, sentences) {
        text_put(text, sentence == sentences->child ? "<ul>" : "");
        put_element(text, "li", cJSON_IsString(sentence) ? sentence->valuestring : "");
        text_put(text, sentence->next ? "\n" : "</ul>\n");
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
    Group *groups = tally_regroup(&report->tally, by_source, true, &count);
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

static void put_plots(Text *text, const char *folder, const cJSON *plots) {
    const size_t end = text->length + PLOT_BYTES;
    const cJSON *plot = plots->child;
    text_put(text, plot ? "<h2>Plots</h2>\n" : "");
    while (plot && text->length < end) {
        const char *moves = json_string(plot, "moves");
        text_put(text, "<details open>");
        put_element(text, "summary", moves);
        text_put(text, "<div class=\"plots\">\n");
        for (; plot && text->length < end && strcmp(json_string(plot, "moves"), moves) == 0;
             plot = plot->next) {
            put_image(text, path_join(folder, json_string(plot, "file")).text,
                      json_string(plot, "caption"));
        }
        text_put(text, "</div></details>\n");
    }
    text_put(text, plot ? "<p>The rest are in the plots folder.</p>\n" : "");
}

static void put_exhibits(Text *text, const Gallery *gallery) {
    const size_t end = text->length + EXHIBIT_BYTES;
    if (gallery->count == 0) {
        return;
    }
    text_put(text,
             "<h2>Worst cases</h2>\n<p class=\"key\">Failures first. The solver's path is orange "
             "and an optimal one blue, from the circle to the square.</p><div class=\"cases\">\n");
    for (size_t i = 0; i < LEAST(gallery->count, MOST_EXHIBITS) && text->length < end; i++) {
        const cJSON *exhibit = gallery->exhibits[i].details;
        Text title = {0};
        put_exhibit_title(&title, exhibit);
        text_put(text, "<figure>");
        put_picture(text, json_get(exhibit, "picture"), &order_palette, "");
        text_put(text, "<figcaption>");
        put_element(text, "strong", text_string(&title));
        put_element(text, "div", json_string(exhibit, "reason"));
        put_element(text, "code", json_string(exhibit, "command"));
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
    const cJSON *manifest = report->manifest;
    text_put(text, "<h2>Where this came from</h2>\n<dl>");
    put_fact(text, "Version", format_string("pathrace %s", json_string(manifest, "version")));
    put_fact(
        text, "Compiler",
        format_string("%s %s", json_string(manifest, "compiler"), json_string(manifest, "flags")));
    put_fact(text, "Processor", format_string("%s", json_string(manifest, "processor")));
    put_fact(text, "Command", format_string("%s", json_string(manifest, "command")));
    Text preparation = {0};
    put_preparation(&preparation, report);
    put_fact(text, "Per board", text_string(&preparation));
    const cJSON *input = NULL;
    int32_t listed = 0;
    cJSON_ArrayForEach(input, json_get(manifest, "inputs")) {
        if (listed++ == MOST_INPUTS) {
            put_fact(text, "", format_string("The rest are in summary.json."));
            break;
        }
        put_fact(text, listed == 1 ? "Inputs" : "",
                 format_string("%s: %s cases, checksum %s", json_string(input, "file"),
                               figure_count(json_integer(input, "cases")).text,
                               json_string(input, "checksum")));
    }
    text_put(text, "</dl>\n");
}

void put_html(Text *text, const Report *report, const char *folder, const cJSON *plots) {
    text_format(text,
                "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta "
                "name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>pathrace report</title><style>\n%s</style></head><body>\n<h1%s>",
                page_style, report_passed(report) ? "" : " class=\"fail\"");
    put_verdict(text, report);
    text_put(text, "</h1>\n");
    put_list(text, json_get(json_get(report->manifest, "baseline"), "worse"));
    cJSON *remarks = report_remarks(report);
    put_list(text, remarks);
    cJSON_Delete(remarks);
    text_put(text, "<h2>Solvers</h2>\n");
    put_table(text, report, false);
    text_put(text, "<p class=\"key\">");
    put_column_key(text, report);
    text_put(text, " Click a heading to sort.</p>\n<details><summary>By source file</summary>\n");
    put_table(text, report, true);
    text_put(text, "</details>\n");
    // When a run fails, the failures are what its reader came for.
    if (report->tally.failed > 0) {
        put_exhibits(text, &report->gallery);
    }
    put_plots(text, folder, plots);
    if (report->tally.failed == 0) {
        put_exhibits(text, &report->gallery);
    }
    put_origin(text, report);
    text_format(text, "<script>\n%s</script></body></html>\n", page_script);
}
