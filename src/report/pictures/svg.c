#include "report/pictures/svg.h"

#include "app/console.h"
#include "report/pictures/cells.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_SIDE_WITH_DOTS = 100 };

typedef struct {
    Text *text;
    const cJSON *picture;
    CellGrid grid;
    double pen; // the width of a line that can be seen whatever the picture's size
} Canvas;

static bool locate_cell(const Canvas *canvas, const cJSON *item, Position *centre) {
    RealPoint point;
    const bool found = json_read_real_point(item, &point);
    *centre = cell_centre(&canvas->grid, point);
    return found;
}

// A point of a path.
static bool locate(const Canvas *canvas, const cJSON *item, Position *at) {
    const double shift =
        json_flag(canvas->picture, "ends_on_corners") ? 0.5 / canvas->grid.scale : 0;
    const bool found = locate_cell(canvas, item, at);
    *at = (Position){at->x - shift, at->y - shift};
    return found;
}

static void put_costs(const Canvas *canvas, const char *costs) {
    for (size_t shade = 0; shade < COST_SHADES; shade++) {
        put_marked_cells(canvas->text, &canvas->grid, costs, (char)('a' + shade),
                         cheaper_colours[shade]);
        put_marked_cells(canvas->text, &canvas->grid, costs, (char)('A' + shade),
                         dearer_colours[shade]);
    }
}

static void put_mixed(const Canvas *canvas, const char *marks, char mark, size_t shade) {
    text_format(canvas->text, "<g opacity=\"%g\">", mixed_opacities[shade]);
    put_marked_cells(canvas->text, &canvas->grid, marks, mark, COLOUR_WALL);
    text_put(canvas->text, "</g>");
}

static void put_walls(const Canvas *canvas, const char *squares) {
    const char *mixed = json_string(canvas->picture, "mixed");
    // The first release stored # for a square that was only mostly walls.
    if (canvas->grid.scale > 1 && !*mixed) {
        put_mixed(canvas, squares, '#', MIXED_SHADES - 1);
        return;
    }
    for (size_t shade = 0; *mixed && shade < MIXED_SHADES; shade++) {
        put_mixed(canvas, mixed, (char)('0' + shade), shade);
    }
    put_marked_cells(canvas->text, &canvas->grid, squares, '#', COLOUR_WALL);
}

// A leaper stands only where it lands, so its line is dotted and its landings are marked.
static void put_path(const Canvas *canvas, const char *key, const char *colour, double width) {
    Text line = {0};
    Text landings = {0};
    bool joined = false;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(canvas->picture, key)) {
        Position at;
        const bool found = locate(canvas, item, &at);
        if (found) {
            text_format(&line, "%c%.6g %.6g", joined ? 'L' : 'M', at.x, at.y);
            text_format(&landings, "M%.6g %.6gh0", at.x, at.y);
        }
        joined = found;
    }
    const bool leaps = json_flag(canvas->picture, "leaps") && canvas->grid.scale == 1;
    if (line.length > 0) {
        text_format(canvas->text,
                    "<g class=\"%s\" fill=\"none\" stroke=\"%s\" stroke-linejoin=\"round\" "
                    "stroke-linecap=\"round\"><path stroke-width=\"%.3g\" d=\"%s\"",
                    key, colour, leaps ? 0.7 * width : width, text_string(&line));
        text_format(canvas->text,
                    leaps ? " stroke-dasharray=\"%.3g\"/><path stroke-width=\"%.3g\" d=\"%s\"/></g>"
                          : "/></g>",
                    1.5 * width, 3 * width, text_string(&landings));
    }
    text_free(&line);
    text_free(&landings);
}

static void put_ends(const Canvas *canvas, double radius) {
    Position at;
    if (locate(canvas, json_get(canvas->picture, "start"), &at)) {
        text_format(canvas->text,
                    "<circle cx=\"%.6g\" cy=\"%.6g\" r=\"%.3g\" fill=\"" COLOUR_START
                    "\" stroke=\"#000\" stroke-width=\"%.3g\"/>",
                    at.x, at.y, radius, canvas->pen / 2);
    }
    if (locate(canvas, json_get(canvas->picture, "goal"), &at)) {
        text_format(canvas->text,
                    "<rect x=\"%.6g\" y=\"%.6g\" width=\"%.3g\" height=\"%.3g\" fill=\"" COLOUR_GOAL
                    "\" stroke=\"#000\" stroke-width=\"%.3g\"/>",
                    at.x - radius, at.y - radius, 2 * radius, 2 * radius, canvas->pen / 2);
    }
}

static bool locate_pair(const Canvas *canvas, const char *key, Position pair[2]) {
    const cJSON *points = json_get(canvas->picture, key);
    return locate(canvas, cJSON_GetArrayItem(points, 0), &pair[0]) &&
           locate(canvas, cJSON_GetArrayItem(points, 1), &pair[1]);
}

// The cross stays in the picture, even if the move leaves it.
static void put_fault(const Canvas *canvas, double arm) {
    Position ends[2];
    if (!locate_pair(canvas, "fault", ends)) {
        return;
    }
    const cJSON *wall = NULL;
    cJSON_ArrayForEach(wall, json_get(canvas->picture, "crossed_walls")) {
        Position centre;
        locate_cell(canvas, wall, &centre);
        text_format(canvas->text,
                    "<rect class=\"crossed\" x=\"%.6g\" y=\"%.6g\" width=\"1\" height=\"1\" "
                    "fill=\"none\" stroke=\"" COLOUR_FAULT "\" stroke-width=\"%.3g\"/>",
                    centre.x - 0.5, centre.y - 0.5, 1.4 * canvas->pen);
    }
    const Position size = canvas->grid.size;
    const double share =
        fmin(0.5, 4 / fmax(hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y), 1));
    const double x = fmax(arm, fmin(ends[0].x + share * (ends[1].x - ends[0].x), size.x - arm));
    const double y = fmax(arm, fmin(ends[0].y + share * (ends[1].y - ends[0].y), size.y - arm));
    static const char *const colours[] = {"#fff", COLOUR_FAULT};
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        text_format(canvas->text,
                    "<path class=\"fault\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\" "
                    "stroke-linecap=\"round\" d=\"M%.6g %.6gL%.6g %.6gM%.6g %.6gl%.3g %.3gm0 "
                    "%.3gl%.3g %.3g\"/>",
                    colours[i], (i == 0 ? 2.6 : 1.4) * canvas->pen, ends[0].x, ends[0].y, ends[1].x,
                    ends[1].y, x - arm, y - arm, 2 * arm, 2 * arm, -2 * arm, -2 * arm, 2 * arm);
    }
}

static void put_window(const Canvas *canvas) {
    Position corners[2];
    if (locate_pair(canvas, "window", corners)) {
        const double margin = fmax(0.5 / canvas->grid.scale, 2 * canvas->pen);
        text_format(canvas->text,
                    "<path class=\"window\" fill=\"none\" stroke=\"" COLOUR_WINDOW
                    "\" stroke-width=\"%.3g\" d=\"M%.6g %.6gH%.6gV%.6gH%.6gz\"/>",
                    1.5 * canvas->pen, corners[0].x - margin, corners[0].y - margin,
                    corners[1].x + margin, corners[1].y + margin, corners[0].x - margin);
    }
}

void put_picture(Text *text, const cJSON *picture, const Palette *palette, const char *placement) {
    Canvas canvas = {text, picture, cell_grid_of(picture), 0};
    const char *squares = json_string(picture, "squares");
    const char *costs = json_string(picture, "costs");
    const Position size = canvas.grid.size;
    const double side = fmax(size.x, size.y);
    // A line wider than a cell would seem to cross the walls beside it.
    const double pen = canvas.pen = fmax(fmin(side / 130, fmax(0.8, side / 400)), 0.07);
    const double margin = side / 60;
    // The inner element cuts off what leaves the frame.
    text_format(text,
                "<svg %s viewBox=\"0 0 %.6g %.6g\" preserveAspectRatio=\"xMinYMin\" role=\"img\">"
                "<svg width=\"%.6g\" height=\"%.6g\"><g transform=\"translate(%.3g %.3g)\">",
                placement, size.x + 2 * margin, size.y + 2 * margin, size.x + 2 * margin,
                size.y + 2 * margin, margin, margin);
    put_ground(text, &canvas.grid, pen);
    put_costs(&canvas, costs);
    // Dots leave the costs to be seen around them.
    const bool dotted = *costs && canvas.grid.scale == 1 && side <= (double)MOST_SIDE_WITH_DOTS;
    for (size_t shade = 0; palette->title && shade < PALETTE_SHADES; shade++) {
        (dotted ? put_marked_dots : put_marked_cells)(text, &canvas.grid, squares,
                                                      (char)('0' + shade), palette->colours[shade]);
    }
    put_walls(&canvas, squares);
    put_cell_lines(text, &canvas.grid);
    put_marked_outlines(text, &canvas.grid, json_string(picture, "changed"), 'x', COLOUR_CHANGED,
                        pen);
    put_path(&canvas, "optimal_path", COLOUR_BEST_PATH, 1.8 * pen);
    put_path(&canvas, "path", COLOUR_PATH, pen);
    const double radius = fmax(side / 65, 0.28);
    put_ends(&canvas, radius);
    put_fault(&canvas, radius);
    put_window(&canvas);
    text_put(text, "</g></svg></svg>\n");
}

void put_extent(Text *text, const cJSON *picture, int32_t origin) {
    const CellGrid grid = cell_grid_of(picture);
    if (grid.scale > 1) {
        const Figure side = figure_count((int64_t)grid.scale);
        text_format(text, "a square stands for %s by %s cells", side.text, side.text);
        return;
    }
    const int64_t left = (int64_t)grid.corner.x + origin;
    const int64_t top = (int64_t)grid.corner.y + origin;
    text_format(text, "x %" PRId64 " to %" PRId64 ", y %" PRId64 " to %" PRId64, left,
                left + grid.columns - 1, top, top + grid.rows - 1);
}
