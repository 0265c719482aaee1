// The cases that report.html draws.
#include "report/html/html.h"

#include "app/console.h"
#include "app/escape.h"
#include "report/html/page.h"
#include "report/pictures/key.h"
#include "report/pictures/svg.h"
#include "report/text/snapshot_choice.h"
#include "store/file_names.h"

#include <stdlib.h>

enum { FAILURE_BYTES = 1000000, OTHER_BYTES = 200000, USUAL_COUNT = 12, LONGEST_COMMAND = 30000 };

// A part of a command is of no use.
static void put_command(Text *text, const char *command) {
    if (strlen(command) <= LONGEST_COMMAND) {
        text_put(text, "<code>");
        put_markup(text, command);
        text_put(text, "</code>");
    } else {
        put_element(text, "div", "Its command is too long to show; it is in " WORST_CASES_FILE ".");
    }
}

// Gives the marks that the key must explain.
static uint32_t put_case(Text *text, const cJSON *snapshot) {
    const cJSON *whole = json_get(snapshot, "picture");
    const cJSON *close_up = json_get(snapshot, "close_up");
    Text title = {0};
    put_snapshot_title(&title, snapshot);
    text_put(text, "<figure><div class=\"views\">");
    if (close_up) {
        put_picture(text, close_up, &plain_palette, "class=\"main\" aria-label=\"A close-up\"");
    }
    put_picture(text, whole, &plain_palette,
                close_up ? "class=\"inset\" aria-label=\"The whole\""
                         : "class=\"main\" aria-label=\"The board and the paths\"");
    text_put(text, "</div><figcaption>");
    put_element(text, "strong", text_string(&title));
    put_element(text, "div class=\"message\"", json_string(snapshot, "reason"));
    text_put(text, "Shown: ");
    put_extent(text, close_up ? close_up : whole, 0);
    text_put(text, ". ");
    put_cost_key(text, whole);
    put_command(text, json_string(snapshot, "command"));
    text_put(text, "</figcaption></figure>\n");
    text_free(&title);
    return picture_marks(whole) | (close_up ? picture_marks(close_up) : 0);
}

static void put_key_entry(Text *text, UNUSED size_t index, const char *swatch, const char *label) {
    text_format(text, "<li><svg width=\"%d\" height=\"%d\" aria-hidden=\"true\">%s</svg>%s</li>",
                SWATCH_WIDTH, SWATCH_HEIGHT, swatch, label);
}

void put_html_cases(Text *text, const Report *report, bool failed) {
    Showing showing = choose_snapshots(&report->worst, failed, USUAL_COUNT);
    Text cases = {0};
    uint32_t marks = 0;
    size_t shown = 0;
    for (; shown < showing.count && cases.length < (failed ? FAILURE_BYTES : OTHER_BYTES);
         shown++) {
        marks |= put_case(&cases, showing.items[shown]->details);
    }
    if (shown > 0) {
        text_format(text, "<h2>%s</h2>\n<ul class=\"key\">",
                    failed ? "Failures" : "The longest paths that broke no promise");
        put_key_entries(text, marks, &plain_palette, put_key_entry);
        text_format(text, "</ul><div class=\"cases\">\n%s</div>\n<p>", text_string(&cases));
        if (failed) {
            put_unshown_failures(text, report, &showing, shown);
        } else if (shown < showing.count) {
            text_format(text, "%zu more are in " WORST_CASES_FILE ".", showing.count - shown);
        }
        text_put(text, "</p>\n");
    }
    text_free(&cases);
    free(showing.items);
}
