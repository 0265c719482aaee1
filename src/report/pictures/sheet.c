#include "report/pictures/sheet.h"

#include "app/escape.h"
#include "app/files.h"
#include "report/pictures/cells.h"
#include "report/pictures/key.h"
#include "report/pictures/svg.h"

#include <math.h>
#include <stdlib.h>

enum {
    PANEL = 380,
    GAP = 20,
    TOP = 26,
    HEADING = 62,
    LINE = 16,
    PANELS_PER_ROW = 3,
    LEAST_WIDTH = 660,
    LONGEST_TITLE = 42,
    LONGEST_LINE = 56,
    LONGEST_FAILURE = 240,
    FAILURE_HEIGHT = 140
};

static void add_panel(Sheet *sheet, cJSON *picture, Heading heading) {
    picture_set_notation(picture, sheet->notation);
    json_add_text(picture, "title", heading.title);
    json_add_text(picture, "heuristic", heading.heuristic);
    json_add_text(picture, "outcome", heading.outcome);
    json_add_text(picture, "failure", heading.failure);
    cJSON_AddItemToArray(sheet->panels, picture);
}

// The same cells and the case's ends, with nothing that a solver or a heuristic did.
static cJSON *terrain_of(const cJSON *picture) {
    static const char *const drawn[] = {"path",          "optimal_path", "fault",
                                        "crossed_walls", "window",       "worst"};
    cJSON *terrain = cJSON_Duplicate(picture, true);
    for (size_t i = 0; i < COUNT_OF(drawn); i++) {
        cJSON_DeleteItemFromObjectCaseSensitive(terrain, drawn[i]);
    }
    if (!json_get(terrain, "start")) {
        cJSON_DeleteItemFromObjectCaseSensitive(terrain, "goal");
    }
    for (char *square = json_get(terrain, "squares")->valuestring; *square; square++) {
        *square = *square == '#' ? '#' : '.';
    }
    return terrain;
}

void sheet_add(Sheet *sheet, cJSON *picture, Heading heading) {
    if (!sheet->panels) {
        sheet->panels = cJSON_CreateArray();
        if (*json_string(picture, "costs")) {
            add_panel(sheet, terrain_of(picture),
                      (Heading){.title = "The terrain", .outcome = "what each cell costs"});
        }
    }
    cJSON_DeleteItemFromObjectCaseSensitive(picture, "costs");
    add_panel(sheet, picture, heading);
}

static void put_label(Text *text, Point at, const char *attributes, const char *label,
                      size_t most) {
    char *shortened = shorten(label, most);
    text_format(text, "<text x=\"%d\" y=\"%d\" %s>", at.x, at.y, attributes);
    put_markup(text, shortened);
    text_put(text, "</text>\n");
    free(shortened);
}

// SVG does not wrap text.
static void put_failure(Text *text, const char *message, Point corner, int32_t height) {
    text_format(
        text,
        "<rect class=\"failure\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"none\" "
        "stroke=\"" COLOUR_FAULT "\"/>",
        corner.x, corner.y, PANEL, height);
    char *words = shorten(message, LONGEST_FAILURE);
    Point at = {corner.x + 8, corner.y + LINE + 4};
    put_label(text, at, "font-weight=\"bold\"", "It failed, so there is nothing to draw.",
              LONGEST_LINE);
    Text line = {0};
    for (char *rest = words; rest;) {
        text_format(&line, "%s%s", line.length > 0 ? " " : "", strsep(&rest, " \n"));
        if (!rest || line.length + strcspn(rest, " \n") >= LONGEST_LINE) {
            at.y += LINE;
            put_label(text, at, "", text_string(&line), LONGEST_LINE);
            line.length = 0;
        }
    }
    text_free(&line);
    free(words);
}

static void put_panel(Text *text, const cJSON *picture, const Palette *palette, Point corner,
                      int32_t height) {
    const char *heuristic = json_string(picture, "heuristic");
    const char *failure = json_string(picture, "failure");
    Text line = {0};
    text_put(&line, json_string(picture, "title"));
    // A name that has the heuristic in it says all.
    if (!strstr(text_string(&line), heuristic)) {
        text_format(&line, " (heuristic: %s)", heuristic);
    }
    put_label(text, (Point){corner.x, corner.y + 20}, "font-size=\"14\" font-weight=\"bold\"",
              text_string(&line), LONGEST_TITLE);
    put_label(text, (Point){corner.x, corner.y + 38}, "", json_string(picture, "outcome"),
              LONGEST_LINE);
    line.length = 0;
    if (*failure) {
        put_failure(text, failure, (Point){corner.x, corner.y + HEADING}, height);
    } else {
        put_extent(&line, picture);
        if (!json_get(picture, "start") && json_get(picture, "goal")) {
            text_put(&line, "; distances ");
            put_ends(&line, picture);
        }
        put_label(text, (Point){corner.x, corner.y + 54}, "fill=\"#555\"", text_string(&line),
                  LONGEST_LINE + 8);
        char *placement = format_string("x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", corner.x,
                                        corner.y + HEADING, PANEL, height);
        put_picture(text, picture, palette, placement);
        free(placement);
    }
    text_free(&line);
}

// Gives the height of all that it drew.
static int32_t put_panels(Text *text, const Sheet *sheet, int32_t width) {
    const cJSON *first = sheet->panels->child;
    int32_t height = 0;
    Marks marks = 0;
    for (const cJSON *picture = first; picture; picture = picture->next) {
        const Position size = cell_grid_of(picture).size;
        const bool failed = *json_string(picture, "failure");
        const int32_t own = (int32_t)ceil((double)PANEL * fmin(1, size.y / size.x + 0.05));
        height = GREATEST(height, failed ? FAILURE_HEIGHT : own);
        marks |= failed ? 0 : picture_marks(picture);
    }
    Text title = {0};
    text_format(&title, "Under %s ", sheet->rule);
    if (json_get(first, "start")) {
        put_ends(&title, first);
    }
    put_label(text, (Point){GAP, 22}, "font-size=\"15\"", text_string(&title), SIZE_MAX);
    text_free(&title);
    int32_t index = 0;
    Point corner = {0, 0};
    for (const cJSON *picture = first; picture; picture = picture->next, index++) {
        corner = (Point){GAP + index % PANELS_PER_ROW * (PANEL + GAP),
                         TOP + index / PANELS_PER_ROW * (HEADING + height + GAP)};
        put_panel(text, picture, sheet->palette, corner, height);
    }
    const int32_t bottom = corner.y + HEADING + height + GAP / 2;
    Key key = {0};
    key_add_marks(&key, marks, sheet->palette);
    key_add_shades(&key, sheet->palette);
    key_add_costs(&key, first, "The terrain's cells, by cost", HUE_GROUND);
    text_format(text, "<g class=\"key\" transform=\"translate(%d %d)\">", GAP, bottom);
    const int32_t key_height = put_key_svg(text, &key, width - 2 * GAP);
    text_put(text, "</g>");
    return bottom + key_height + GAP / 2;
}

bool sheet_save(Sheet *sheet, const char *path, Error *error) {
    const int32_t count = cJSON_GetArraySize(sheet->panels);
    const int32_t width = GREATEST(GAP + LEAST(count, PANELS_PER_ROW) * (PANEL + GAP), LEAST_WIDTH);
    Text panels = {0};
    const int32_t height = put_panels(&panels, sheet, width);
    Text svg = {0};
    text_format(&svg,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 "
                "0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n%s</svg>\n",
                width, height, width, height, text_string(&panels));
    const bool good = file_save(path, &svg, error);
    text_free(&svg);
    text_free(&panels);
    cJSON_Delete(sheet->panels);
    return good;
}
