// report.html. Each part has a budget, and the plots get what the others leave of 5 MB.
#include "report/html/html.h"
#include "app/assets.h"
#include "app/console.h"
#include "app/escape.h"
#include "app/files.h"
#include "report/html/page.h"
#include "report/text/sentences.h"

#include <inttypes.h>
#include <stdlib.h>

// The first leaves room for one plot past it.
enum { PAGE_BYTES = 4500000, MOST_INPUTS = 100 };

// A pass is green only if every case was answered, and rightly.
static void put_banner(Text *text, const Report *report) {
    char *verdict = describe_verdict(report);
    char *promises = explain_promises(report);
    text_format(
        text, "<header class=\"%s\">",
        !report_passed(report) ? "fail"
        : report_totals(report).tolerated + report_totals(report).verdicts[VERDICT_SKIPPED] > 0
            ? "mixed"
            : "pass");
    put_element(text, "h1", verdict);
    put_element(text, "p", promises);
    text_put(text, "</header>\n");
    free(verdict);
    free(promises);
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
    put_findings(text, report, &html_medium);
    text_put(text, "</section>\n");
    put_advice(text, report, &html_medium);
    put_html_cases(text, report, true);
    put_sections(text, report, &html_medium);
    Text rest = {0};
    put_html_cases(&rest, report, false);
    put_origin(&rest, report);
    put_page_end(&rest, (const char *const[]){report_js, NULL});
    put_plots(text, folder, plots, PAGE_BYTES - LEAST(rest.length, PAGE_BYTES));
    text_put(text, text_string(&rest));
    text_free(&rest);
}
