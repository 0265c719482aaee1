// Where a picture's cells lie, and their shapes in SVG: squares or hexagons, one unit apart.
#ifndef PATHRACE_REPORT_PICTURES_CELLS_H
#define PATHRACE_REPORT_PICTURES_CELLS_H

#include "app/json.h"
#include "board/rule.h"

typedef struct {
    double x;
    double y;
} Position;

typedef struct {
    int64_t columns;
    int64_t rows;
    Position corner; // the cell at the top left
    double scale;
    Tiling tiling; // squares, wherever one stands for many cells
    int64_t shifted;
    Position size;
} CellGrid;

CellGrid cell_grid_of(const cJSON *picture);
Position cell_centre(const CellGrid *grid, RealPoint cell);
// Fills each cell that has the mark among `marks`, which has one for each.
void put_marked_cells(Text *text, const CellGrid *grid, const char *marks, char mark,
                      const char *colour);
// The same, with a line round each.
void put_marked_outlines(Text *text, const CellGrid *grid, const char *marks, char mark,
                         const char *colour, double pen);
// The white ground, and the lines between cells where there are few enough to see them.
void put_ground(Text *text, const CellGrid *grid, double pen);
void put_cell_lines(Text *text, const CellGrid *grid);

#endif
