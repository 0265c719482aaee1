#include "report/picture_svg.h"

#include "probe/audit.h"
#include "report/picture_cells.h"
#include "store/picture.h"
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

static bool locate(const CellGrid *grid, const cJSON *item, double *x, double *y) {
    Point point;
    if (!json_read_point(item, &point)) {
        return false;
    }
    const Position centre = cell_centre(grid, point);
    *x = centre.x;
    *y = centre.y;
    return true;
}

static void put_costs(Text *text, const CellGrid *grid, const char *costs) {
    static const char *const cheaper[COST_SHADES] = {"#f0f9e8", "#e0f3d0", "#cdebb5",
                                                     "#b8e39a", "#a1d97f", "#88cf63"};
    static const char *const dearer[COST_SHADES] = {"#f6ecd9", "#ecd9b5", "#dfc28f",
                                                    "#cfa86b", "#ba8b4a", "#a06d2e"};
    for (size_t shade = 0; shade < COST_SHADES; shade++) {
        put_marked_cells(text, grid, costs, (char)('a' + shade), cheaper[shade]);
        put_marked_cells(text, grid, costs, (char)('A' + shade), dearer[shade]);
    }
}

void put_cost_key(Text *text, const cJSON *picture) {
    const double cheapest = json_number(picture, "cheapest");
    const double dearest = json_number(picture, "dearest");
    if (*json_string(picture, "costs")) {
        text_put(text, "White cells cost 1");
        if (cheapest < 1) {
            text_format(text, "; green ones less, down to %g", cheapest);
        }
        if (dearest > 1) {
            text_format(text, "; brown ones more, up to %g", dearest);
        }
        text_char(text, '.');
    }
}

static void put_path(Text *text, const CellGrid *grid, const cJSON *picture, const char *key,
                     const char *colour, double width) {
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
        if (locate(grid, item, &x, &y)) {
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
    const CellGrid grid = cell_grid_of(picture);
    const char *squares = json_string(picture, "squares");
    const char *costs = json_string(picture, "costs");
    const double columns = grid.size.x;
    const double rows = grid.size.y;
    const double pen = fmax(fmax(columns, rows) / 130, 0.07);
    text_format(
        text,
        "<svg %s viewBox=\"%.4g %.4g %.6g %.6g\" preserveAspectRatio=\"xMinYMin\" role=\"img\">",
        placement, -2 * pen, -2 * pen, columns + 4 * pen, rows + 4 * pen);
    put_ground(text, &grid, pen);
    put_costs(text, &grid, costs);
    text_put(text, *costs ? "<g opacity=\".55\">" : "<g>");
    for (size_t shade = 0; shade < COUNT_OF(palette->colours); shade++) {
        put_marked_cells(text, &grid, squares, (char)('0' + shade), palette->colours[shade]);
    }
    text_put(text, "</g>");
    put_marked_cells(text, &grid, squares, '#', "#3d3d3d");
    put_cell_lines(text, &grid);
    put_path(text, &grid, picture, "optimal_path", "#56b4e9", 1.8 * pen);
    put_path(text, &grid, picture, "path", "#d55e00", pen);
    const double radius = fmax(2 * pen, 0.28);
    double x = 0;
    double y = 0;
    if (locate(&grid, json_get(picture, "start"), &x, &y)) {
        text_format(text,
                    "<circle cx=\"%.5g\" cy=\"%.5g\" r=\"%.3g\" fill=\"#009e73\" stroke=\"#000\" "
                    "stroke-width=\"%.3g\"/>",
                    x, y, radius, pen / 2);
    }
    if (locate(&grid, json_get(picture, "goal"), &x, &y)) {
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
    const Position size = cell_grid_of(pictures->child).size;
    const double aspect = size.y / size.x;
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
    Text key = {0};
    put_cost_key(&key, pictures->child);
    if (key.length > 0) {
        put_label(text, GAP, bottom + 65, "", text_string(&key));
    }
    text_free(&key);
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
