#include "report/pictures/svg.h"

#include "app/console.h"
#include "report/pictures/cells.h"
#include "report/pictures/marks.h"

#include <math.h>

typedef struct {
    Text *text;
    const cJSON *picture;
    CellGrid grid;
    MarkSize size;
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
    for (const char *mark = COST_MARKS; *mark; mark++) {
        put_marked_cells(canvas->text, &canvas->grid, costs, *mark,
                         colour_of_cost(HUE_GROUND, *mark).text);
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

static PathOutline outline_path(const Canvas *canvas, const char *key) {
    PathOutline outline = {0};
    bool is_joined = false;
    const cJSON *item = NULL;
    cJSON_ArrayForEach(item, json_get(canvas->picture, key)) {
        Position at;
        const bool found = locate(canvas, item, &at);
        if (found) {
            path_outline_add(&outline, at, is_joined);
        }
        is_joined = found;
    }
    return outline;
}

static void mark_points(const Canvas *canvas) {
    Position at;
    if (locate(canvas, json_get(canvas->picture, "start"), &at)) {
        put_start(canvas->text, at, canvas->size);
    }
    if (locate(canvas, json_get(canvas->picture, "goal"), &at)) {
        put_goal(canvas->text, at, canvas->size);
    }
    if (locate(canvas, json_get(canvas->picture, "worst"), &at)) {
        put_ring(canvas->text, at, COLOUR_FAULT,
                 (MarkSize){canvas->size.pen, 1.4 * canvas->size.radius});
    }
}

static bool locate_pair(const Canvas *canvas, const char *key, Position pair[2]) {
    const cJSON *points = json_get(canvas->picture, key);
    return locate(canvas, cJSON_GetArrayItem(points, 0), &pair[0]) &&
           locate(canvas, cJSON_GetArrayItem(points, 1), &pair[1]);
}

// The cross stays in the picture, even if the move leaves it.
static void mark_fault(const Canvas *canvas) {
    const double arm = canvas->size.radius;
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
                    centre.x - 0.5, centre.y - 0.5, 1.4 * canvas->size.pen);
    }
    const Position size = canvas->grid.size;
    const double share =
        fmin(0.5, 4 / fmax(hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y), 1));
    const double x = fmax(arm, fmin(ends[0].x + share * (ends[1].x - ends[0].x), size.x - arm));
    const double y = fmax(arm, fmin(ends[0].y + share * (ends[1].y - ends[0].y), size.y - arm));
    put_fault(canvas->text, ends[0], ends[1], (Position){x, y}, canvas->size);
}

static void mark_window(const Canvas *canvas) {
    Position corners[2];
    if (locate_pair(canvas, "window", corners)) {
        const double margin = fmax(0.5 / canvas->grid.scale, 2 * canvas->size.pen);
        put_window(canvas->text, (Position){corners[0].x - margin, corners[0].y - margin},
                   (Position){corners[1].x + margin, corners[1].y + margin}, canvas->size);
    }
}

void put_picture(Text *text, const cJSON *picture, const Palette *palette, const char *placement) {
    const CellGrid grid = cell_grid_of(picture);
    const Position size = grid.size;
    const double side = fmax(size.x, size.y);
    // A line stays within a cell for as long as it can still be seen.
    const double pen = fmax(fmin(side / 130, fmax(0.8, side / 200)), 0.07);
    const Canvas canvas = {text, picture, grid, {pen, fmax(side / 65, 0.28)}};
    const char *squares = json_string(picture, "squares");
    const double margin = side / 40;
    // The inner element cuts off what leaves the frame.
    text_format(text,
                "<svg %s viewBox=\"0 0 %.6g %.6g\" preserveAspectRatio=\"xMinYMin\" role=\"img\">"
                "<svg width=\"%.6g\" height=\"%.6g\"><g transform=\"translate(%.3g %.3g)\">",
                placement, size.x + 2 * margin, size.y + 2 * margin, size.x + 2 * margin,
                size.y + 2 * margin, margin, margin);
    put_ground(text, &grid, pen);
    put_costs(&canvas, json_string(picture, "costs"));
    for (size_t shade = 0; palette->title && shade < PALETTE_SHADES; shade++) {
        put_marked_cells(text, &grid, squares, (char)('0' + shade), palette->colours[shade]);
    }
    put_walls(&canvas, squares);
    put_cell_lines(text, &grid);
    put_marked_outlines(text, &grid, json_string(picture, "changed"), 'x', COLOUR_CHANGED, pen);
    PathOutline own = outline_path(&canvas, "path");
    PathOutline best = outline_path(&canvas, "optimal_path");
    put_paths(text, &own, &best, picture_shows_leaps(picture), canvas.size);
    mark_points(&canvas);
    mark_fault(&canvas);
    mark_window(&canvas);
    text_put(text, "</g></svg></svg>\n");
}

void put_ends(Text *text, const cJSON *picture) {
    const Notation notation = picture_notation(picture);
    RealPoint point;
    if (json_read_real_point(json_get(picture, "start"), &point)) {
        text_format(text, "from %s ", point_name(point, notation).text);
    }
    if (json_read_real_point(json_get(picture, "goal"), &point)) {
        text_format(text, "to %s", point_name(point, notation).text);
    }
}

void put_extent(Text *text, const cJSON *picture) {
    const CellGrid grid = cell_grid_of(picture);
    const Notation notation = picture_notation(picture);
    const RealPoint low = {grid.corner.x, grid.corner.y};
    const RealPoint high = {low.x + (double)grid.columns - 1, low.y + (double)grid.rows - 1};
    if (grid.scale > 1) {
        const Figure side = figure_whole(grid.scale);
        text_format(text, "a square stands for %s by %s cells", side.text, side.text);
    } else if (notation.chess) {
        text_format(text, "%s at the top left, %s at the bottom right",
                    point_name(low, notation).text, point_name(high, notation).text);
    } else {
        text_format(text, "x %.0f to %.0f, y %.0f to %.0f", low.x + notation.origin,
                    high.x + notation.origin, low.y + notation.origin, high.y + notation.origin);
    }
}
