#include "report/picture_svg.h"

#include "probe/audit.h"
#include "support/escape.h"
#include "support/files.h"

#include <math.h>
#include <stdlib.h>

enum { PANEL = 380, GAP = 20, HEADING = 46, PANELS_PER_ROW = 3, SWATCH = 62, LEGEND = 70 };

const Palette order_palette = {
    "Expanded cells, in order",
    {"#08519c", "#2171b5", "#3182bd", "#4292c6", "#6baed6", "#86bcdc", "#9ecae1", "#b3d3e8",
     "#c6dbef", "#deebf7"},
    (const char *const[]){"first", "", "", "", "", "", "", "", "", "last"}};

const Palette heat_palette = {
    "Estimate over true distance to the goal (the square); red overestimates",
    {"#2166ac", "#4393c3", "#92c5de", "#d1e5f0", "#f4f4f4", "#fddbc7", "#f4a582", "#d6604d",
     "#b2182b", "#67001f"},
    heat_labels};

static int64_t columns_of(const cJSON *picture) {
    return GREATEST(json_integer(picture, "columns"), 1);
}

static int64_t rows_of(const cJSON *picture) {
    return GREATEST((int64_t)strlen(json_string(picture, "squares")) / columns_of(picture), 1);
}

// Each run of equal squares in a row is one thick stroke.
static void put_squares(Text *text, const cJSON *picture, char mark, const char *colour) {
    const char *squares = json_string(picture, "squares");
    const size_t columns = (size_t)columns_of(picture);
    if (!strchr(squares, mark)) {
        return;
    }
    text_format(
        text,
        "<path stroke=\"%s\" shape-rendering=\"crispEdges\" transform=\"translate(0 .5)\" d=\"",
        colour);
    for (const char *run = squares; (run = strchr(run, mark)) != NULL;) {
        const size_t index = (size_t)(run - squares);
        size_t length = 1;
        while (run[length] == mark && (index + length) % columns != 0) {
            length++;
        }
        text_format(text, "M%zu %zuh%zu", index % columns, index / columns, length);
        run += length;
    }
    text_put(text, "\"/>");
}

static bool locate(const cJSON *picture, const cJSON *item, double *x, double *y) {
    Point point;
    const double scale = fmax(json_number(picture, "scale"), 1);
    if (!json_read_point(item, &point)) {
        return false;
    }
    *x = (point.x + 0.5 - json_number(picture, "left")) / scale;
    *y = (point.y + 0.5 - json_number(picture, "top")) / scale;
    return true;
}

static void put_path(Text *text, const cJSON *picture, const char *key, const char *colour,
                     double width) {
    const cJSON *points = json_get(picture, key);
    if (cJSON_GetArraySize(points) == 0) {
        return;
    }
    Text dots = {0};
    text_format(text,
                "<g fill=\"none\" stroke=\"%s\" stroke-linejoin=\"round\" "
                "stroke-linecap=\"round\"><polyline stroke-width=\"%.3g\" points=\"",
                colour, width);
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, points) {
        double x = 0;
        double y = 0;
        if (locate(picture, item, &x, &y)) {
            text_format(text, "%.5g,%.5g ", x, y);
            text_format(&dots, "M%.5g %.5gh0", x, y);
        }
    }
    // A leaper stands only where it lands.
    text_format(text, "\"/><path stroke-width=\"%.3g\" d=\"%s\"/></g>", 2.6 * width,
                json_flag(picture, "leaps") ? text_string(&dots) : "");
    text_free(&dots);
}

void put_picture(Text *text, const cJSON *picture, const Palette *palette, const char *placement) {
    const double columns = (double)columns_of(picture);
    const double rows = (double)rows_of(picture);
    const double pen = fmax(fmax(columns, rows) / 130, 0.07);
    text_format(
        text,
        "<svg %s viewBox=\"%.4g %.4g %.6g %.6g\" preserveAspectRatio=\"xMinYMin\" role=\"img\">",
        placement, -2 * pen, -2 * pen, columns + 4 * pen, rows + 4 * pen);
    text_format(
        text,
        "<rect width=\"%g\" height=\"%g\" fill=\"#fff\" stroke=\"#999\" stroke-width=\"%.3g\"/>",
        columns, rows, pen / 2);
    for (size_t shade = 0; shade < COUNT_OF(palette->colours); shade++) {
        put_squares(text, picture, (char)('0' + shade), palette->colours[shade]);
    }
    put_squares(text, picture, '#', "#3d3d3d");
    for (int32_t line = 1; fmax(columns, rows) <= 40 && line < fmax(columns, rows); line++) {
        text_format(text, "<path stroke=\"#999\" stroke-width=\".02\" d=\"M%d 0v%gM0 %dh%g\"/>",
                    line, line < columns ? rows : 0, line, line < rows ? columns : 0);
    }
    put_path(text, picture, "optimal_path", "#56b4e9", 1.8 * pen);
    put_path(text, picture, "path", "#d55e00", pen);
    const double radius = fmax(2 * pen, 0.28);
    double x = 0;
    double y = 0;
    if (locate(picture, json_get(picture, "start"), &x, &y)) {
        text_format(text,
                    "<circle cx=\"%.5g\" cy=\"%.5g\" r=\"%.3g\" fill=\"#009e73\" stroke=\"#000\" "
                    "stroke-width=\"%.3g\"/>",
                    x, y, radius, pen / 2);
    }
    if (locate(picture, json_get(picture, "goal"), &x, &y)) {
        text_format(text,
                    "<rect x=\"%.5g\" y=\"%.5g\" width=\"%.3g\" height=\"%.3g\" fill=\"#f0e442\" "
                    "stroke=\"#000\" stroke-width=\"%.3g\"/>",
                    x - radius, y - radius, 2 * radius, 2 * radius, pen / 2);
    }
    text_put(text, "</svg>\n");
}

static void put_label(Text *text, int32_t x, int32_t y, const char *attributes, const char *label) {
    text_format(text, "<text x=\"%d\" y=\"%d\" %s>", x, y, attributes);
    put_markup(text, label);
    text_put(text, "</text>\n");
}

static void put_sheet(Text *text, const cJSON *pictures, const Palette *palette) {
    const int32_t count = cJSON_GetArraySize(pictures);
    const double aspect = (double)rows_of(pictures->child) / (double)columns_of(pictures->child);
    const int32_t panel_height = (int32_t)ceil(PANEL * fmin(1, aspect + 0.04));
    const int32_t pitch = HEADING + panel_height + GAP;
    const int32_t bottom = (count + PANELS_PER_ROW - 1) / PANELS_PER_ROW * pitch;
    const int32_t width =
        GREATEST(GAP + LEAST(count, PANELS_PER_ROW) * (PANEL + GAP), 2 * GAP + 10 * SWATCH);
    text_format(text,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 "
                "0 %d %d\" font-family=\"sans-serif\" font-size=\"12\">\n"
                "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                width, bottom + LEGEND, width, bottom + LEGEND);
    int32_t index = 0;
    for (const cJSON *picture = pictures->child; picture; picture = picture->next, index++) {
        const int32_t left = GAP + index % PANELS_PER_ROW * (PANEL + GAP);
        const int32_t top = index / PANELS_PER_ROW * pitch;
        put_label(text, left, top + 20, "font-size=\"14\" font-weight=\"bold\"",
                  json_string(picture, "title"));
        put_label(text, left, top + 38, "", json_string(picture, "subtitle"));
        char *placement = format_string("x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", left,
                                        top + HEADING, PANEL, panel_height);
        put_picture(text, picture, palette, placement);
        free(placement);
    }
    put_label(text, GAP, bottom + 10, "", palette->title);
    for (int32_t shade = 0; shade < 10; shade++) {
        text_format(text, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>",
                    GAP + shade * SWATCH, bottom + 18, SWATCH, palette->colours[shade]);
        put_label(text, GAP + shade * SWATCH + SWATCH / 2, bottom + 48,
                  "text-anchor=\"middle\" font-size=\"11\"", palette->labels[shade]);
    }
    text_put(text, "</svg>\n");
}

bool save_picture_sheet(const char *path, cJSON *pictures, const Palette *palette, Error *error) {
    Text svg = {0};
    put_sheet(&svg, pictures, palette);
    const bool good = file_save(path, &svg, error);
    text_free(&svg);
    cJSON_Delete(pictures);
    return good;
}
