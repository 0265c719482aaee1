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

enum {
    FAILURE_BYTES = 1000000,
    OTHER_BYTES = 200000,
    USUAL_COUNT = 12,
    LONGEST_COMMAND = 30000,
    LAST_LINES = 3
};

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

// A traceback says what went wrong in its last lines, so it is the middle that is folded away.
static void put_reason(Text *text, const char *reason) {
    const char *middle = reason + strcspn(reason, "\n");
    const char *end = reason + strlen(reason);
    for (int32_t lines = 0; end > middle && lines < LAST_LINES;) {
        lines += *--end == '\n';
    }
    char *folded = format_string("%.*s", (int)(end - middle), middle);
    if (strchr(folded + (*folded != '\0'), '\n')) {
        char *first = format_string("%.*s", (int)(middle - reason), reason);
        put_element(text, "div class=\"message\"", first);
        text_put(text, "<details><summary>More lines</summary>");
        put_element(text, "div class=\"message\"", folded + 1);
        text_put(text, "</details>");
        reason = end + 1;
        free(first);
    }
    put_element(text, "div class=\"message\"", reason);
    free(folded);
}

static void put_place(Text *text, const cJSON *snapshot, const cJSON *picture) {
    const char *heuristic = json_string(snapshot, "heuristic");
    const Notation notation = picture_notation(picture);
    Text place = {0};
    text_put(&place, "The case is ");
    put_ends(&place, picture);
    text_put(&place, ". Shown: ");
    put_extent(&place, picture);
    text_format(&place, *heuristic ? ". Heuristic: %s." : ".", heuristic);
    if (notation.origin != 0 || notation.chess) {
        text_format(&place, " In the reason and the command, %s is (0,0).",
                    cell_name((Point){0, 0}, notation).text);
    }
    put_element(text, "div", text_string(&place));
    text_free(&place);
}

// Gives the marks that the key must explain. Each has its own scale of costs.
static Marks put_case(Text *text, const cJSON *snapshot) {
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
    put_reason(text, json_string(snapshot, "reason"));
    put_place(text, snapshot, close_up ? close_up : whole);
    Key costs = {0};
    key_add_costs(&costs, close_up, "Costs in the close-up", HUE_GROUND);
    key_add_costs(&costs, whole, close_up ? "In the whole" : "Costs", HUE_GROUND);
    put_key_html(text, &costs);
    put_command(text, json_string(snapshot, "command"));
    text_put(text, "</figcaption></figure>\n");
    text_free(&title);
    return picture_marks(whole) | (close_up ? picture_marks(close_up) : 0);
}

void put_html_cases(Text *text, const Report *report, bool failed) {
    Showing showing = choose_snapshots(&report->worst, failed, USUAL_COUNT);
    Text cases = {0};
    Marks marks = 0;
    size_t shown = 0;
    for (; shown < showing.count && cases.length < (failed ? FAILURE_BYTES : OTHER_BYTES);
         shown++) {
        marks |= put_case(&cases, showing.items[shown]->details);
    }
    if (shown > 0) {
        text_format(text, "<h2>%s</h2>\n",
                    failed ? "Failures" : "The longest paths that broke no promise");
        Key key = {0};
        key_add_marks(&key, marks, &plain_palette);
        put_key_html(text, &key);
        text_format(text, "<div class=\"cases\">\n%s</div>\n<p>", text_string(&cases));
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
