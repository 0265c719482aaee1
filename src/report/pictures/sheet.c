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
    HEADING = 62,
    PANELS_PER_ROW = 3,
    LONGEST_TITLE = 42,
    SHADE_WIDTH = 62,
    SCALE_HEIGHT = 62,
    KEY_COLUMNS = 2,
    KEY_WIDTH = PALETTE_SHADES * SHADE_WIDTH / KEY_COLUMNS,
    KEY_LINE = 22
};

static void put_label(Text *text, int32_t x, int32_t y, const char *attributes, const char *label) {
    text_format(text, "<text x=\"%d\" y=\"%d\" %s>", x, y, attributes);
    put_markup(text, label);
    text_put(text, "</text>\n");
}

static void put_panel(Text *text, const cJSON *picture, const Palette *palette, Point corner,
                      int32_t height, int32_t origin) {
    char *title = shorten(json_string(picture, "title"), LONGEST_TITLE);
    Text extent = {0};
    put_extent(&extent, picture, origin);
    put_label(text, corner.x, corner.y + 20, "font-size=\"14\" font-weight=\"bold\"", title);
    put_label(text, corner.x, corner.y + 38, "", json_string(picture, "subtitle"));
    put_label(text, corner.x, corner.y + 54, "fill=\"#555\"", text_string(&extent));
    char *placement = format_string("x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", corner.x,
                                    corner.y + HEADING, PANEL, height);
    put_picture(text, picture, palette, placement);
    free(placement);
    text_free(&extent);
    free(title);
}

static void put_scale(Text *text, const Palette *palette, int32_t top) {
    put_label(text, GAP, top + 10, "", palette->title);
    for (int32_t shade = 0; shade < PALETTE_SHADES; shade++) {
        const int32_t left = GAP + shade * SHADE_WIDTH;
        text_format(text, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>", left,
                    top + 18, SHADE_WIDTH, palette->colours[shade]);
        put_label(text, left + SHADE_WIDTH / 2, top + 48, "text-anchor=\"middle\" font-size=\"11\"",
                  palette->labels[shade]);
    }
}

static void put_entry(Text *text, size_t index, const char *swatch, const char *label) {
    text_format(text, "<g transform=\"translate(%zu %zu)\">%s", index % KEY_COLUMNS * KEY_WIDTH,
                index / KEY_COLUMNS * KEY_LINE, swatch);
    put_label(text, SWATCH_WIDTH + 6, 11, "", label);
    text_put(text, "</g>");
}

static void put_sheet(Text *text, const cJSON *pictures, const Palette *palette, int32_t origin) {
    const int32_t count = cJSON_GetArraySize(pictures);
    double aspect = 0;
    uint32_t marks = 0;
    for (const cJSON *picture = pictures->child; picture; picture = picture->next) {
        const Position size = cell_grid_of(picture).size;
        aspect = fmax(aspect, size.y / size.x);
        marks |= picture_marks(picture);
    }
    const int32_t panel_height = (int32_t)ceil((double)PANEL * fmin(1, aspect + 0.04));
    const int32_t pitch = HEADING + panel_height + GAP;
    const int32_t bottom = (count + PANELS_PER_ROW - 1) / PANELS_PER_ROW * pitch;
    const int32_t key_lines = (int32_t)(count_key_entries(marks) + KEY_COLUMNS - 1) / KEY_COLUMNS;
    const int32_t height = bottom + SCALE_HEIGHT + (key_lines + 1) * KEY_LINE;
    const int32_t width = GREATEST(GAP + LEAST(count, PANELS_PER_ROW) * (PANEL + GAP),
                                   2 * GAP + PALETTE_SHADES * SHADE_WIDTH);
    text_format(text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 "
                "0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                width, height, width, height);
    int32_t index = 0;
    for (const cJSON *picture = pictures->child; picture; picture = picture->next, index++) {
        const Point corner = {GAP + index % PANELS_PER_ROW * (PANEL + GAP),
                              index / PANELS_PER_ROW * pitch};
        put_panel(text, picture, palette, corner, panel_height, origin);
    }
    put_scale(text, palette, bottom);
    text_format(text, "<g transform=\"translate(%d %d)\">", GAP, bottom + SCALE_HEIGHT);
    put_key_entries(text, marks, palette, put_entry);
    Text costs = {0};
    put_cost_key(&costs, pictures->child);
    if (costs.length > 0) {
        put_label(text, 0, key_lines * KEY_LINE + 11, "", text_string(&costs));
    }
    text_free(&costs);
    text_put(text, "</g></svg>\n");
}

bool save_picture_sheet(const char *path, cJSON *pictures, const Palette *palette, int32_t origin,
                        Error *error) {
    Text svg = {0};
    put_sheet(&svg, pictures, palette, origin);
    const bool good = file_save(path, &svg, error);
    text_free(&svg);
    cJSON_Delete(pictures);
    return good;
}
