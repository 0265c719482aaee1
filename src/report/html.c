// report.html. Each part has a budget, and the plots get what the others leave of 5 MB.
#include "report/assets.h"
#include "report/columns.h"
#include "report/findings.h"
#include "report/html_parts.h"
#include "report/page.h"
#include "support/escape.h"
#include "support/files.h"

#include <inttypes.h>
#include <stdlib.h>

// The first leaves room for one plot past it.
enum { PAGE_BYTES = 4500000, LIST_BYTES = 40000, MOST_INPUTS = 100 };

static void put_list(Text *text, const Names *sentences) {
    const size_t end = text->length + LIST_BYTES;
    text_put(text, sentences->count > 0 ? "<ul>" : "");
    for (size_t i = 0; i < sentences->count; i++) {
        if (text->length > end) {
            text_format(text, "<li>And %zu more.</li>", sentences->count - i);
            break;
        }
        put_element(text, "li", sentences->items[i]);
    }
    text_put(text, sentences->count > 0 ? "</ul>\n" : "");
}

static void put_finding(Text *text, const Findings *findings) {
    if (!findings->is_brief) {
        put_element(text, "h2", findings->heading);
        put_list(text, &findings->sentences);
        return;
    }
    Text paragraph = {0};
    for (size_t i = 0; i < findings->sentences.count; i++) {
        text_format(&paragraph, " %s", findings->sentences.items[i]);
    }
    text_format(text, "<p><strong>%s:</strong>", findings->heading);
    put_element(text, "span", text_string(&paragraph));
    text_put(text, "</p>\n");
    text_free(&paragraph);
}

// A pass is green only if every answer was right.
static void put_banner(Text *text, const Report *report) {
    text_format(text, "<header class=\"%s\"><h1>",
                !report_passed(report)        ? "fail"
                : count_tolerated(report) > 0 ? "mixed"
                                              : "pass");
    put_verdict(text, report);
    text_put(text, "</h1>");
    char *promises = explain_promises(report);
    put_element(text, "p", promises);
    free(promises);
    text_put(text, "</header>\n");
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

static void put_plots(Text *text, const char *folder, const Plots *plots, size_t end) {
    size_t next = 0;
    text_put(text, plots->count > 0 ? "<h2>Plots</h2>\n" : "");
    while (next < plots->count && text->length < end) {
        const char *moves = plots->items[next].moves;
        text_put(text, next == 0 ? "<details open>" : "<details>");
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
    put_page_start(text, "pathrace report", report_css);
    put_banner(text, report);
    text_put(text, "<section id=\"findings\">");
    put_findings(text, report, put_finding);
    text_put(text, "</section>\n");
    put_list(text, &report->manifest.baseline.worse);
    Names hints = report_hints(report);
    put_list(text, &hints);
    names_free(&hints);
    Names remarks = report_remarks(report);
    put_list(text, &remarks);
    names_free(&remarks);
    put_html_cases(text, report, true);
    put_html_tables(text, report);
    Text rest = {0};
    put_html_cases(&rest, report, false);
    put_origin(&rest, report);
    put_page_end(&rest, (const char *const[]){report_js, NULL});
    put_plots(text, folder, plots, PAGE_BYTES - LEAST(rest.length, PAGE_BYTES));
    text_put(text, text_string(&rest));
    text_free(&rest);
}
