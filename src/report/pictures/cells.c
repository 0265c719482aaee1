#include "report/pictures/cells.h"

#include <math.h>

// Past the second, a square may be under a pixel, and a crisp edge would drop it or swell it.
enum { MOST_SIDE_WITH_LINES = 48, MOST_SIDE_WITH_CRISP_EDGES = 100 };

// Of a hexagon that is 1 from side to side: from its centre to a corner, and to the next line.
static const double RADIUS = 0.57735;
static const double LINE_PITCH = 0.866025;

CellGrid cell_grid_of(const cJSON *picture) {
    const char *hexagons = json_string(picture, "hexagons");
    CellGrid grid = {.columns = GREATEST(json_integer(picture, "columns"), 1),
                     .corner = {json_number(picture, "left"), json_number(picture, "top")},
                     .scale = fmax(json_number(picture, "scale"), 1),
                     .shifted = json_integer(picture, "shifted")};
    grid.rows = GREATEST((int64_t)strlen(json_string(picture, "squares")) / grid.columns, 1);
    grid.tiling = !*hexagons || grid.scale > 1       ? TILING_SQUARES
                  : strcmp(hexagons, "rows") == 0    ? TILING_HEX_ROWS
                  : strcmp(hexagons, "columns") == 0 ? TILING_HEX_COLUMNS
                                                     : TILING_HEX_AXIAL;
    const double columns = (double)grid.columns;
    const double rows = (double)grid.rows;
    const double lean = grid.tiling == TILING_HEX_AXIAL ? (rows - 1) / 2 : 0.5;
    grid.size = grid.tiling == TILING_SQUARES ? (Position){columns, rows}
                : grid.tiling == TILING_HEX_COLUMNS
                    ? (Position){(columns - 1) * LINE_PITCH + 2 * RADIUS, rows + lean}
                    : (Position){columns + lean, (rows - 1) * LINE_PITCH + 2 * RADIUS};
    return grid;
}

// The column and the row count from the picture's corner.
static Position centre_at(const CellGrid *grid, double column, double row) {
    if (grid->tiling == TILING_SQUARES) {
        return (Position){(column + 0.5) / grid->scale, (row + 0.5) / grid->scale};
    }
    const bool upright = grid->tiling == TILING_HEX_COLUMNS;
    const double line = upright ? column + grid->corner.x : row + grid->corner.y;
    const double shift = grid->tiling == TILING_HEX_AXIAL               ? row / 2
                         : fabs(fmod(line, 2)) == (double)grid->shifted ? 0.5
                                                                        : 0;
    return upright ? (Position){column * LINE_PITCH + RADIUS, row + 0.5 + shift}
                   : (Position){column + 0.5 + shift, row * LINE_PITCH + RADIUS};
}

Position cell_centre(const CellGrid *grid, RealPoint cell) {
    return centre_at(grid, cell.x - grid->corner.x, cell.y - grid->corner.y);
}

static void put_hexagon(Text *text, const CellGrid *grid, int64_t index) {
    const int64_t row = index / grid->columns;
    const Position centre = centre_at(grid, (double)(index % grid->columns), (double)row);
    if (grid->tiling == TILING_HEX_COLUMNS) {
        text_format(text, "M%.2f %.1fl.29-.5h.58l.29.5-.29.5h-.58z", centre.x - RADIUS, centre.y);
    } else {
        text_format(text, "M%.1f %.2fl.5.29v.58l-.5.29-.5-.29v-.58z", centre.x, centre.y - RADIUS);
    }
}

// A run of squares in a row is one thick stroke.
void put_marked_cells(Text *text, const CellGrid *grid, const char *marks, char mark,
                      const char *colour) {
    const bool squares = grid->tiling == TILING_SQUARES;
    const size_t columns = (size_t)grid->columns;
    if (!strchr(marks, mark)) {
        return;
    }
    const bool crisp = squares && GREATEST(grid->columns, grid->rows) <= MOST_SIDE_WITH_CRISP_EDGES;
    text_format(text,
                squares ? "<path stroke=\"%s\"%s transform=\"translate(0 .5)\" d=\""
                        : "<path fill=\"%s\"%s d=\"",
                colour, crisp ? " shape-rendering=\"crispEdges\"" : "");
    for (const char *run = marks; (run = strchr(run, mark)) != NULL;) {
        const size_t index = (size_t)(run - marks);
        size_t length = 1;
        while (squares && run[length] == mark && (index + length) % columns != 0) {
            length++;
        }
        if (squares) {
            text_format(text, "M%zu %zuh%zu", index % columns, index / columns, length);
        } else {
            put_hexagon(text, grid, (int64_t)index);
        }
        run += length;
    }
    text_put(text, "\"/>");
}

void put_marked_outlines(Text *text, const CellGrid *grid, const char *marks, char mark,
                         const char *colour, double pen) {
    if (!strchr(marks, mark)) {
        return;
    }
    text_format(text,
                "<path class=\"changed\" fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\" d=\"",
                colour, pen);
    for (const char *each = marks; (each = strchr(each, mark)) != NULL; each++) {
        const int64_t index = each - marks;
        if (grid->tiling == TILING_SQUARES) {
            text_format(text, "M%d %dh1v1h-1z", (int)(index % grid->columns),
                        (int)(index / grid->columns));
        } else {
            put_hexagon(text, grid, index);
        }
    }
    text_put(text, "\"/>");
}

static bool has_lines(const CellGrid *grid) {
    return grid->scale == 1 && GREATEST(grid->columns, grid->rows) <= MOST_SIDE_WITH_LINES;
}

void put_ground(Text *text, const CellGrid *grid, double pen) {
    text_format(
        text,
        "<rect width=\"%g\" height=\"%g\" fill=\"#fff\" stroke=\"#999\" stroke-width=\"%.3g\"/>",
        grid->size.x, grid->size.y,
        grid->tiling != TILING_SQUARES && has_lines(grid) ? 0 : pen / 2);
}

void put_cell_lines(Text *text, const CellGrid *grid) {
    if (!has_lines(grid)) {
        return;
    }
    text_put(text, "<path fill=\"none\" stroke=\"#999\" stroke-width=\".02\" d=\"");
    const bool squares = grid->tiling == TILING_SQUARES;
    for (int32_t column = 1; squares && column < grid->columns; column++) {
        text_format(text, "M%d 0v%g", column, grid->size.y);
    }
    for (int32_t row = 1; squares && row < grid->rows; row++) {
        text_format(text, "M0 %dh%g", row, grid->size.x);
    }
    for (int64_t index = 0; !squares && index < grid->columns * grid->rows; index++) {
        put_hexagon(text, grid, index);
    }
    text_put(text, "\"/>");
}
